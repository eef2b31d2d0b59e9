//! `TreeSearch`: one tree for each game, all grown in step, so that a network sees whole batches.

use alloc::vec::Vec;
use core::fmt;
use core::hint::select_unpredictable;

use fastrand::Rng;

use super::nodes::{Choice, Id, Node, ROOT, Tree};
use super::options::{TreeError, TreeOptions};
use super::softmax::{ABSENT, NEVER, max, softmax};
use super::{gumbel, puct};
use crate::memory::{self, zeros};
use crate::position::{Layout, Outcome, Place, Position, Word};
use crate::random::generator;
use crate::rules::{LimitError, MAX_TREE_BYTES, Player};

/// A search under way, from [`Batch::search`](crate::Batch::search).
///
/// It shows one position for each game: first the roots, and then a leaf for each simulation.
/// [`advance`](Self::advance) takes the network's answer for them.
///
/// ```
/// use ttt_core::{Batch, Rules, TreeOptions};
///
/// let mut batch = Batch::new(1, Rules::new(3, 3, 3)?, 0)?;
/// batch.reset_to(&["XX./OO./...".parse()?])?;
/// let network = |_observation: &[u8], _action_mask: &[u8]| ([0.0; 9], [0.0]);
///
/// let mut search = batch.search(TreeOptions::new(64), 0)?;
/// let found = loop {
///     let (logits, values) = network(search.observation(), search.action_mask());
///     if let Some(found) = search.advance(&logits, &values)? {
///         break found;
///     }
/// };
/// assert_eq!((found.action[0], found.q[2]), (2, 1.0));
/// batch.step(&found.action)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct TreeSearch {
    options: TreeOptions,
    games: Vec<GameSearch>,
    /// How many answers the network has given.
    answers: usize,
    observation: Vec<u8>,
    action_mask: Vec<u8>,
    /// The place of each cell.
    places: Vec<Place>,
    /// Working memory: a position, and a row of numbers.
    position: Position,
    row: Vec<f32>,
    rng: Rng,
}

/// What a [`TreeSearch`] has found, game after game. Values are for the side to move at the root.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TreeResults {
    /// For each game, the action to play.
    pub action: Vec<u32>,
    /// For each action of each game, the probability to train the network towards.
    pub policy: Vec<f32>,
    /// For each action of each game, the simulations that began with it.
    pub visits: Vec<u32>,
    /// For each action of each game, the mean value of those simulations, or 0 if there are none.
    pub q: Vec<f32>,
    /// For each game, the mean of the network's value of the root and those of all simulations.
    pub value: Vec<f32>,
}

/// One game's part of the search.
#[derive(Clone)]
struct GameSearch {
    tree: Tree,
    /// The node that waits for the network, unless the last simulation has ended in a finished game.
    leaf: Option<Id>,
    /// The root position, as the network sees it and as bits.
    planes: Vec<[u8; 2]>,
    words: Vec<Word>,
    turn: Player,
    free_cells: usize,
    /// In a Gumbel search, each root action's noisy logit, and how many actions take part.
    keys: Vec<f32>,
    considered: usize,
}

impl TreeSearch {
    /// `observe` writes the observation and the mask of `size` unfinished games that X began.
    pub(crate) fn new(
        size: usize,
        layout: Layout,
        options: TreeOptions,
        seed: u64,
        observe: impl FnOnce(&mut [u8], &mut [u8]),
    ) -> Result<Self, TreeError> {
        options.check()?;
        let tree = Tree::new(layout.rules.actions()?);
        let most_nodes = MAX_TREE_BYTES / (size as u64 * tree.bytes_per_node() as u64);
        if options.simulations as u64 >= most_nodes {
            return Err(LimitError::Tree { simulations: most_nodes - 1 }.into());
        }
        let places = memory::collect(layout.rules.cells()?.map(|cell| layout.place(cell)))?;
        let (mut observation, mut action_mask) =
            (zeros(2 * size * places.len())?, zeros(size * tree.actions)?);
        observe(&mut observation, &mut action_mask);

        let mut games = memory::with_capacity(size)?;
        for planes in observation.as_chunks::<2>().0.chunks_exact(places.len()) {
            let marks = || planes.iter().zip(&places).filter(|(planes, _)| **planes != [0, 0]);
            let moves = marks().count();
            let turn = if moves % 2 == 0 { Player::X } else { Player::O };
            let mut root = Position::new(layout, Player::X)?;
            for (&[is_own, _], &place) in marks() {
                root.make(place, if is_own == 1 { turn } else { turn.opponent() });
            }
            let mut tree = tree.clone();
            tree.reserve(options.simulations + 1)?;
            games.push(GameSearch {
                leaf: Some(tree.push(Node::default())),
                planes: memory::copy(planes)?,
                words: root.words,
                turn,
                free_cells: places.len() - moves,
                keys: zeros(if options.gumbel > 0 { tree.actions } else { 0 })?,
                considered: 0,
                tree,
            });
        }
        let (position, row) = (Position::new(layout, Player::X)?, zeros(tree.row_len())?);
        let rng = generator(seed);
        Ok(Self {
            options,
            games,
            answers: 0,
            observation,
            action_mask,
            places,
            position,
            row,
            rng,
        })
    }

