//! A batch beside single games, which find their lines in another way.

mod support;

use fastrand::Rng;
use proptest::prelude::*;
use ttt_core::{
    Batch, BatchError, Game, LimitError, MAX_BATCH_GAMES, MoveError, Player, Rules, Status,
    TreeError, TreeOptions, Variant,
};

struct Twins {
    batch: Batch,
    games: Vec<Game>,
}

fn play(game: &mut Game, action: usize) -> Result<Status, MoveError> {
    match game.rules().has_gravity() {
        true => game.drop_in(action),
        false => game.play(action / game.rules().cols(), action % game.rules().cols()),
    }
}

/// The observation and the mask, cell by cell.
fn plain(games: &[Game]) -> (Vec<u8>, Vec<u8>) {
    let (mut observation, mut mask) = (Vec::new(), Vec::new());
    for game in games {
        let board = game.board().unwrap();
        for &mark in &board {
            observation.extend(
                [game.turn(), game.turn().opponent()].map(|side| u8::from(mark == Some(side))),
            );
        }
        // With gravity, a column is legal while its cell in the top row is free.
        let actions = 0..game.rules().actions().unwrap();
        mask.extend(actions.map(|action| u8::from(board[action].is_none())));
    }
    (observation, mask)
}

impl Twins {
    fn new(size: usize, rules: Rules, seed: u64) -> Self {
        Self {
            batch: Batch::new(size, rules, seed).unwrap(),
            games: vec![Game::with_rules(rules); size],
        }
    }

    fn step(&mut self, actions: &[u32]) {
        let Self { batch, games } = self;
        batch.step(actions).unwrap();
        for (index, (game, &action)) in games.iter_mut().zip(actions).enumerate() {
            let (mover, status) = (game.turn(), play(game, action as usize).unwrap());
            assert_eq!(batch.won()[index], status == Status::Won(mover), "{game:?}");
            assert_eq!(batch.lost()[index], status == Status::Won(mover.opponent()));
            assert_eq!(batch.done()[index], status.is_over());
        }
    }

    /// Also restarts the single games that have ended.
    fn compare(&mut self) {
        let (last, mut mask) = plain(&self.games);
        let mut observation = vec![9; last.len()];
        self.batch.observe_final(&mut observation).unwrap();
        assert_eq!(observation, last);
        self.games.iter_mut().filter(|game| game.status().is_over()).for_each(Game::reset);
        mask.fill(9);
        self.batch.observe(&mut observation, &mut mask).unwrap();
        assert_eq!((observation, mask), plain(&self.games));
        assert!(self.batch.turns().eq(self.games.iter().map(Game::turn)));
    }
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let size = prop_oneof![
        (1..=4usize, 1..=5usize),
        (1..=12usize, 1..=12usize),
        (1..=2usize, 60..=70usize)
    ];
    let variants = [&[Variant::Plain], Variant::ALL].concat();
    (size, 1..=6usize, prop::sample::select(variants)).prop_map(|((rows, cols), k, variant)| {
        match variant {
            Variant::Renju => Rules::with_variant(rows.max(6), cols, 5, variant).unwrap(),
            _ => Rules::with_variant(rows, cols, k.min(rows.max(cols)), variant).unwrap(),
        }
    })
}

