//! The searches beside plain negamax, and playouts beside their exact odds.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use ttt_core::Player::X;
use ttt_core::Variant::{Exact, Gravity, Plain, Renju};
use ttt_core::{
    Cell, Engine, Game, Level, Player, Rules, Value, Variant, analyze, best_move, playouts, solve,
};

use crate::engine::think;
use crate::plain_referee::PlainReferee;
use crate::{Board, crowded, legal_moves, renju, rules};

/// A value and its plies, as `analyze` gives them.
pub type Verdict = (Value, Option<usize>);

pub fn merit((value, plies): Verdict) -> i32 {
    value as i32 * (10_000 - plies.unwrap_or(0) as i32)
}

fn negamax(
    plain: &mut PlainReferee,
    cell: Cell,
    player: Player,
    known: &mut HashMap<Board, Verdict>,
) -> Verdict {
    if let Some(winner) = plain.winner(cell, player) {
        return (if winner == player { Value::Win } else { Value::Loss }, Some(1));
    }
    plain.set(cell, Some(player));
    if !known.contains_key(&plain.marks) {
        let replies = plain
            .legal_moves()
            .into_iter()
            .map(|reply| negamax(plain, reply, player.opponent(), known));
        let best = replies.max_by_key(|&verdict| merit(verdict)).unwrap_or((Value::Draw, None));
        known.insert(plain.marks.clone(), best);
    }
    let (value, plies) = known[&plain.marks];
    plain.set(cell, None);
    (
        [Value::Win, Value::Draw, Value::Loss][(value as i32 + 1) as usize],
        plies.map(|plies| plies + 1),
    )
}

/// Every legal move's verdict, in row-major order.
pub fn verdicts(game: &Game) -> Vec<(Cell, Verdict)> {
    let (mut plain, mut known) = (PlainReferee::of(game), HashMap::new());
    let judge = |cell| (cell, negamax(&mut plain, cell, game.turn(), &mut known));
    legal_moves(game).into_iter().map(judge).collect()
}

/// Returns the best move's verdict.
pub fn assert_searches_agree(game: &Game, seed: u64) -> Verdict {
    let expected = verdicts(game);
    let context = format!("{}, {} began, {}\n{game}", game.rules(), game.first(), game.describe());
    let found = analyze(game, |_| false).unwrap().into_iter().map(|e| (e.cell, (e.value, e.plies)));
    assert_eq!(found.collect::<Vec<_>>(), expected, "{context}");

    let verdict_on = |cell| expected.iter().find(|(legal, _)| *legal == cell).unwrap().1;
    let best = expected.iter().map(|&(_, verdict)| verdict).max_by_key(|&v| merit(v)).unwrap();
    let solution = solve(game, |_| false).unwrap();
    assert_eq!((solution.value, verdict_on(solution.cell).0), (best.0, best.0), "{context}");
    let chosen = |level| verdict_on(best_move(game, level, seed, |_| false).unwrap());
    assert_eq!(chosen(Level::Hard), best, "{context}");
    let report = think(&mut Engine::new(1, 1).unwrap(), game, seed, u64::MAX);
    assert_eq!(
        [(report.value.unwrap(), report.plies), verdict_on(report.cell)],
        [best; 2],
        "{context}"
    );
    assert_eq!(
        report.line.len(),
        best.1.unwrap_or(game.rules().rows() * game.rules().cols() - game.history().len()),
        "{context}"
    );
    // Once an engine has a playing search, that goes before the prover, so its proofs are tried too.
    let mut engine = Engine::new(1, 1).unwrap();
    think(&mut engine, &Game::with_rules(game.rules()), seed, 700);
    for nodes in [1, 30, 300] {
        let report = think(&mut engine, game, seed, nodes);
        if let Some(value) = report.value {
            assert_eq!([value, verdict_on(report.cell).0], [best.0; 2], "{context}");
            assert!(report.plies >= best.1, "{context}");
        }
    }
    for verdict in (1..10).map(|number| chosen(Level::new(number).unwrap())) {
        // Every level takes a win in one, and makes a foul only if it must.
        assert!(verdict == best || verdict.1 != Some(1) && best.1 != Some(1), "{context}");
    }
    best
}

