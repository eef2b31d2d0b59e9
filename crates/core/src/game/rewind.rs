//! Finds a legal order for a board's marks, by taking them back one at a time.
//!
//! Under plain rules any order is legal, once the last move is known. The variants forbid some
//! steps: a mark cannot be taken back if another rests on it, if that would leave exactly k in a
//! line, or if making it was a foul. A poor choice can then lead to a dead end, so this is a
//! depth-first search.
//!
//! After one early mistake, plain backtracking would try every subset of the unrelated marks before
//! it came back to that choice. So the search uses random restarts: after a few dead ends it
//! shuffles the marks and starts again, and each round allows twice as many. Under gravity it never
//! restarts, since taking from the highest columns first is by far the best order.

use alloc::vec::Vec;

use fastrand::Rng;
use hashbrown::HashSet;

use crate::memory;
use crate::position::{Layout, Position};
use crate::random::{generator, shuffle, zobrist};
use crate::rules::{Cell, LimitError, Line, LineKind, Move, Player, Rules};

/// A search gives up after `BASE_STEPS + STEPS_PER_MARK * marks` steps. That is enough for every
/// 6×7 board under gravity: it has at most 7⁷ states, each with at most 21 marks to try.
const BASE_STEPS: usize = 1 << 25;
const STEPS_PER_MARK: usize = 64;
/// The steps that a dead end counts for.
const DEAD_END_STEPS: usize = 16;
/// The steps that a test for a foul counts for.
const FOUL_STEPS: usize = 64;

pub struct Rewind {
    rules: Rules,
    takes_turns: bool,
    /// What is still on the board, in row-major order.
    marks: Vec<Option<Player>>,
    /// The same marks by side. Those at the end are tried first.
    remaining: [Vec<Cell>; 2],
    /// Under renju, the same marks as a `Position`, which can find fouls.
    position: Option<Position>,
    /// Under exact rules, the cells that were in a run of more than k.
    overlined: HashSet<Cell>,
    /// The marks taken back, the last move first.
    taken: Vec<Step>,
    /// The Zobrist key of the set of marks taken back.
    key: u128,
    /// The keys of the sets that are known to lead to no legal order.
    dead_ends: HashSet<u128>,
    steps_left: usize,
    rng: Rng,
}

struct Step {
    mark: Move,
    /// The mark stood at this index of its side's list.
    index: usize,
    /// The number of the candidate to try instead, if this step leads to a dead end.
    next: usize,
}

/// As `Step::next`, this says that no other candidate is worth trying.
const NO_CANDIDATE: usize = usize::MAX;

impl Rewind {
    /// `cells` are each side's marks in row-major order, and `long_runs` those of k or more. With
    /// a `first`, the sides took turns.
    pub fn new(
        rules: Rules,
        marks: &[Option<Player>],
        mut cells: [Vec<Cell>; 2],
        long_runs: impl Iterator<Item = Line>,
        first: Option<Player>,
    ) -> Result<Self, LimitError> {
        let (mut position, mut overlined) = (None, HashSet::new());
        if rules.has_gravity() {
            // Taking from the highest columns first keeps the most columns to choose from.
            cells.iter_mut().for_each(|cells| cells.reverse());
        }
        for run in long_runs.filter(|run| !rules.is_final_run(run.len)) {
            overlined.try_reserve(run.len).or(Err(LimitError::Memory))?;
            overlined.extend(run.cells());
        }
        if rules.properties().has_fouls {
            let layout = Layout::new(rules).expect("a board with fouls has few enough cells");
            let position = position.insert(Position::new(layout, first.unwrap_or(Player::X))?);
            for (player, cells) in [Player::X, Player::O].into_iter().zip(&cells) {
                cells.iter().for_each(|&cell| _ = position.make(layout.place(cell), player));
            }
        }
        let count = cells[0].len() + cells[1].len();
        Ok(Self {
            rules,
            takes_turns: first.is_some(),
            marks: memory::copy(marks)?,
            remaining: cells,
            position,
            overlined,
            taken: memory::with_capacity(count)?,
            key: 0,
            dead_ends: HashSet::new(),
            steps_left: 0,
            rng: generator(0),
        })
    }

