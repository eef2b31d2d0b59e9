//! The numbers by which the playing search skips moves, and spends its depth.
//!
//! The numbers come from games of the engine against itself, and depend on each other.

/// Depth counts in quarters of a ply, so that a move can cost less than a whole one.
pub const PLY: i32 = 4;

/// A number that grows with the depth.
struct Ramp {
    base: i32,
    slope: i32,
}

impl Ramp {
    fn at(&self, depth: i32) -> i32 {
        self.base + self.slope * depth
    }
}

/// What the search expects of a node.
pub enum NodeType {
    /// It is on the principal variation.
    Principal,
    /// One of the first moves will cause a cutoff.
    Cut,
    /// No move will.
    All,
}

pub struct Tuning {
    /// The depth that a defence against a threat costs, and a block. Forcing lines so go deeper.
    pub defence: i32,
    pub block: i32,
    /// A threat is still answered where the depth has run out by less than this.
    pub overdraft: i32,
    /// The most nodes of a search for a VCF.
    pub vcf_nodes: u64,
    /// How much a lead may shrink, and how much more under a threat.
    lead: Ramp,
    threat: i32,
    /// How much a deficit may shrink for each unit of depth, short of a VCF.
    pub deficit: i32,
    /// How far below the best rating a move is listed.
    range: Ramp,
    /// In sixteenths, how many moves are tried.
    width: Ramp,
    reduction: Reduction,
    /// What the killer gains in the order of moves.
    pub killer: i32,
    /// Whether scores and ratings come from a network. Only then does the search learn the scores'
    /// errors, let them steer its depth, and keep its history for the next move.
    pub is_fitted: bool,
}

/// In 256ths of a unit of depth, the weights of the terms in `Tuning::reduction`.
struct Reduction {
    principal: i32,
    cut: i32,
    all: i32,
    lateness: i32,
    shortfall: i32,
}

/// For a board that rates moves by a rule of thumb.
pub const WIDE: Tuning = Tuning {
    defence: 1,
    block: 0,
    overdraft: 0,
    vcf_nodes: 32,
    lead: Ramp { base: -16, slope: 16 },
    threat: 110,
    deficit: 48,
    range: Ramp { base: 450, slope: 0 },
    width: Ramp { base: 32, slope: 13 },
    reduction: Reduction { principal: -576, cut: -64, all: -64, lateness: 32, shortfall: 4 },
    killer: 56,
    is_fitted: false,
};

/// For a board whose ratings come from a network, and can be trusted further.
pub const NARROW: Tuning = Tuning {
    defence: 0,
    block: 1,
    overdraft: 3,
    vcf_nodes: 40,
    lead: Ramp { base: -32, slope: 14 },
    threat: 266,
    deficit: 36,
    range: Ramp { base: 220, slope: 22 },
    width: Ramp { base: 28, slope: 9 },
    reduction: Reduction { principal: -1280, cut: 1152, all: -896, lateness: 28, shortfall: 8 },
    killer: 24,
    is_fitted: true,
};

impl Tuning {
    /// Futility pruning: how much of a lead a search of this depth is unlikely to undo.
    pub fn lead_margin(&self, depth: i32, is_threatened: bool) -> i32 {
        if depth > 0 { self.lead.at(depth) + self.threat * i32::from(is_threatened) } else { 0 }
    }

    /// How much of a lead counts where no search of this depth has borne it out.
    pub fn counted(&self, lead: i32, depth: i32) -> i32 {
        if self.is_fitted && depth > 0 { lead - lead / 4 } else { lead }
    }

    /// How deep a scout goes whose estimate is so far below its window.
    pub fn depth_behind(&self, depth: i32, deficit: i32) -> i32 {
        depth - if self.is_fitted && depth > PLY { (deficit / 55).clamp(0, depth / 3) } else { 0 }
    }

    /// The depth that a bound from the table is good for, if it lies so far beyond the window.
    pub fn depth_beyond(&self, depth: i32, surplus: i32) -> i32 {
        depth + if self.is_fitted { (surplus / 22 - 1).clamp(0, depth) } else { 0 }
    }

    /// A move that is rated further than this below the best is not listed.
    pub fn rating_range(&self, depth: i32) -> i32 {
        self.range.at(depth)
    }

    /// Late move pruning: how many moves are tried. There are more while every move loses.
    pub fn width(&self, depth: i32, is_desperate: bool) -> usize {
        (self.width.at(depth) / 16) as usize + 8 * usize::from(is_desperate)
    }

    /// Late move reductions: a move is searched less deep the later it comes, and the further its
    /// rating falls short of the best. A defence is reduced by half a ply more.
    pub fn reduction(
        &self,
        depth: i32,
        count: usize,
        shortfall: i32,
        is_defence: bool,
        node: NodeType,
    ) -> i32 {
        let weights = &self.reduction;
        let base = match node {
            NodeType::Principal => weights.principal,
            NodeType::Cut => weights.cut,
            NodeType::All => weights.all,
        };
        // `ilog2` rounds down, so it is taken of powers, which gives the logarithms a finer step.
        let lateness = ((count as u64 + 1).pow(4).ilog2() * (depth * depth).ilog2()) as i32;
        let sum = base + weights.lateness * lateness + weights.shortfall * shortfall;
        sum / 256 + PLY / 2 * i32::from(is_defence)
    }
}
