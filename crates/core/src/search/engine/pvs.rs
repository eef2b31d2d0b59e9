//! The playing search: principal variation search, with a search for a VCF at its leaves.
//!
//! It skips moves that look poor, and yet a score beyond `PROVED` is always a proof. A position whose
//! moves were not all tried is never scored worse than `-LIKELY`. And no window reaches beyond
//! `PROVED`, so a proved loss never cuts a search short.

use super::board::{Move, Rated, SearchBoard, Situation};
use super::score::{LIKELY, PROVED, WIN, is_decisive, is_losing, is_proved, seen_from};
use super::table::{Entry, Table};
use super::tuning::{NodeType, PLY};
use super::worker::{Choice, MAX_PLY, Worker};
use crate::search::meter::{Halt, Stop};

/// The deepest search, in plies. A table entry has eight bits for its depth.
pub const MAX_DEPTH: usize = 60;

/// How far the root's first window reaches to either side of the last iteration's score.
const ASPIRATION: i32 = 20;

impl<B: SearchBoard> Worker<B> {
    /// Searches so many plies deep, and leaves the result in `best`. `stop` is passed this worker's
    /// count of nodes.
    pub fn search_to(&mut self, plies: usize, table: &Table, stop: Stop<'_>) -> Result<(), Halt> {
        let (mut search, depth) = (Search::new(self, table, stop), PLY * plies as i32);
        let score = search.aspire(depth)?;
        if is_decisive(score) && !is_proved(score) {
            search.confirm(depth, score > 0)
        } else {
            Ok(())
        }
    }

    /// A bound that shows whether the score reaches `beta`. The root is the position after a move
    /// of this `rank`, and is searched less deep the later that comes.
    pub fn scout(
        &mut self,
        plies: usize,
        rank: usize,
        beta: i32,
        table: &Table,
        stop: Stop<'_>,
    ) -> Result<i32, Halt> {
        let depth = PLY * plies as i32;
        let depth = depth - B::TUNING.reduction(depth, rank, 0, false, NodeType::All);
        Ok(Search::new(self, table, stop).search(depth, beta - 1, beta)?.0)
    }
}

struct Search<'a, B> {
    worker: &'a mut Worker<B>,
    table: &'a Table,
    stop: Stop<'a>,
    /// The count of nodes at which `confirm` gives up.
    limit: u64,
    /// The ply after the last late move. A cutoff is expected there, and at every second ply below.
    refuting: usize,
}

impl<'a, B: SearchBoard> Search<'a, B> {
    fn new(worker: &'a mut Worker<B>, table: &'a Table, stop: Stop<'a>) -> Self {
        Self { worker, table, stop, limit: u64::MAX, refuting: 0 }
    }

    /// Searches the root in an aspiration window: one near the last score, widened until it fits.
    fn aspire(&mut self, depth: i32) -> Result<i32, Halt> {
        let (expected, mut margin) = (self.worker.best.0, ASPIRATION);
        let (mut alpha, mut beta) = (expected - margin, expected + margin);
        loop {
            if is_decisive(alpha) || is_decisive(beta) {
                (alpha, beta) = (-LIKELY, LIKELY);
            }
            let (score, best) = self.search(depth, alpha, beta)?;
            if is_proved(score) || (alpha < score && score < beta) {
                self.worker.best = (score, best.or(self.worker.best.1));
                return Ok(score);
            }
            margin *= 2;
            (alpha, beta) = (alpha.min(score - margin), beta.max(score + margin));
        }
    }

    /// Tries to turn a likely result into a proof, in a window where the loser tries every move. The
    /// table keeps what was proved, so the next depth goes on from there.
    fn confirm(&mut self, depth: i32, is_win: bool) -> Result<(), Halt> {
        let alpha = if is_win { PROVED - 1 } else { -PROVED };
        self.limit = 3 * self.worker.nodes + 10_000;
        match self.search(depth + 2 * PLY, alpha, alpha + 1) {
            Ok((score, best)) if is_proved(score) => {
                self.worker.best = (score, best.or(self.worker.best.1))
            }
            Ok(_) | Err(Halt::OverBudget) => {}
            Err(Halt::Stopped) => return Err(Halt::Stopped),
        }
        Ok(())
    }

    /// Looks at the position after a move, then takes the move back.
    fn after<T>(
        &mut self,
        mv: Move,
        look: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        self.worker.nodes += 1;
        if self.worker.nodes.is_multiple_of(B::POLL) && (self.stop)(self.worker.nodes) {
            return Err(Halt::Stopped);
        } else if self.worker.nodes > self.limit {
            return Err(Halt::OverBudget);
        }
        let (listed, refuting) = (self.worker.lists.len(), self.refuting);
        self.worker.make(mv);
        let seen = look(self);
        self.worker.unmake(mv);
        self.worker.lists.truncate(listed);
        self.refuting = refuting;
        seen
    }