    /// Whether some order ends with a move of one of these players, who are tried in turn.
    ///
    /// A game that goes on is preferred to one that was lost by a foul, so fouls are tried last.
    /// They are tried even if an earlier search gave up, since finding an order is far quicker than
    /// ruling one out.
    pub fn ends_with_any(&mut self, players: &[Player]) -> Result<bool, LimitError> {
        let mut answer = Ok(false);
        for are_fouls in [false, true] {
            for &player in players {
                while self.put_back().is_some() {}
                let mut cells =
                    memory::collect(self.remaining[player.index()].iter().rev().copied())?;
                cells.retain(|&cell| self.was_foul(cell, player) == are_fouls);
                match self.ends_with_one_of(&cells, player) {
                    Ok(false) => {}
                    Err(LimitError::Order) => answer = Err(LimitError::Order),
                    found => return found,
                }
            }
        }
        answer
    }

    /// Whether some order ends with a move of `player` on one of these cells. If so, `moves` gives
    /// that order.
    pub fn ends_with_one_of(&mut self, cells: &[Cell], player: Player) -> Result<bool, LimitError> {
        self.steps_left =
            BASE_STEPS + STEPS_PER_MARK * (self.remaining[0].len() + self.remaining[1].len());
        let mut most_retreats = if self.rules.has_gravity() { usize::MAX } else { 8 };
        loop {
            let mut is_settled = true;
            for &cell in cells {
                match self.ends_with(cell, player, most_retreats)? {
                    Some(true) => return Ok(true),
                    Some(false) => {}
                    None => is_settled = false,
                }
            }
            if is_settled {
                return Ok(false);
            }
            most_retreats *= 2;
        }
    }

    /// Whether some order ends with this move, or `None` if that is still unknown after backing out
    /// of `retreats_left` dead ends.
    fn ends_with(
        &mut self,
        cell: Cell,
        player: Player,
        mut retreats_left: usize,
    ) -> Result<Option<bool>, LimitError> {
        if self.must_stay(cell, player)? {
            return Ok(Some(false));
        }
        let remaining = &self.remaining[player.index()];
        let index =
            remaining.iter().rposition(|&mark| mark == cell).expect("the cell holds this mark");
        self.spend(self.remaining[player.index()].len() - index)?;
        self.take_back(player, index, NO_CANDIDATE);
        let mut next = 0;
        while let Some(last) = self.taken.last() {
            if self.remaining.iter().all(Vec::is_empty) {
                return Ok(Some(true));
            } else if self.step_back(last.mark.player.opponent(), next)? {
                next = 0;
            } else if retreats_left > 0 {
                (next, retreats_left) = (self.retreat()?, retreats_left - 1);
            } else {
                return self.restart().map(|()| None);
            }
        }
        Ok(Some(false))
    }

