//! Writes the opening book of Connect Four. `make book` runs it.
//!
//! Each entry goes into a log as soon as it is found, so a run that was stopped goes on from there.
//! Scores are exact, so the book does not depend on the order in which they were found. It has the
//! same bytes on every machine, unless a change to the solver alters which positions look slowest.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::{env, thread};

use ttt_core::{BookAuthor, Game, Rules};

/// The book has every position of up to so many marks.
const COMPLETE: usize = 8;
/// Of the positions with one or two marks more, it has so many of those that look slowest.
const SLOWEST: usize = 80_000;

/// The columns from the middle out, and their mirror images.
const OUTWARD: [usize; 7] = [3, 2, 4, 1, 5, 0, 6];
const MIRRORED: [usize; 7] = [3, 4, 2, 5, 1, 6, 0];

/// The columns that were played.
type Opening = Vec<u8>;
type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

fn main() -> Result<()> {
    let [_, megabytes, log, book] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: book MEGABYTES LOG BOOK".into());
    };
    let (bytes, layers) = (megabytes.parse::<usize>()? << 20, chosen()?);
    // The last layer goes first, since it shortens the searches of the others.
    for layer in layers.iter().rev() {
        solve(layer, bytes, log)?;
    }
    let mut author = BookAuthor::new(1 << 20, entries(log)?)?;
    let mut entries: Vec<_> = layers.iter().flatten().map(|it| author.solve(&game(it))).collect();
    entries.sort_unstable();
    Ok(fs::write(book, entries.as_flattened())?)
}

/// The book's positions, by their number of marks. Those that are alike in the middle columns stand
/// together, since their searches have the most in common.
fn chosen() -> Result<Vec<Vec<Opening>>> {
    let (mut layers, mut all) = (Vec::new(), vec![Opening::new()]);
    for marks in 0..=COMPLETE + 2 {
        let (mut layer, mut next) = (Vec::new(), BTreeMap::new());
        for opening in all {
            let (mut game, mut has_win) = (game(&opening), false);
            let moves: Vec<_> = game.legal_moves()?.collect();
            for cell in moves {
                if game.play_at(cell)?.is_over() {
                    has_win = true;
                } else if marks < COMPLETE + 2 {
                    next.insert(
                        columns(&game, OUTWARD),
                        [&opening, &[cell.col as u8][..]].concat(),
                    );
                }
                game.undo();
            }
            if !has_win && columns(&game, OUTWARD) <= columns(&game, MIRRORED) {
                layer.push(opening);
            }
        }
        layers.push(layer);
        all = next.into_values().collect();
    }
    eprintln!("Looking for the slowest positions");
    let later = layers.split_off(COMPLETE + 1).concat();
    let mut efforts = vec![Ok(0); later.len()];
    thread::scope(|scope| {
        let share = later.len().div_ceil(threads());
        for (openings, efforts) in later.chunks(share).zip(efforts.chunks_mut(share)) {
            let pairs = openings.iter().zip(efforts);
            scope.spawn(|| pairs.for_each(|(it, effort)| *effort = BookAuthor::effort(&game(it))));
        }
    });
    let efforts = efforts.into_iter().collect::<std::result::Result<Vec<_>, _>>()?;
    let mut ranking: Vec<_> = (0..later.len()).collect();
    ranking.sort_by_key(|&index| Reverse(efforts[index]));
    ranking[..SLOWEST].sort_unstable();
    layers.resize(COMPLETE + 3, Vec::new());
    for &index in &ranking[..SLOWEST] {
        layers[later[index].len()].push(later[index].clone());
    }
    Ok(layers)
}

fn game(opening: &Opening) -> Game {
    let mut game = Game::with_rules(Rules::CONNECT_FOUR);
    for &col in opening {
        game.drop_in(col.into()).expect("it has been played before");
    }
    game
}

fn columns(game: &Game, order: [usize; 7]) -> [[u8; 6]; 7] {
    let mark = |row, col| game.get(row, col).ok().flatten().map_or(0, |player| player as u8 + 1);
    order.map(|col| [5, 4, 3, 2, 1, 0].map(|row| mark(row, col)))
}

fn threads() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

fn entries(log: &str) -> Result<&'static [[u8; 4]]> {
    let entries = fs::read(log)?.leak().as_chunks_mut().0;
    entries.sort_unstable();
    Ok(entries)
}

/// Adds to the log those of the positions that it lacks. Each thread starts at a place of its own.
fn solve(layer: &[Opening], bytes: usize, log: &str) -> Result<()> {
    let file = File::options().create(true).append(true).open(log)?;
    let (known, threads, done) = (entries(log)?, threads(), AtomicUsize::new(0));
    // A full disk may have cut the last entry short.
    file.set_len(size_of_val(known) as u64)?;
    let is_taken: Vec<_> = layer.iter().map(|_| AtomicBool::new(false)).collect();
    let work = |thread: usize| -> Result<()> {
        let mut author = BookAuthor::new(bytes / threads, known)?;
        let start = thread * layer.len() / threads;
        for index in (start..layer.len()).chain(0..start) {
            if !is_taken[index].swap(true, Relaxed) {
                let (game, done) = (game(&layer[index]), done.fetch_add(1, Relaxed) + 1);
                if !author.knows(&game) {
                    eprint!("\r{} marks: {done} of {}    ", layer[index].len(), layer.len());
                    (&file).write_all(&author.solve(&game))?;
                }
            }
        }
        Ok(())
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|n| scope.spawn(move || work(n))).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("no search panics"))
    })
}