    /// The positions to evaluate, as [`Batch::observe`](crate::Batch::observe) writes them. None is
    /// finished: where a simulation has reached the end of its game, the root stands in.
    pub fn observation(&self) -> &[u8] {
        &self.observation
    }

    /// Their legal actions.
    pub fn action_mask(&self) -> &[u8] {
        &self.action_mask
    }

    /// Takes a logit for each action of each position, and each position's value for its side to
    /// move, which is clipped to lie from -1 to 1. A refused answer changes nothing.
    ///
    /// After `simulations + 1` answers it returns the results, and until then it finds new leaves.
    pub fn advance(
        &mut self,
        logits: &[f32],
        values: &[f32],
    ) -> Result<Option<TreeResults>, TreeError> {
        self.check(logits, values)?;
        let left = self.options.simulations.saturating_sub(self.answers);
        self.games.iter_mut().try_for_each(|game| game.tree.reserve(left))?;
        for (index, (logits, value)) in logits.chunks(self.actions()).zip(values).enumerate() {
            self.expand(index, logits, value.clamp(-1.0, 1.0));
            if self.answers == 0 {
                self.add_noise(index);
            }
            if left > 0 {
                self.simulate(index);
            }
        }
        self.answers += 1;
        Ok((left == 0).then(|| self.results()).transpose()?)
    }

    fn actions(&self) -> usize {
        self.games[0].tree.actions
    }

    fn check(&self, logits: &[f32], values: &[f32]) -> Result<(), TreeError> {
        if (logits.len(), values.len()) != (self.action_mask.len(), self.games.len()) {
            return Err(TreeError::Length {
                logits: self.action_mask.len(),
                values: self.games.len(),
            });
        }
        if let Some(place) = first_bad(logits, |logit| logit.is_nan() || logit == f32::INFINITY) {
            return Err(TreeError::Logits { index: place / self.actions() });
        }
        first_bad(values, |value| !value.is_finite())
            .map_or(Ok(()), |index| Err(TreeError::Value { index }))
    }

    /// Gives the waiting leaf its priors and its value.
    fn expand(&mut self, index: usize, logits: &[f32], value: f32) {
        let GameSearch { tree, leaf, .. } = &mut self.games[index];
        let Some(leaf) = leaf.take() else { return };
        let mask = &self.action_mask[index * tree.actions..];
        tree.edit_priors(leaf, |row| {
            for ((entry, &logit), &is_legal) in row.iter_mut().zip(logits).zip(mask) {
                *entry = select_unpredictable(is_legal == 1, max(logit, NEVER), ABSENT);
            }
            softmax(row);
        });
        self.back_up(index, leaf, value);
    }

    fn back_up(&mut self, index: usize, leaf: Id, value: f32) {
        let Self { options, games, row, .. } = self;
        games[index].tree.back_up(leaf, value, |tree, id| match options.gumbel {
            0 => puct::select(tree, id, options.c_puct),
            _ => gumbel::select(tree, id, row),
        });
    }

    fn add_noise(&mut self, index: usize) {
        let Self { options, games, row, rng, .. } = self;
        let GameSearch { tree, keys, considered, .. } = &mut games[index];
        if options.gumbel > 0 {
            gumbel::draw(tree.untried_priors(ROOT), keys, options.noise(), rng);
            *considered = keys.iter().filter(|&&key| key != ABSENT).count().min(options.gumbel);
        } else if options.noise() > 0.0 {
            tree.edit_priors(ROOT, |priors| {
                puct::add_noise(priors, row, options.noise(), options.alpha, rng);
            });
        }
    }

