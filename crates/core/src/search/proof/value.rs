//! Values and distances, from the prover's yes-or-no answers.

use super::goal::{Answer, Goal, Win};
use super::prover::Prover;
use crate::search::gravity::book;
use crate::search::meter::Halt;
use crate::search::node::{Bit, Node, Side};
use crate::search::results::Value;

/// The most threats in a VCT, before the VCF that ends it.
const MOST_THREATS: u16 = 12;

/// The nodes of each search in the first round of `solve`.
pub const FIRST_BUDGET: u64 = 256;

/// With no more free cells than this, a full search has a fair chance to end.
pub const SMALL_BOARD: usize = 64;

/// The value of a position or of a move, for the side to move.
#[derive(Clone, Copy)]
pub struct Proof {
    pub value: Value,
    /// A move that keeps the value.
    pub bit: Bit,
    /// The most plies that the game can last, if the winner follows this proof.
    pub plies: usize,
}

impl Proof {
    fn win(Answer { best, plies }: Answer) -> Option<Self> {
        Some(Self { value: Value::Win, bit: best?, plies: plies.into() })
    }

    /// The proof for the move that led to this position.
    fn before(self, bit: Bit) -> Self {
        Self { value: self.value.opposite(), bit, plies: self.plies + 1 }
    }
}

