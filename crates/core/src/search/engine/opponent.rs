//! The choice of a move, at each level.

use fastrand::Rng;

use super::five;
use super::gravity::GravityBoard;
use super::level::Level;
use super::state::Engine;
use crate::game::Game;
use crate::random::generator;
use crate::rules::{Cell, LimitError};
use crate::search::meter::Stop;
use crate::search::node::Side::{Other, Own};
use crate::search::node::{Bit, Node, PLAY, with_bitboards};
use crate::search::results::SearchError;

/// A level that does no search. Each field is a probability.
struct Novice {
    /// That it sees a win which the opponent threatens.
    sees_threat: f32,
    /// That it sees the double threats which either side can make.
    sees_forks: f32,
    /// That it takes the move that looks best, or failing that the next, and so on.
    care: f32,
}

/// Levels 1 to 3.
const NOVICES: [Novice; 3] = [
    Novice { sees_threat: 0.65, sees_forks: 0.3, care: 0.6 },
    Novice { sees_threat: 1.0, sees_forks: 0.6, care: 0.7 },
    Novice { sees_threat: 1.0, sees_forks: 1.0, care: 0.9 },
];

/// The most nodes of levels 4 to 9. A node tells most in five-in-a-row, and least under gravity.
const NODES: [u64; 6] = [32, 140, 550, 2100, 8000, 32_000];
const FIVE_NODES: [u64; 6] = [32, 32, 200, 700, 2500, 9000];
const GRAVITY_NODES: [u64; 6] = [500, 4000, 20_000, 80_000, 280_000, 1_100_000];

pub fn best_move(
    game: &Game,
    level: Level,
    seed: u64,
    stop: Stop<'_>,
) -> Result<Cell, SearchError> {
    with_bitboards!(game, |board| Ok(choose(Node::new(board, game), game, level, seed, stop)?))
}

fn choose<const W: usize>(
    mut node: Node<W>,
    game: &Game,
    level: Level,
    seed: u64,
    stop: Stop<'_>,
) -> Result<Cell, LimitError> {
    let (mut rng, rung) = (generator(seed), level.number() - 1);
    // Even the network's first glance is far beyond level 3, so level 4 takes one for only some moves.
    let is_hasty = rung == NOVICES.len() && five::fits(game.rules()) && rng.u8(0..3) == 0;
    let rung = rung - usize::from(is_hasty);
    let moves = node.shuffled_moves(&mut rng);
    let choice = match NOVICES.get(rung) {
        _ if !node.wins(Own).is_empty() => None,
        Some(novice) => novice.choose(&mut node, &moves, &mut rng),
        None if moves.len() <= 1 || !node.wins(Other).is_empty() => None,
        None => {
            // The work varies, or a level would play much the same game every time.
            let most = node_limit::<W>(game, rung - NOVICES.len()).map(|it| rng.u64(it / 2..=it));
            let stop = &mut |nodes| stop(nodes) || most.is_some_and(|most| nodes >= most);
            return Ok(Engine::of_level(level).think_at(node, game, seed, stop, None)?.cell);
        }
    };
    Ok(node.board.cell(choice.or(moves.first().copied()).unwrap_or_else(|| node.likeliest_move())))
}

/// The last level has none. Where a node takes longer than in gomoku or Connect Four, it is lower.
fn node_limit<const W: usize>(game: &Game, rung: usize) -> Option<u64> {
    let rules = game.rules();
    Some(match GravityBoard::new(game) {
        Some(_) => {
            let bits = ((rules.rows() + 1) * rules.cols()).max(49) as u64;
            GRAVITY_NODES.get(rung)? * (49 * 49) / (bits * bits)
        }
        None if five::fits(rules) => *FIVE_NODES.get(rung)?,
        None => NODES.get(rung)? * 4 / W.max(4) as u64,
    })
}

impl Novice {
    /// `moves` are the sensible ones, best-looking first. With no choice, the first is to be made.
    fn choose<const W: usize>(
        &self,
        node: &mut Node<W>,
        moves: &[Bit],
        rng: &mut Rng,
    ) -> Option<Bit> {
        let threats = node.wins(Other);
        if !threats.is_empty() {
            let others =
                (rng.f32() >= self.sees_threat).then(|| node.playable(node.free & !threats))?;
            return Some(node.ranked(others, &PLAY, node.board.k).first()?.1);
        }
        let sees_forks = rng.f32() < self.sees_forks;
        if let Some(fork) = node.vcf(2).filter(|_| sees_forks) {
            return Some(fork.first);
        }
        // Under gravity a move can also hand the opponent a win in one.
        let is_safe = |node: &mut Node<W>| node.wins(Own).is_empty() && node.vcf(2).is_none();
        let seen = moves.iter().copied().filter(|&bit| !sees_forks || node.after(bit, is_safe));
        let passed_over = (0..).take_while(|_| rng.f32() >= self.care).count();
        seen.take(passed_over + 1).last()
    }
}