    /// Walks down from the root to a move that is new or ends the game. A result is backed up at
    /// once, and any other position becomes the leaf that waits for the network.
    fn simulate(&mut self, index: usize) {
        let Self { options, games, position, places, .. } = self;
        let game @ &mut GameSearch { turn, free_cells, considered, .. } = &mut games[index];
        let (tree, layout) = (&mut game.tree, position.layout);
        position.words.copy_from_slice(&game.words);
        let (mut id, mut mover, mut depth) = (ROOT, turn, 1);
        let mut choice = match options.gumbel {
            0 => puct::select(tree, ROOT, options.c_puct),
            _ => gumbel::select_at_root(tree, &game.keys, considered, options.simulations),
        };
        let result = loop {
            match choice {
                Choice::Child(child) => id = child,
                Choice::End => break Some(tree.node(id).value),
                Choice::Untried(action) => {
                    let action = action as usize;
                    let is_column = layout.rules.has_gravity();
                    let cell = if is_column {
                        layout.rules.index(position.landing(action))
                    } else {
                        action
                    };
                    id = tree.add_child(id, action, cell);
                    break match position.play(places[cell], mover) {
                        Outcome::Win => Some(-1.0),
                        Outcome::Foul(_) => Some(1.0),
                        Outcome::GoesOn => (depth == free_cells).then_some(0.0),
                    };
                }
            }
            let node = tree.node(id);
            position.make(places[usize::from(node.cell)], mover);
            (choice, mover, depth) = (node.next, mover.opponent(), depth + 1);
        };
        match result {
            Some(value) => self.back_up(index, id, value),
            None => game.leaf = Some(id),
        }
        self.write_observation(index, result.is_none() && depth % 2 == 1);
    }

    /// Writes the observation and the mask of the waiting leaf, or else of the root. `swaps_sides`
    /// says that the leaf's side to move is not the root's, so the two planes change places.
    fn write_observation(&mut self, index: usize, swaps_sides: bool) {
        let GameSearch { tree, leaf, planes, .. } = &self.games[index];
        let shown = &mut self.observation.as_chunks_mut().0[index * planes.len()..][..planes.len()];
        for (shown, &planes) in shown.iter_mut().zip(planes) {
            *shown =
                u16::from_ne_bytes(planes).rotate_left(8 * u32::from(swaps_sides)).to_ne_bytes();
        }
        for (back, cell) in tree.path(leaf.unwrap_or(ROOT)).enumerate() {
            shown[cell][1 - back % 2] = 1;
        }
        // Under gravity the mask covers only the top row, where a mark fills its column.
        let mask = &mut self.action_mask[index * tree.actions..][..tree.actions];
        for (is_legal, cell) in mask.iter_mut().zip(shown) {
            *is_legal = u8::from(*cell == [0, 0]);
        }
    }

    fn results(&mut self) -> Result<TreeResults, LimitError> {
        let (size, len, actions) = (self.games.len(), self.action_mask.len(), self.actions());
        let (action, value) = (zeros(size)?, zeros(size)?);
        let mut found =
            TreeResults { action, policy: zeros(len)?, visits: zeros(len)?, q: zeros(len)?, value };
        for (index, GameSearch { tree, keys, .. }) in self.games.iter().enumerate() {
            found.action[index] = match self.options.gumbel {
                0 => puct::conclude(tree, &mut self.row),
                _ => gumbel::conclude(tree, keys, &mut self.row),
            } as u32;
            found.policy[index * actions..][..actions].copy_from_slice(&self.row[..actions]);
            for (_, child) in tree.children(ROOT) {
                let place = index * actions + tree.action(child);
                (found.visits[place], found.q[place]) = (child.visits, child.q);
            }
            // A node's `q` is for the side that has moved. Subtracting, unlike negating, gives no
            // -0.
            found.value[index] = 0.0 - tree.node(ROOT).q;
        }
        Ok(found)
    }
}

/// The index of the first bad number. Usually there is none, and a pass with no early exit shows
/// that far more quickly, so one comes first.
fn first_bad(numbers: &[f32], is_bad: impl Fn(f32) -> bool) -> Option<usize> {
    numbers.iter().fold(false, |any, &number| any | is_bad(number)).then_some(())?;
    numbers.iter().position(|&number| is_bad(number))
}

impl fmt::Debug for TreeSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TreeSearch").field("options", &self.options).finish_non_exhaustive()
    }
}
