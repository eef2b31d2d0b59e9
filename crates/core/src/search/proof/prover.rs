//! The depth-first search that decides whether the side to move can reach a goal.
//!
//! Under plain rules a mark never hurts its owner. So a move that touches no line that matters is
//! as good as a pass, and need not be tried. Under a variant that is false: a mark can spoil its
//! own five, set up a foul, or let the opponent play above it. There no move counts as a pass.
//!
//! A pairing strategy keeps the attacker from ever filling a line. That holds under a variant too,
//! provided that the defender's answer is always legal and never a foul.
//!
//! Under gravity, a board that fits in one integer has a faster solver, which gets every question.

use alloc::collections::VecDeque;

use super::goal::{Answer, Goal, Win};
use super::pairing::Pairing;
use super::table::{Key, Outline, ProofTable};
use crate::rules::MAX_SEARCH_CELLS;
use crate::search::gravity::Solve;
use crate::search::meter::{Halt, Meter, Stop};
use crate::search::node::Side::{Other, Own};
use crate::search::node::{
    ATTACK, Bit, Bits, Board, DEFENCE, Node, Ranking, Scored, sort_best_first,
};

/// How many of the best-looking defences are tried for a pairing before any is searched.
const QUICK_DEFENCES: usize = 6;

/// With more marks than this, a position's mirror images seldom come up.
const MIRRORED_MARKS: usize = 12;

/// The node budget of `known_win` under gravity. That solver does not store positions with only one
/// move, so it may need a short search to find a win again.
const RECALL_NODES: u64 = 1000;

pub struct Prover<'a, const W: usize> {
    pub meter: Meter<'a>,
    pub(super) table: &'a mut ProofTable<W>,
    pairing: Pairing<'a, W>,
}

/// What remains to be searched at a node, once the shortcuts have been tried.
enum Plan {
    /// The answer needs no search.
    Known(Answer),
    /// The only move is to block a four.
    Block(Bit),
    /// If any move reaches the goal, one of these does. A defender's others lose within so many plies.
    Try(Ranking, u16),
}

impl<'a, const W: usize> Prover<'a, W> {
    pub fn new(board: &'a Board<W>, table: &'a mut ProofTable<W>, stop: Stop<'a>) -> Self {
        Self { meter: Meter::new(stop, W), table, pairing: Pairing::new(board) }
    }

    /// A move that reaches the goal, if there is one.
    pub fn reach(&mut self, node: &mut Node<W>, goal: Goal) -> Result<Option<Bit>, Halt> {
        Ok(self.ask(node, goal)?.best)
    }

    /// It recurses up to 1,024 moves deep, so the work that needs large bitboards is left to
    /// functions that are not inlined, which keeps its stack frame small.
    pub(super) fn ask(&mut self, node: &mut Node<W>, goal: Goal) -> Result<Answer, Halt> {
        self.meter.tick()?;
        let start = self.meter.nodes;
        let (mut moves, mut longest) = match self.plan(node, goal)? {
            Plan::Known(answer) => return Ok(answer),
            Plan::Block(bit) => {
                let reply = node.after(bit, |node| self.ask(node, goal.reply(true)))?;
                return Ok(Answer {
                    best: reply.best.is_none().then_some(bit),
                    plies: reply.plies + 1,
                });
            }
            Plan::Try(moves, others) => (VecDeque::from(moves), others),
        };
        let answer = loop {
            let Some((_, bit)) = moves.pop_front() else {
                break Answer { best: None, plies: longest };
            };
            let reply = node.after(bit, |node| self.ask(node, goal.reply(false)))?;
            match reply.best {
                None => break Answer { best: Some(bit), plies: reply.plies + 1 },
                Some(reply) => self.drop_refuted(node, goal, reply, &mut moves),
            }
            longest = longest.max(reply.plies + 1);
        };
        self.remember(node, goal, answer, self.meter.nodes - start);
        Ok(answer)
    }

