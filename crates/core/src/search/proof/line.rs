//! The moves by which a proved game runs to its end.

use alloc::vec;
use alloc::vec::Vec;

use super::prover::Prover;
use super::value::Proof;
use crate::rules::Cell;
use crate::search::meter::Halt;
use crate::search::node::Side::{Other, Own};
use crate::search::node::{Bit, Node};
use crate::search::results::Value;

/// How many of the loser's best-looking moves are compared, to find one that holds out long.
const DEFENCES: usize = 12;

impl<const W: usize> Prover<'_, W> {
    /// One way in which this prover's win or loss is played out. It searches only where the table
    /// has lost a part of the proof.
    pub fn proved_line(&mut self, mut node: Node<W>, proof: Proof) -> Result<Vec<Cell>, Halt> {
        let (mut bit, mut is_winner, mut line) = (proof.bit, proof.value == Value::Win, Vec::new());
        loop {
            line.push(node.board.cell(bit));
            if node.ending_by(bit).is_some() {
                return Ok(line);
            }
            node.play(bit);
            is_winner = !is_winner;
            let left = proof.plies.saturating_sub(line.len()).max(1);
            bit = if !(node.wins(Own) | node.wins(Other)).is_empty() {
                node.likeliest_move()
            } else if !is_winner {
                self.longest_defence(&mut node, left)
            } else if let Some(known) = self.recall(&mut node, [left]) {
                known.bit
            } else {
                self.solve(&mut node)?.bit
            };
        }
    }

    fn longest_defence(&mut self, node: &mut Node<W>, left: usize) -> Bit {
        let moves = node.sensible_moves().into_iter().take(DEFENCES).rev();
        let lasts = |&(_, bit): &(u32, Bit)| {
            node.after(bit, |node| match node.wins(Own).is_empty() {
                true => self.recall(node, [left - 1]).map_or(left, |win| win.plies),
                false => 1,
            })
        };
        let longest = moves.max_by_key(lasts);
        longest.map_or_else(|| node.likeliest_move(), |(_, bit)| bit)
    }

    /// Perfect play after a move whose value and distance are exact. A draw may take far longer to
    /// play out than to prove, so its line ends when a small budget does.
    pub fn perfect_line(&mut self, node: Node<W>, proof: Proof) -> Result<Vec<Cell>, Halt> {
        let mut line = vec![node.board.cell(proof.bit)];
        self.play_out(node, proof, &mut line).map(|()| line)
    }

    /// Adds those moves to a line that holds the first. They stay there if it is stopped.
    pub fn play_out(
        &mut self,
        mut node: Node<W>,
        proof: Proof,
        line: &mut Vec<Cell>,
    ) -> Result<(), Halt> {
        let Proof { mut value, mut bit, mut plies } = proof;
        let budget = if value == Value::Draw { 4096 + self.meter.nodes / 2 } else { u64::MAX };
        self.attempt(budget, |prover| {
            while plies > 1 {
                node.play(bit);
                value = value.opposite();
                let moves: Vec<_> = node.sensible_moves().into_iter().map(|(_, bit)| bit).collect();
                bit = node.likeliest_move();
                plies = prover.refine(&mut node, value, &moves, &mut bit)?;
                line.push(node.board.cell(bit));
            }
            Ok(Some(()))
        })?;
        Ok(())
    }
}