    /// The score of a win so many plies from here.
    fn win_in(&self, plies: i32) -> i32 {
        WIN - self.worker.ply as i32 - plies
    }

    fn remember(&self, (score, best): Choice, depth: i32, alpha: i32, beta: i32) {
        let (is_lower_bound, is_upper_bound) = (score > alpha, score < beta);
        let score = seen_from(score, self.worker.ply as i32);
        self.table
            .insert(self.worker.key, Entry { score, best, depth, is_lower_bound, is_upper_bound });
    }

    /// The best move and its score. Outside `alpha..beta` the score is only a bound.
    fn search(&mut self, depth: i32, alpha: i32, beta: i32) -> Result<Choice, Halt> {
        let ply = self.worker.ply;
        let is_threatened = match self.worker.board.situation() {
            Situation::Won(mv, plies) => return Ok((self.win_in(plies), Some(mv))),
            Situation::Lost(_) => return Ok((-self.win_in(2), None)),
            Situation::Drawn => return Ok((0, None)),
            _ if ply >= MAX_PLY => return Ok((0, None)),
            Situation::Forced(mv) => {
                let depth = depth - B::TUNING.block;
                let (score, _) = self.after(mv, |this| this.search(depth, -beta, -alpha))?;
                return Ok((-score, Some(mv)));
            }
            situation => situation == Situation::Threatened,
        };
        let depth =
            if is_threatened && depth > -B::TUNING.overdraft { depth.max(1) } else { depth };
        // A scout, or null-window search, asks only whether the score reaches `beta`.
        let (is_scout, is_proving) = (beta - alpha == 1 && ply > 0, beta.abs() > LIKELY);

        // At a leaf, a look in the table costs more than it saves.
        let entry = if depth > 0 || is_proving { self.table.get(self.worker.key) } else { None };
        if let Some(entry) = entry {
            let score = seen_from(entry.score, -(ply as i32));
            let is_bound = if score >= beta { entry.is_lower_bound } else { entry.is_upper_bound };
            let surplus = if is_decisive(score) || is_decisive(beta) { 0 } else { score - beta };
            let is_enough = B::TUNING.depth_beyond(entry.depth, surplus.abs()) >= depth
                && !(is_proving && is_decisive(score));
            if is_proved(score) || (is_scout && is_enough && is_bound) {
                return Ok((score, entry.best));
            }
        }

        // Futility pruning: a few plies are unlikely to undo a large lead, or, short of a VCF, to
        // make up for a large deficit.
        let (evaluation, may_guess) =
            (self.worker.board.evaluate(), is_scout && !is_decisive(beta));
        let context = self.worker.context(is_threatened);
        let estimate = self.worker.history.corrected(evaluation, context);
        let lead = B::TUNING.lead_margin(depth, is_threatened);
        if (depth <= 0 || may_guess) && estimate - lead >= beta {
            return Ok((beta + B::TUNING.counted(estimate - beta, depth), None));
        }
        if entry.is_none()
            && let Some((score, four)) = self.vcf(None, self.worker.nodes + B::TUNING.vcf_nodes)?
        {
            self.worker.history.note_cutoff(four, &[], context, depth.max(PLY));
            return Ok((score, Some(four)));
        }
        if depth <= 0 || (may_guess && estimate + B::TUNING.deficit * depth < alpha) {
            return Ok((estimate, None));
        }

        let deficit = if may_guess { alpha - estimate } else { 0 };
        let (listed, first) = (self.worker.lists.len(), entry.and_then(|entry| entry.best));
        let found = self.try_moves(
            first,
            is_threatened,
            B::TUNING.depth_behind(depth, deficit),
            alpha,
            beta,
        );
        self.worker.lists.truncate(listed);
        let found = found?;
        // A bound shows an error only if the estimate lies on the wrong side of it.
        if B::TUNING.is_fitted && !is_proving && (found.0 >= beta) == (found.0 > estimate) {
            self.worker.history.note_error(found.0 - evaluation, context, depth);
        }
        self.remember(found, depth, alpha, beta);
        Ok(found)
    }

