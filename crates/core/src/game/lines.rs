//! Questions about a game's lines: which have won, and whether one still can.

use core::ops::Range;

use super::referee::Game;
use crate::memory;
use crate::rules::{Cell, LimitError, Line, LineKind, Move, Player, Status};

impl Game {
    /// Every line that the last move completed, whole, in the order of [`LineKind`].
    ///
    /// With `k` = 1 the lone mark is one row. A run that is too long to win is left out, and a game
    /// that a forbidden move has ended has no line.
    pub fn winning_lines(&self) -> impl Iterator<Item = Line> {
        let winning_move = self.status().winner().and(self.last_move());
        let kinds = if self.rules().k() == 1 { 1 } else { 4 };
        let is_black = winning_move.is_some_and(|last| last.player == self.first());
        (LineKind::ALL.into_iter().take(kinds))
            .filter_map(move |kind| Some(self.run_through(winning_move?, kind)))
            .filter(move |line| self.rules().is_winning_run(line.len, is_black))
    }

    fn run_through(&self, Move { row, col, player }: Move, kind: LineKind) -> Line {
        let cell = Cell { row, col };
        let reach = |sign: isize| {
            (1..)
                .map_while(|steps| self.rules().step(cell, kind, sign * steps))
                .take_while(|&next| self.mark_at(next) == Some(player))
                .count()
        };
        let before = reach(-1);
        Line { kind, start: kind.step(cell, -(before as isize)), len: before + 1 + reach(1) }
    }

    /// Whether some `k` cells in a line hold no mark of `player`'s opponent.
    ///
    /// If neither player has an open line, a draw is certain. This sorts the opponent's marks and
    /// visits no free cell, so it works on every board.
    ///
    /// ```
    /// # use ttt_core::{Game, Player, Rules};
    /// let mut game = Game::with_rules(Rules::new(1, 5, 3)?);
    /// game.mark(0, 2, Player::X)?;
    /// assert!(game.has_open_line(Player::X) && !game.has_open_line(Player::O));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn has_open_line(&self, player: Player) -> bool {
        self.try_has_open_line(player).expect("there is memory to sort the marks")
    }

    /// As [`has_open_line`](Self::has_open_line), but a lack of memory is an error.
    pub fn try_has_open_line(&self, player: Player) -> Result<bool, LimitError> {
        self.has_line_with(player, 0)
    }

    /// Whether some line without an opposing mark needs no more moves than `player` has left, if the
    /// sides take turns from here. For a finished game, whether `player` won.
    ///
    /// It does not foresee a win by a forbidden move. The only error is a lack of memory.
    ///
    /// ```
    /// # use ttt_core::{Game, Player};
    /// let game: Game = "XOX/OXX/O.O".parse()?;
    /// assert!(game.has_open_line(Player::O) && game.can_win(Player::O) == Ok(false));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn can_win(&self, player: Player) -> Result<bool, LimitError> {
        if self.status().is_over() {
            return Ok(self.status() == Status::Won(player));
        }
        let free = self.rules().cell_count() - self.history().len() as u64;
        let moves = (free + u64::from(self.turn() == player)) / 2;
        let marks = (self.rules().k() as u64).saturating_sub(moves) as usize;
        self.has_line_with(player, marks)
    }

    /// Whether some `k` cells in a line hold at least so many marks of `player`, and no other.
    fn has_line_with(&self, player: Player, marks: usize) -> Result<bool, LimitError> {
        for kind in LineKind::ALL {
            if self.has_line_along(kind, player, marks)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn has_line_along(
        &self,
        kind: LineKind,
        player: Player,
        marks: usize,
    ) -> Result<bool, LimitError> {
        let (rows, cols, k) = (self.rules().rows(), self.rules().cols(), self.rules().k());
        let longest = match kind {
            LineKind::Row => cols,
            LineKind::Column => rows,
            LineKind::Diagonal | LineKind::AntiDiagonal => rows.min(cols),
        };
        if longest < k {
            return Ok(false);
        }
        // `locate` gives a mark's line number and its place along that line, and `places` the range
        // of places on a line. Diagonals are numbered as the anti-diagonals of the mirrored board.
        let locate = |Move { row, col, .. }| match kind {
            LineKind::Row => (row, col),
            LineKind::Column => (col, row),
            LineKind::Diagonal => (row + cols - 1 - col, row),
            LineKind::AntiDiagonal => (row + col, row),
        };
        let places = |line: usize| -> Option<Range<usize>> {
            match kind {
                LineKind::Row => (line < rows).then_some(0..cols),
                LineKind::Column => (line < cols).then_some(0..rows),
                _ => (line + 1 < rows + cols)
                    .then(|| (line + 1).saturating_sub(cols)..rows.min(line + 1)),
            }
        };
        let sorted = |player, most| {
            let marks = self.history().filter(|mark| mark.player == player).take(most);
            let mut places = memory::collect(marks.map(locate))?;
            places.sort_unstable();
            Ok::<_, LimitError>(places)
        };
        let own = sorted(player, if marks == 0 { 0 } else { usize::MAX })?;
        // A gap between opposing marks holds such a line if it is long enough, and if enough of the
        // player's marks in it lie within k cells.
        let is_enough = |line: usize, gap: Range<usize>| {
            let from = |place| own.partition_point(|&mark| mark < (line, place));
            let groups = || own[from(gap.start)..from(gap.end)].windows(marks);
            gap.len() >= k
                && (marks == 0 || groups().any(|group| group[marks - 1].1 - group[0].1 < k))
        };
        let mut blockers = sorted(player.opponent(), usize::MAX)?.into_iter().peekable();
        Ok((0..).map_while(places).enumerate().any(|(line, mut rest)| {
            while let Some((_, blocker)) = blockers.next_if(|&(on, _)| on == line) {
                if is_enough(line, rest.start..blocker) {
                    return true;
                }
                rest.start = blocker + 1;
            }
            is_enough(line, rest)
        }))
    }
}