impl<const W: usize> Prover<'_, W> {
    /// Runs `work`, and gives up with `None` after about `nodes` nodes. The table keeps what was
    /// proved, so a later attempt goes on from there.
    pub fn attempt<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Result<Option<T>, Halt>,
    ) -> Result<Option<T>, Halt> {
        self.meter.limit = self.meter.nodes.saturating_add(nodes);
        let result = work(self);
        self.meter.limit = u64::MAX;
        if let Err(Halt::OverBudget) = result { Ok(None) } else { result }
    }

    /// The value, and a move that keeps it. No one kind of search is always the fastest, so they
    /// take turns, with ever larger budgets.
    pub fn solve(&mut self, node: &mut Node<W>) -> Result<Proof, Halt> {
        let mut budget = FIRST_BUDGET;
        loop {
            if let Some(proof) = self.try_to_solve(node, budget)? {
                return Ok(proof);
            }
            budget = budget.saturating_mul(4);
        }
    }

    /// One round of `solve`.
    pub fn try_to_solve(&mut self, node: &mut Node<W>, budget: u64) -> Result<Option<Proof>, Halt> {
        match self.prove(node, budget)? {
            None => self.attempt(budget, |this| this.loss_to_vct(node)),
            proof => Ok(proof),
        }
    }

    /// The same, for one move that does not end the game.
    pub fn try_move(
        &mut self,
        node: &mut Node<W>,
        bit: Bit,
        budget: u64,
    ) -> Result<Option<Proof>, Halt> {
        Ok(node.after(bit, |node| self.try_to_solve(node, budget))?.map(|reply| reply.before(bit)))
    }

    /// Gives each kind of search one turn. The full search seldom ends on a wide-open board, so it
    /// gets only a small share there.
    pub fn prove(&mut self, node: &mut Node<W>, budget: u64) -> Result<Option<Proof>, Halt> {
        let share =
            if node.free.len() <= SMALL_BOARD { budget.saturating_mul(8) } else { budget / 32 };
        if let Some(proof) = self.attempt(share, |this| this.full_search(node).map(Some))? {
            return Ok(Some(proof));
        }
        match self.attempt(budget, |this| this.win_by_vct(node))? {
            None => self.attempt(budget / 2, |this| this.win_by_quiet_move(node)),
            win => Ok(win),
        }
    }

    fn full_search(&mut self, node: &mut Node<W>) -> Result<Proof, Halt> {
        if let Some(win) = Proof::win(self.ask(node, Goal::attack(Win::Any))?) {
            return Ok(win);
        }
        let Answer { best, plies } = self.ask(node, Goal::defend(Win::Any))?;
        Ok(match best {
            Some(bit) => Proof { value: Value::Draw, bit, plies: node.free.len() },
            None => Proof { value: Value::Loss, bit: node.likeliest_move(), plies: plies.into() },
        })
    }

    /// A win that is known without a search. One within one of the `lengths` is preferred.
    pub fn recall(
        &mut self,
        node: &mut Node<W>,
        lengths: impl IntoIterator<Item = usize>,
    ) -> Option<Proof> {
        let wins = lengths.into_iter().map(|plies| Win::Within(plies as u16));
        (wins.chain([Win::Any, Win::Vct(MOST_THREATS)]))
            .find_map(|win| Proof::win(self.known_win(node, Goal::attack(win))?))
    }

    fn win_by_vct(&mut self, node: &mut Node<W>) -> Result<Option<Proof>, Halt> {
        let mut tries = (0..=MOST_THREATS).map(|n| self.ask(node, Goal::attack(Win::Vct(n))));
        tries.find_map(|answer| answer.map(Proof::win).transpose()).transpose()
    }

    /// The loss, if every move loses to a VCT.
    fn loss_to_vct(&mut self, node: &mut Node<W>) -> Result<Option<Proof>, Halt> {
        if node.free.is_empty() || !node.wins(Side::Own).is_empty() {
            return Ok(None);
        }
        // The moves that are not sensible lose within two plies.
        let mut plies = 2;
        for (_, bit) in node.sensible_moves() {
            let Some(reply) = node.after(bit, |node| self.win_by_vct(node))? else {
                return Ok(None);
            };
            plies = plies.max(reply.plies + 1);
        }
        Ok(Some(Proof { value: Value::Loss, bit: node.likeliest_move(), plies }))
    }

    /// A move after which every reply loses to a VCT, though it may threaten nothing itself. Most
    /// won openings need one.
    fn win_by_quiet_move(&mut self, node: &mut Node<W>) -> Result<Option<Proof>, Halt> {
        for (_, bit) in node.sensible_moves() {
            if let Some(reply) = node.after(bit, |node| self.loss_to_vct(node))? {
                return Ok(Some(reply.before(bit)));
            }
        }
        Ok(None)
    }

    /// The exact value and plies of a move that does not end the game, if the book tells them.
    pub fn look_up(&self, node: &mut Node<W>, bit: Bit) -> Option<Proof> {
        let is_early = node.board.len() - node.free.len() < book::MOST_MARKS;
        let solver = self.table.gravity.as_ref().filter(|_| is_early)?;
        let (value, plies) = node.after(bit, |node| solver.look_up(&|cell| node.is_own(cell)))?;
        Some(Proof { value, bit, plies: plies.into() }.before(bit))
    }

    /// The value of a move for its player, and the exact plies to the end of the game.
    pub fn evaluate(&mut self, node: &mut Node<W>, bit: Bit) -> Result<Proof, Halt> {
        if let Some(value) = node.ending_by(bit) {
            return Ok(Proof { value, bit, plies: 1 });
        }
        if let Some(proof) = self.look_up(node, bit) {
            return Ok(proof);
        }
        let reply = node.after(bit, |node| self.solve(node))?;
        self.with_distance(node, bit, reply.value.opposite())
    }

    /// The same, for a move whose value is proved, and that does not end the game.
    pub fn with_distance(
        &mut self,
        node: &mut Node<W>,
        bit: Bit,
        value: Value,
    ) -> Result<Proof, Halt> {
        let plies = node.after(bit, |node| match value {
            Value::Draw => Ok(node.free.len()),
            _ => self.distance(node, value == Value::Loss).map(usize::from),
        })?;
        Ok(Proof { value, bit, plies: plies + 1 })
    }

    /// The same, if the move wins within so many plies.
    pub fn win_within(
        &mut self,
        node: &mut Node<W>,
        bit: Bit,
        plies: usize,
    ) -> Result<Option<Proof>, Halt> {
        match node.ending_by(bit) {
            Some(value) => {
                Ok((value == Value::Win && plies > 0).then_some(Proof { value, bit, plies: 1 }))
            }
            None if self.beats(node, bit, Value::Win, plies.min(node.free.len()) + 1)? => {
                self.with_distance(node, bit, Value::Win).map(Some)
            }
            None => Ok(None),
        }
    }

    /// Whether a move that does not end the game is better than a draw, or than a win in `plies`.
    pub fn beats(
        &mut self,
        node: &mut Node<W>,
        bit: Bit,
        value: Value,
        plies: usize,
    ) -> Result<bool, Halt> {
        let sooner = Win::Within(plies.saturating_sub(2) as u16);
        let reply = Goal::defend(if value == Value::Win { sooner } else { Win::Any });
        Ok(self.first_to_refute(node, [bit], reply)?.is_some())
    }

    /// The first of the moves after which the opponent cannot reach its goal.
    fn first_to_refute(
        &mut self,
        node: &mut Node<W>,
        moves: impl IntoIterator<Item = Bit>,
        reply: Goal,
    ) -> Result<Option<Bit>, Halt> {
        for bit in moves {
            // The book may know the answer where finding the reply itself would take a search.
            let is_refuted = match self.look_up(node, bit) {
                Some(Proof { value, plies, .. }) => !reply.is_reached(value.opposite(), plies - 1),
                None => node.after(bit, |node| self.reach(node, reply))?.is_none(),
            };
            if is_refuted {
                return Ok(Some(bit));
            }
        }
        Ok(None)
    }

    /// Given the proved value, sets `choice` to the fastest win, a draw or the slowest loss, and
    /// returns the plies to the end. Among equal moves it takes the first of `moves`.
    pub fn refine(
        &mut self,
        node: &mut Node<W>,
        value: Value,
        moves: &[Bit],
        choice: &mut Bit,
    ) -> Result<usize, Halt> {
        let mut first_to_refute = |this: &mut Self, node: &mut Node<W>, reply| {
            let found = this.first_to_refute(node, moves.iter().copied(), reply)?;
            Ok(found.inspect(|&bit| *choice = bit).is_some())
        };
        match value {
            Value::Win => {
                let plies = self.distance(node, true)?;
                // A move that wins at once leaves the opponent nothing to reach.
                if plies > 1 {
                    first_to_refute(self, node, Goal::attack(Win::Within(plies)).reply(false))?;
                }
                Ok(plies.into())
            }
            Value::Draw => {
                first_to_refute(self, node, Goal::attack(Win::Any)).map(|_| node.free.len())
            }
            // Every move is a foul.
            Value::Loss if moves.is_empty() => Ok(1),
            Value::Loss => {
                let mut plies = 1;
                while first_to_refute(self, node, Goal::attack(Win::Within(plies)))? {
                    plies += node.plies_between_wins();
                }
                Ok(usize::from(plies) + 1)
            }
        }
    }

    /// The fewest plies in which the winner can force its win, by iterative deepening. The win must
    /// already be proved, or this would not end.
    fn distance(&mut self, node: &mut Node<W>, is_winner_to_move: bool) -> Result<u16, Halt> {
        if let Some(solver) = &mut self.table.gravity {
            return solver.distance(&|cell| node.is_own(cell), is_winner_to_move, &mut self.meter);
        }
        let step = node.plies_between_wins();
        let mut plies = if is_winner_to_move { 1 } else { step };
        loop {
            let goal = Goal { attacks: is_winner_to_move, win: Win::Within(plies) };
            if self.reach(node, goal)?.is_some() == is_winner_to_move {
                return Ok(plies);
            }
            plies += step;
        }
    }
}
