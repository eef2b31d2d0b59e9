//! Victory by continuous fours (VCF), and the moves that can stop one.
//!
//! A *four* threatens to win at the next move. The opponent must block it or lose, unless it can
//! win first, so an unbroken chain of fours leaves it no choice.

use super::bits::{Bit, Bits};
use super::windows::Node;
use super::windows::Side::{Other, Own};

/// A VCF only speeds up the full search, so looking for one gives up after this many fours.
const MOST_FOURS: usize = 48;

pub struct Vcf<const W: usize> {
    pub first: Bit,
    /// The cells at which the defender could have stopped it.
    pub defences: Bits<W>,
    /// Its length, up to the winning move.
    pub plies: u16,
}

impl<const W: usize> Node<'_, W> {
    /// A VCF that wins in at most `moves` moves. The side to move must have no win in one.
    pub fn vcf(&mut self, moves: usize) -> Option<Vcf<W>> {
        self.find_vcf(None, moves, &mut { MOST_FOURS })
    }

    /// If the opponent would have a VCF after a pass, the only moves that may stop it. Neither
    /// side may have a win in one.
    ///
    /// Under plain rules they are the cells that the VCF uses, and the cells where the side to move
    /// could make a four at some point during it. After any other move the VCF still works: its
    /// cells are still free, and the new mark gives no four to interrupt it with. Under a variant a
    /// distant mark can matter, so every free cell counts.
    pub fn defences(&mut self, moves: usize) -> Option<Bits<W>> {
        Some(self.after_pass(|node| node.vcf(moves))?.defences)
    }

    /// Searches depth first. `last` is the attacker's previous four, and `budget` counts down the
    /// fours that may still be tried.
    fn find_vcf(&mut self, last: Option<Bit>, moves: usize, budget: &mut usize) -> Option<Vcf<W>> {
        // Only fours that build on the last one are tried. The full search finds the rest.
        let mut starts =
            last.map_or_else(|| self.lacked(Own, 2), |last| self.four_cells_through(last));
        if moves < 2 || starts.is_empty() {
            return None;
        }
        let blocks = self.wins(Other);
        if blocks.has_several() {
            return None;
        } else if !blocks.is_empty() {
            starts = starts & blocks;
        }
        if !self.is_plain() {
            return self.playable(starts).iter().find_map(|first| {
                let plies = self.win_by_four(first, moves, budget)?;
                Some(Vcf { first, defences: self.free, plies })
            });
        }
        for first in starts.iter() {
            let used = self.four_cells_through(first);
            if used.iter().nth(2).is_some() {
                // Besides `first` there are two cells that then win, and only one can be blocked.
                return Some(Vcf { first, defences: used | self.lacked(Other, 2), plies: 3 });
            }
        }
        starts.iter().find_map(|first| {
            *budget = budget.checked_sub(1)?;
            let used = self.four_cells_through(first);
            let reply = used.iter().find(|&bit| bit != first)?;
            let go_on = |node: &mut Self| node.find_vcf(Some(first), moves - 1, budget);
            let rest = self.after(first, |node| node.after(reply, go_on))?;
            let defences = used | rest.defences | self.lacked(Other, 2);
            Some(Vcf { first, defences, plies: rest.plies + 2 })
        })
    }

    /// The plies of a VCF that this move starts under a variant. There a line that lacks one cell
    /// need not be a four, the block may be forbidden, and a mark may open the cell above it.
    #[inline(never)]
    fn win_by_four(&mut self, first: Bit, moves: usize, budget: &mut usize) -> Option<u16> {
        self.after(first, |node| {
            let fours = node.wins(Other);
            let block = fours.first().filter(|_| node.wins(Own).is_empty())?;
            if fours.has_several() || node.playable(fours).is_empty() {
                return Some(3);
            }
            *budget = budget.checked_sub(1)?;
            node.after(block, |node| match node.wins(Own).is_empty() {
                true => Some(node.find_vcf(Some(first), moves - 1, budget)?.plies + 2),
                false => Some(3),
            })
        })
    }

    /// The free cells of the mover's lines through `bit` that lack two. A mark on one makes a four.
    fn four_cells_through(&self, bit: Bit) -> Bits<W> {
        let (lines, mut cells) = (self.within(Own, 2), Bits::EMPTY);
        for (d, (&starts, &through)) in lines.iter().zip(&self.board.through[bit]).enumerate() {
            (starts & through).iter().for_each(|start| cells |= self.board.line(d, start));
        }
        cells & self.free
    }
}