/// `TTT_ROUNDS` asks for a longer run.
#[test]
fn searches_agree_with_negamax() {
    let rounds = std::env::var("TTT_ROUNDS").map_or(20, |rounds| rounds.parse().unwrap());
    let five: Vec<_> = Variant::ALL.iter().map(|&variant| (7, 7, 5, variant)).collect();
    let exact = [(4, 5, 3, Exact), (6, 6, 4, Exact), (1, 14, 2, Exact), (3, 30, 4, Exact)];
    let gravity = [(6, 7, 4, Gravity), (4, 4, 4, Gravity), (3, 5, 3, Gravity), (9, 3, 4, Gravity)];
    let renju = [(7, 7, 5, Renju), (6, 9, 5, Renju), (8, 7, 5, Renju)];
    let (mut rng, mut verdicts) = (Rng::with_seed(2), HashSet::new());
    let shapes = [[&exact[..], &gravity, &renju].concat().repeat(rounds), five.repeat(rounds)];
    for (rows, cols, k, variant) in shapes.concat() {
        let free = rng.usize(1..=if variant == Gravity { 13 } else { 8 });
        let mut game = crowded(rules(rows, cols, k, variant), free, &mut rng);
        if game.history().len() + free == rows * cols {
            verdicts.insert(assert_searches_agree(&game, rng.u64(..)));
            // Most crowded boards hold a win in one, so look on past the blocks too.
            while let Ok(moves) = analyze(&game, |_| false)
                && let Some(win) =
                    moves.iter().find(|e| (e.value, e.plies) == (Value::Win, Some(1)))
                && !game.mark(win.cell.row, win.cell.col, game.turn().opponent()).unwrap().is_over()
            {
                verdicts.insert(assert_searches_agree(&game, rng.u64(..)));
            }
        }
    }
    // A win in an even number of plies ends with a foul.
    for verdict in
        [(Value::Win, Some(2)), (Value::Loss, Some(1)), (Value::Win, Some(5)), (Value::Draw, None)]
    {
        assert!(verdicts.contains(&verdict), "{verdict:?}");
    }
}

#[test]
fn white_wins_by_a_four_that_black_may_not_block() {
    let mut game = renju("...X ...O ...O ...O . .XX.XXX");
    game.mark(14, 14, X).unwrap();
    let solution = solve(&game, |nodes| nodes > 10_000).unwrap();
    assert_eq!((solution.value, solution.cell), (Value::Win, Cell { row: 4, col: 3 }));
}

#[test]
fn playouts_match_the_exact_odds() {
    fn odds(game: &mut Game) -> [f64; 3] {
        let moves = legal_moves(game);
        let mut sum = [0.0; 3];
        sum[game.status().winner().map_or(2, |winner| winner as usize - 1)] =
            f64::from(moves.is_empty());
        for &cell in &moves {
            game.play_at(cell).unwrap();
            sum.iter_mut()
                .zip(odds(game))
                .for_each(|(sum, odds)| *sum += odds / moves.len() as f64);
            game.undo();
        }
        sum
    }

    let mut rng = Rng::with_seed(3);
    for (rows, cols, k, variant) in
        [(4, 5, 3, Exact), (4, 4, 4, Gravity), (7, 7, 5, Renju)].repeat(6)
    {
        let mut game = crowded(rules(rows, cols, k, variant), 7, &mut rng);
        let tally = playouts(&game, 50_000, 0, |_| false).unwrap();
        for (count, odds) in
            [tally.x_wins, tally.o_wins, tally.draws].into_iter().zip(odds(&mut game))
        {
            assert!((count as f64 / 50_000.0 - odds).abs() < 0.01, "{tally:?}\n{game}");
        }
    }
}

/// The most bytes of stack that `solve`, `analyze` and `think` each use within so many nodes.
fn stack_used(rules: Rules, most: u64) -> [usize; 3] {
    let top = || {
        let local = 0u8;
        std::ptr::from_ref(std::hint::black_box(&local)).addr()
    };
    let (game, base, mut used) = (Game::with_rules(rules), top(), [0; 3]);
    let [mut solving, mut analyzing, mut thinking] = used.each_mut().map(|used| {
        move |nodes| {
            *used = base.abs_diff(top()).max(*used);
            nodes > most
        }
    });
    _ = (solve(&game, &mut solving), analyze(&game, &mut analyzing));
    Engine::new(8, 1).unwrap().think(&game, 0, &mut thinking, |_| ()).unwrap();
    used
}

#[test]
fn the_deepest_searches_fit_a_small_stack() {
    let search = || {
        // The one game in a single column is a draw, whose proof has to play all of it. Each
        // further move must show on the stack, or the searches no longer go that deep.
        let [shorter, longest] = [900, 1024].map(|n| stack_used(rules(n, 1, 2, Gravity), u64::MAX));
        let is_deeper = |search: usize| longest[search] >= shorter[search] + 124 * 16;
        assert!((0..3).all(is_deeper), "{shorter:?} {longest:?}");

        for &variant in Variant::ALL {
            stack_used(rules(32, 32, 5, variant), 10_000);
        }
        for (rows, cols, k, variant) in
            [(32, 32, 6, Plain), (32, 32, 6, Exact), (256, 4, 4, Gravity)]
        {
            stack_used(rules(rows, cols, k, variant), 10_000);
        }
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(search).unwrap().join().unwrap();
}