proptest! {
    #![proptest_config(support::seeded(300))]

    #[test]
    fn random_play_with_refusals_resets_and_resumes(rules in any_rules(), size in 1..20usize, seed: u64) {
        let (mut twins, mut rng) = (Twins::new(size, rules, seed), Rng::with_seed(!seed));
        let cells = rules.actions().unwrap();
        let mut actions = vec![0; size];
        for _ in 0..100 {
            twins.batch.sample(&mut actions).unwrap();
            let (index, action) = (rng.usize(..size), rng.usize(..cells + 40));
            if let Err(cause) = play(&mut twins.games[index].clone(), action) {
                let mut faulty = actions.clone();
                faulty[index..].fill(action as u32);
                let Err(BatchError::Action(refusal)) = twins.batch.step(&faulty) else { panic!() };
                assert_eq!((refusal.index, refusal.cause), (index, cause));
            }
            twins.step(&actions);
            match rng.u8(..60) {
                0 => {
                    twins.batch.reset();
                    twins.games.iter_mut().for_each(Game::reset);
                    assert!(!twins.batch.done().contains(&true) && !twins.batch.won().contains(&true));
                }
                1..5 => {
                    let resumed = Batch::resume_with_lost(size, rules, &plain(&twins.games).0, twins.batch.lost(), twins.batch.random_state()).unwrap();
                    assert_eq!((resumed.won(), resumed.done()), (twins.batch.won(), twins.batch.done()));
                    twins.batch = resumed;
                }
                _ => {}
            }
            twins.compare();
        }
    }
}

/// Random play never makes a long line. X takes `k` evenly spaced actions, which are a line
/// unless they wrap round an edge, and O fills in from wherever it can.
#[test]
fn long_lines_and_lines_that_wrap() {
    let mut rng = Rng::with_seed(1);
    let boards = [
        (32, 32, 32),
        (31, 33, 20),
        (16, 63, 63),
        (64, 16, 64),
        (16, 64, 16),
        (3, 341, 130),
        (1024, 1, 400),
        (4, 4, 4),
    ];
    for (rows, cols, k) in boards {
        let (mut twins, mut wins) = (Twins::new(1, Rules::new(rows, cols, k).unwrap(), 0), 0);
        for stride in [1, cols, cols + 1, (cols - 1).max(1)] {
            let starts = (rows * cols).saturating_sub((k - 1) * stride);
            for start in
                (0..starts).filter(|start| start % cols < 2 || start + 2 >= starts).take(70)
            {
                let mut ours: Vec<_> = (0..k).map(|i| start + i * stride).collect();
                let mut theirs: Vec<_> =
                    (0..rows * cols).filter(|cell| !ours.contains(cell)).collect();
                rng.shuffle(&mut ours);
                rng.shuffle(&mut theirs);
                for cell in ours.into_iter().zip(theirs).flat_map(|(x, o)| [x, o]) {
                    twins.step(&[cell as u32]);
                    if twins.batch.done()[0] {
                        wins += 1;
                        break;
                    }
                }
                twins.batch.reset();
                twins.games[0].reset();
            }
        }
        assert!(wins > 0, "{rows}x{cols}");
    }
}

#[test]
fn wrong_lengths_and_limits() {
    let rules = |n| Rules::new(n, n, 1).unwrap();
    let (mut batch, game) = (Batch::new(2, rules(1), 0).unwrap(), Game::new(1).unwrap());
    let refusals = [
        batch.step(&[0]),
        batch.sample(&mut [0; 3]),
        batch.observe(&mut [0; 3], &mut [0; 2]),
        batch.observe(&mut [0; 4], &mut []),
        batch.observe_final(&mut [0; 5]),
        game.observe(&mut [0], &mut [0]),
        game.observe(&mut [0; 2], &mut [0; 2]),
        Batch::resume(2, rules(1), &[0; 2], 0).map(drop),
    ];
    assert!(refusals.iter().all(|refusal| matches!(refusal, Err(BatchError::Length { .. }))));
    assert_eq!(Batch::cell_count(MAX_BATCH_GAMES, rules(8)), Ok(1 << 26));
    assert_eq!(Batch::cell_count(0, rules(3)), Err(BatchError::Empty));
    for (size, n) in [(MAX_BATCH_GAMES + 1, 1), (65_537, 32), (usize::MAX, 32)] {
        assert_eq!(Batch::cell_count(size, rules(n)), Err(LimitError::Batch.into()));
    }
}