    /// The answer to an attacker's goal, if the table or a VCF shows it. This is quick, so it never
    /// asks whether to stop.
    pub(super) fn known_win(&mut self, node: &mut Node<W>, goal: Goal) -> Option<Answer> {
        if let Some(solver) = &mut self.table.gravity {
            let stop = &mut |nodes| nodes > RECALL_NODES;
            return ask_gravity(&mut **solver, node, goal, &mut Meter::new(stop, W)).ok();
        }
        if !(node.wins(Own) | node.wins(Other)).is_empty() {
            return None; // The move is forced, and the table has no entry for it.
        }
        let stored = self.table.get(key(node, outline(node, goal), goal), goal);
        stored.filter(|answer| answer.best.is_some()).or_else(|| vcf(node, goal))
    }

    #[inline(never)]
    fn plan(&mut self, node: &mut Node<W>, goal: Goal) -> Result<Plan, Halt> {
        if goal.plies() == 0 || node.free.is_empty() {
            return Ok(no_win(node, goal));
        }
        if let Some(solver) = &mut self.table.gravity {
            return ask_gravity(&mut **solver, node, goal, &mut self.meter).map(Plan::Known);
        }
        if let Some(win) = node.wins(Own).first() {
            return Ok(known(Some(win), 1));
        }
        if goal.moves() == 0 {
            // The attacker has no move left, so the defender only needs one that is no foul.
            return Ok(known(node.playable(node.free).first(), 1));
        }
        // Any move but a block loses at once, and a move blocks only one cell.
        let threats = node.wins(Other);
        if let Some(block) = threats.first() {
            let is_lost = threats.has_several() || node.playable(threats).is_empty();
            return Ok(if is_lost { known(None, 2) } else { Plan::Block(block) });
        }
        let outline = outline(node, goal);
        match self.table.get(key(node, outline, goal), goal) {
            Some(answer) => Ok(Plan::Known(answer)),
            None if goal.attacks => self.plan_attack(node, goal, outline[0] & outline[1]),
            None => self.plan_defence(node, goal, outline[0] & outline[1]),
        }
    }

    /// `live` holds the free cells that can still matter. Any other move is as good as a pass.
    fn plan_attack(&mut self, node: &mut Node<W>, goal: Goal, live: Bits<W>) -> Result<Plan, Halt> {
        if let Some(answer) = vcf(node, goal) {
            return Ok(Plan::Known(answer));
        }
        let ranked = |node: &mut Node<W>, cells| {
            let moves = node.playable(cells);
            node.ranked(moves, &ATTACK, goal.horizon())
        };
        let lines = node.within(Own, goal.moves());
        Ok(match goal.win {
            Win::Vct(0) => no_win(node, goal),
            Win::Vct(_) => Plan::Try(ranked(node, node.lacked(Own, goal.horizon())), 0),
            // A win in two moves is a VCF, unless the defender runs out of moves.
            _ if goal.moves() <= 2 && node.can_wait_twice(Other) => no_win(node, goal),
            _ if node.may_answer_anywhere(Other)
                && self.pairing.find(lines, node.free, &mut self.meter)? =>
            {
                no_win(node, goal)
            }
            _ => {
                // If the defender threatens a VCF, a move that does not stop it loses, and so
                // cannot be the start of a win.
                let defences = node.is_plain().then(|| node.defences(goal.moves())).flatten();
                let mut moves = ranked(node, defences.map_or(live, |cells| cells & live));
                // An opening has many ties, and a win is likelier from the centre.
                for (score, bit) in &mut moves {
                    *score = *score * MAX_SEARCH_CELLS as u32 + node.board.centrality(*bit) as u32;
                }
                sort_best_first(&mut moves);
                Plan::Try(moves, 0)
            }
        })
    }

    fn plan_defence(
        &mut self,
        node: &mut Node<W>,
        goal: Goal,
        live: Bits<W>,
    ) -> Result<Plan, Halt> {
        // A threatened VCF must be stopped. Without one, a VCT has run out of threats.
        let (moves, others) = match node.after_pass(|node| node.vcf(goal.moves())) {
            Some(vcf) => (vcf.defences & live, vcf.plies + 1),
            None if goal.is_vct() || live.is_empty() => return Ok(no_win(node, goal)),
            None => (live, 1),
        };
        let moves = node.playable(moves);
        let moves = node.ranked(moves, &DEFENCE, goal.horizon());
        if !goal.is_vct() && node.may_answer_anywhere(Own) {
            for &(_, bit) in moves.iter().take(QUICK_DEFENCES) {
                self.meter.tick()?;
                let (lines, free) = node.left_after(bit, Other, goal.moves());
                if self.pairing.find(lines, free, &mut self.meter)? {
                    return Ok(known(Some(bit), 0));
                }
            }
        }
        Ok(Plan::Try(moves, others))
    }