    /// Searches the moves. `first` comes from the table, and the others are listed only if it causes
    /// no cutoff.
    fn try_moves(
        &mut self,
        first: Option<Move>,
        is_threatened: bool,
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Result<Choice, Halt> {
        let (ply, start) = (self.worker.ply, self.worker.lists.len());
        let only_move = self.worker.only_move.filter(|_| ply == 0);
        let first = only_move.or(first).filter(|&mv| self.worker.board.is_playable(mv));
        let may_skip = beta > -LIKELY;
        let range = (may_skip && !is_threatened).then_some(B::TUNING.rating_range(depth));
        let next_depth = depth - if is_threatened { B::TUNING.defence } else { PLY };

        // The score if no listed move can be played. Under a threat any other move loses in four
        // plies. Otherwise only fouls are left, which lose at once.
        let mut best: Choice = (-self.win_in(if is_threatened { 4 } else { 1 }), None);
        let (mut has_skipped, mut top) = (range.is_some(), None);
        let mut tried = [0; 16];
        for count in 0.. {
            if count == usize::from(first.is_some()) {
                self.worker.list_moves(is_threatened, first, range);
            }
            let (mv, shortfall) = match first.filter(|_| count == 0) {
                Some(mv) => (mv, 0),
                None => match self.worker.take_move(start) {
                    Some(rated) => {
                        (rated.mv(), *top.get_or_insert(rated.rating()) - rated.rating())
                    }
                    None => break,
                },
            };
            // While every move loses, more are tried, and none is reduced.
            let is_desperate = is_losing(best.0);
            if may_skip && count >= only_move.map_or(B::TUNING.width(depth, is_desperate), |_| 1) {
                has_skipped = true;
                break;
            }
            let node = match beta - alpha {
                2.. => NodeType::Principal,
                _ if ply % 2 == self.refuting % 2 => NodeType::Cut,
                _ => NodeType::All,
            };
            let reduction = match is_desperate {
                true => 0,
                false => B::TUNING.reduction(depth, count, shortfall, is_threatened, node),
            };
            let (score, _) = self.after(mv, |this| match count {
                0 => this.search(next_depth, -beta, -alpha),
                _ => {
                    this.search_late(next_depth, reduction.min(next_depth - PLY / 2), -beta, -alpha)
                }
            })?;
            let score = -score;

            let is_better = score > alpha || (is_desperate && score > best.0);
            best = (best.0.max(score), if is_better { Some(mv) } else { best.1 });
            // The search may be stopped at any time, so the root notes at once each move that beats
            // `alpha` or the first move. A proof waits until all moves have been seen.
            let is_new_best = is_better && (score > alpha || count > 0);
            if ply == 0 && is_new_best && beta.abs() <= LIKELY && !is_proved(score) {
                self.worker.best = best;
            }
            alpha = alpha.max(score);
            if alpha >= beta {
                self.worker.note_cutoff(mv, &tried[..count.min(tried.len())], is_threatened, depth);
                break;
            }
            tried[count % tried.len()] = mv;
        }
        // A move that was skipped might have held, so a loss is then only likely.
        Ok((if has_skipped { best.0.max(ply as i32 + 1 - LIKELY) } else { best.0 }, best.1))
    }

    /// Searches the position after a move that is not expected to be the best. A reduced scout comes
    /// first, and each search that finds the move better than `-beta` leads to a fuller one.
    fn search_late(
        &mut self,
        depth: i32,
        reduction: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<Choice, Halt> {
        self.refuting = self.worker.ply;
        let mut found = self.search(depth - reduction.max(0), beta - 1, beta)?;
        if found.0 < beta && reduction > 0 {
            found = self.search(depth, beta - 1, beta)?;
        }
        if alpha < found.0 && found.0 < beta { self.search(depth, alpha, beta) } else { Ok(found) }
    }

    /// Looks for a victory by continuous fours, until the count of nodes reaches `limit`.
    /// `situation` is `None` before the first four, and later what the attacker faces after a block.
    fn vcf(
        &mut self,
        situation: Option<Situation>,
        limit: u64,
    ) -> Result<Option<(i32, Move)>, Halt> {
        let start = self.worker.lists.len();
        match situation {
            Some(Situation::Won(mv, plies)) => return Ok(Some((self.win_in(plies), mv))),
            Some(Situation::Lost(_) | Situation::Drawn) => return Ok(None),
            // The block has made a four. The attacker's own block may happen to make one too.
            Some(Situation::Forced(mv)) => self.worker.lists.push(Rated::new(0, mv)),
            _ => self.worker.board.fours(situation.is_some(), &mut self.worker.lists),
        }
        let mut win = None;
        while win.is_none()
            && self.worker.nodes < limit
            && let Some(four) = self.worker.take_move(start)
        {
            let score = self.after(four.mv(), |this| match this.worker.board.situation() {
                Situation::Lost(_) => Ok(Some(this.win_in(2))),
                Situation::Forced(block) => this.after(block, |this| {
                    let situation = this.worker.board.situation();
                    Ok(this.vcf(Some(situation), limit)?.map(|(score, _)| score))
                }),
                _ => Ok(None),
            })?;
            win = score.map(|score| (score, four.mv()));
        }
        self.worker.lists.truncate(start);
        Ok(win.inspect(|&(score, mv)| self.remember((score, Some(mv)), 0, -WIN, WIN)))
    }
}