    /// The order that was found, oldest move first.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.taken.iter().rev().map(|step| step.mark)
    }

    /// Takes back the first mark that need not stay, from candidate number `from` on, and says
    /// whether there was one. The candidates are `mover`'s marks. If the sides need not have taken
    /// turns, they alternate with the opponent's.
    fn step_back(&mut self, mover: Player, from: usize) -> Result<bool, LimitError> {
        let sides = if self.takes_turns { 1 } else { 2 };
        for number in from..sides * self.remaining[0].len().max(self.remaining[1].len()) {
            let player = if number % sides == 0 { mover } else { mover.opponent() };
            let remaining = &self.remaining[player.index()];
            let Some(index) = remaining.len().checked_sub(1 + number / sides) else { continue };
            let cell = remaining[index];
            if self.must_stay(cell, player)?
                || self.dead_ends.contains(&(self.key ^ zobrist(cell, player)))
                || self.was_foul(cell, player)
            {
                continue;
            }
            // Without gravity or fouls, taking back a mark that is in no overline never keeps
            // another from being taken back. So if this step leads to a dead end, every other would.
            let is_safe = !self.rules.has_gravity()
                && self.position.is_none()
                && !self.overlined.contains(&cell);
            self.take_back(player, index, if is_safe { NO_CANDIDATE } else { number + 1 });
            return Ok(true);
        }
        Ok(false)
    }

    /// Whether a mark must stay for now, since another rests on it or its run would split into a
    /// winning one.
    fn must_stay(&mut self, cell: Cell, player: Player) -> Result<bool, LimitError> {
        let rules = self.rules;
        let is_overlined = self.overlined.contains(&cell);
        let cost = if self.position.is_some() { FOUL_STEPS } else { 1 };
        self.spend(if is_overlined { rules.k() } else { cost })?;
        let mark_at = |cell| self.marks[rules.index(cell)];
        let above =
            rules.step(cell, LineKind::Column, -1).filter(|&above| mark_at(above).is_some());
        let without = |other| mark_at(other).filter(|_| other != cell);
        let leaves_win = |(kind, sign): (LineKind, isize)| {
            let part = (1..=rules.k() as isize + 1)
                .map_while(|steps| rules.step(cell, kind, sign * steps));
            rules.is_final_run(part.take_while(|&next| mark_at(next) == Some(player)).count())
        };
        let mut parts = LineKind::ALL.into_iter().flat_map(|kind| [(kind, -1), (kind, 1)]);
        Ok(above.is_some_and(|above| rules.is_floating(above, without))
            || is_overlined && parts.any(leaves_win))
    }

    fn was_foul(&mut self, cell: Cell, player: Player) -> bool {
        self.position.as_mut().is_some_and(|position| {
            position.outcome_of_mark(position.layout.place(cell), player).foul().is_some()
        })
    }

    fn take_back(&mut self, player: Player, index: usize, next: usize) {
        let cell @ Cell { row, col } = self.remaining[player.index()].remove(index);
        self.toggle(cell, player);
        self.taken.push(Step { mark: Move { row, col, player }, index, next });
    }

    /// Notes a dead end, puts the mark that led to it back, and gives the candidate to try next.
    fn retreat(&mut self) -> Result<usize, LimitError> {
        self.spend(DEAD_END_STEPS)?;
        self.dead_ends.try_reserve(1).or(Err(LimitError::Memory))?;
        self.dead_ends.insert(self.key);
        Ok(self.put_back().expect("a step led here"))
    }

    /// Puts every mark back, and shuffles them. The dead ends stay known.
    fn restart(&mut self) -> Result<(), LimitError> {
        while self.put_back().is_some() {}
        self.remaining.iter_mut().for_each(|cells| shuffle(cells, &mut self.rng));
        self.spend(self.remaining[0].len() + self.remaining[1].len())
    }

    fn put_back(&mut self) -> Option<usize> {
        let Step { mark, index, next } = self.taken.pop()?;
        self.remaining[mark.player.index()].insert(index, mark.cell());
        self.toggle(mark.cell(), mark.player);
        Some(next)
    }

    fn toggle(&mut self, cell: Cell, player: Player) {
        let mark = &mut self.marks[self.rules.index(cell)];
        *mark = mark.xor(Some(player));
        self.key ^= zobrist(cell, player);
        if let Some(position) = &mut self.position {
            let place = position.layout.place(cell);
            match mark {
                Some(_) => _ = position.make(place, player),
                None => position.unmake(place, player),
            }
        }
    }

    fn spend(&mut self, steps: usize) -> Result<(), LimitError> {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or(LimitError::Order)?;
        Ok(())
    }
}