    /// Drops the attacking moves that `reply` refutes as well. If a pairing holds after `reply`
    /// even without some cell, then an attack on that cell fails to the same reply and that
    /// pairing.
    #[inline(never)]
    fn drop_refuted(&self, node: &Node<W>, goal: Goal, reply: Bit, moves: &mut VecDeque<Scored>) {
        if goal.attacks && !goal.is_vct() && !moves.is_empty() && node.may_answer_anywhere(Other) {
            let (lines, free) = node.left_after(reply, Own, goal.moves());
            let refuted = self.pairing.dispensable(lines, free);
            moves.retain(|&(_, bit)| !refuted.contains(bit));
        }
    }

    /// Stores an answer. A costly one is also stored under each symmetry of the board, so that a
    /// look-up never has to try the symmetries.
    #[inline(never)]
    fn remember(&mut self, node: &Node<W>, goal: Goal, answer: Answer, nodes: u64) {
        let outline = outline(node, goal);
        self.table.insert(key(node, outline, goal), goal, answer, nodes);
        if nodes >= 16 * W as u64 && node.board.len() - node.free.len() <= MIRRORED_MARKS {
            for mirror in node.board.symmetries() {
                let image = outline.map(|cells| cells.iter().map(mirror).collect());
                let answer = Answer { best: answer.best.map(mirror), ..answer };
                self.table.insert(key(node, image, goal), goal, answer, nodes);
            }
        }
    }
}

/// Asks the gravity solver. A VCT goal simply fails, since that solver only does full searches.
fn ask_gravity<const W: usize>(
    solver: &mut dyn Solve,
    node: &Node<W>,
    goal: Goal,
    meter: &mut Meter<'_>,
) -> Result<Answer, Halt> {
    if goal.is_vct() {
        return Ok(Answer { best: None, plies: 0 });
    }
    // The solver scores a win with the attacker's next move as `most`, and one less for each
    // further move. So `least` is the score of the slowest win that the goal accepts.
    let most = (node.free.len() + usize::from(goal.attacks)) / 2;
    let least = (most + 1).saturating_sub(goal.moves()).max(1) as i32;
    let (found, plies) = solver.reach(
        &|cell| node.is_own(cell),
        if goal.attacks { least } else { 1 - least },
        meter,
    )?;
    Ok(Answer { best: found.map(|cell| node.board.bit(cell)), plies })
}

/// Under renju the same marks have another answer if the colours are swapped, so the last flag
/// tells whether black is to move.
fn key<const W: usize>(node: &Node<W>, outline: Outline<W>, goal: Goal) -> Key<W> {
    (outline, [goal.attacks, goal.is_vct(), node.may_answer_anywhere(Own)])
}

/// The position as the table stores it. Under plain rules only the lines that a side can still
/// complete in time decide the answer, so the rest is left out, and positions that differ only
/// there share an entry. Under a variant, or for a VCT, the whole position is kept.
fn outline<const W: usize>(node: &Node<W>, goal: Goal) -> Outline<W> {
    if goal.is_vct() || !node.is_plain() {
        return [Own, Other].map(|side| node.marks(side) | node.free);
    }
    let own = node.board.cells_of(&node.within(Own, goal.moves()));
    let other = node.board.cells_of(&node.within(Other, goal.moves() - usize::from(goal.attacks)));
    let live = (own | other) & node.free;
    [own | live, other | live]
}

/// The attacker fails, and any move will do for the defender. On a full board it needs none.
fn no_win<const W: usize>(node: &Node<W>, goal: Goal) -> Plan {
    known((!goal.attacks).then(|| node.free.first().unwrap_or_default()), 0)
}

fn known(best: Option<Bit>, plies: u16) -> Plan {
    Plan::Known(Answer { best, plies })
}

fn vcf<const W: usize>(node: &mut Node<W>, goal: Goal) -> Option<Answer> {
    node.vcf(goal.moves()).map(|vcf| Answer { best: Some(vcf.first), plies: vcf.plies })
}