#[test]
fn positions_that_no_batch_gives_do_not_resume() {
    let rules = Rules::new(1, 4, 2).unwrap();
    for position in [
        [1, 1, 0, 0, 0, 0, 0, 0],
        [0, 2, 0, 0, 0, 0, 0, 0],
        [1, 0, 0, 0, 0, 0, 0, 0],
        [0, 1, 0, 0, 0, 1, 0, 0],
        [0, 1, 1, 0, 1, 0, 0, 1],
    ] {
        let refusal = Batch::resume(2, rules, [[0; 8], position].as_flattened(), 0);
        assert!(matches!(refusal, Err(BatchError::Damaged { index: 1, .. })), "{position:?}");
    }
}

#[test]
fn a_variant_has_more_ways_to_be_damaged() {
    let gravity = Rules::with_variant(2, 1, 2, Variant::Gravity).unwrap();
    assert!(Batch::resume(1, gravity, &[0, 0, 0, 1], 0).is_ok());
    assert!(matches!(Batch::resume(1, gravity, &[0, 1, 0, 0], 0), Err(BatchError::Damaged { .. })));
    let empty = [0; 450];
    assert!(matches!(Batch::resume(1, Rules::RENJU, &empty, 0), Err(BatchError::Length { .. })));
    let refusal = Batch::resume_with_lost(1, Rules::RENJU, &empty, &[true], 0);
    assert!(matches!(refusal, Err(BatchError::Damaged { .. })));
}

#[test]
fn start_positions_come_back_and_a_refusal_changes_nothing() {
    let game = |board: &str| board.parse::<Game>().unwrap();
    let start = [game("X../.O./..X"), game(".../.../...")];
    let mut batch = Batch::new(2, start[0].rules(), 0).unwrap();
    batch.reset_to(&start).unwrap();
    let mut refusal = |second: Game| batch.reset_to(&[game("X../.../..."), second]).unwrap_err();
    assert!(matches!(refusal(game("X./..")), BatchError::OtherRules { index: 1, .. }));
    assert!(matches!(refusal(game("XXX/OO./...")), BatchError::GameOver { index: 1, .. }));
    let o_begins = Game::with_first(start[0].rules(), Player::O);
    assert!(matches!(refusal(o_begins), BatchError::OutOfTurn { index: 1, .. }));
    assert!(matches!(batch.reset_to(&start[1..]), Err(BatchError::Length { .. })));
    assert!(matches!(batch.set_game(2, &start[0]), Err(BatchError::Index { index: 2, .. })));
    assert!(matches!(batch.game(2), Err(BatchError::Index { index: 2, .. })));
    assert_eq!([0, 1].map(|index| batch.game(index).unwrap()), start);
}

#[test]
fn a_tree_search_goes_on_after_a_refused_answer() {
    let batch = Batch::new(2, Rules::CONNECT_FOUR, 0).unwrap();
    let mut plain = batch.search(TreeOptions::new(8), 1).unwrap();
    let (mut disturbed, mut bad) = (plain.clone(), [0.0; 14]);
    bad[7] = f32::NAN;
    for answer in 0..=8 {
        let mut refusal = |logits, values| disturbed.advance(logits, values).unwrap_err();
        assert!(matches!(refusal(&[0.0; 7], &[0.0; 2]), TreeError::Length { logits: 14, .. }));
        assert!(matches!(refusal(&bad, &[0.0; 2]), TreeError::Logits { index: 1, .. }));
        assert!(matches!(refusal(&[0.0; 14], &bad[6..8]), TreeError::Value { index: 1, .. }));
        let found = plain.advance(&[0.0; 14], &[0.5; 2]).unwrap();
        assert_eq!(disturbed.advance(&[0.0; 14], &[0.5; 2]).unwrap(), found);
        assert_eq!(found.map(|found| found.visits.iter().sum()), (answer == 8).then_some(16u32));
    }
    let refusal = batch.search(TreeOptions::new(usize::MAX), 0);
    assert!(matches!(refusal, Err(TreeError::Limit(LimitError::Tree { .. }))));
}
