//! Making and freeing games.

use std::ffi::c_int;
use std::mem::MaybeUninit;

use ttt_core::{Game, Player, Rules, Variant};

use crate::convert::size;
use crate::error::{Error, Result, TTT_ERR_FLAGS, guard, non_null};

/// A game. Free each one with ttt_free.
#[expect(non_camel_case_types, reason = "C's name")]
pub struct ttt_game(pub(crate) Game);

/// A flag: O is to move on the empty board.
pub const TTT_O_FIRST: u32 = 1;
/// A variant's flag: only exactly k marks in a line win. Gomoku is 15, 15, 5 with this.
pub const TTT_EXACT: u32 = 4;
/// A variant's flag: renju, where k is 5 and the side that begins is black. Black wins only with
/// exactly five, and otherwise loses by an overline, two fours or two threes. Up to 1,024 cells.
pub const TTT_RENJU: u32 = 8;
/// A variant's flag: a mark rests on the last row or on another. Connect Four is 6, 7, 4 with this.
pub const TTT_GRAVITY: u32 = 16;

pub(crate) const VARIANTS: [(u32, Variant); Variant::ALL.len()] = [
    (0, Variant::Plain),
    (TTT_EXACT, Variant::Exact),
    (TTT_RENJU, Variant::Renju),
    (TTT_GRAVITY, Variant::Gravity),
];

/// Makes an n x n game in which a whole line wins. Returns NULL unless n is from 1 to 1,000,000.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_new(n: c_int) -> Option<Box<ttt_game>> {
    let mut game = None;
    guard(|| {
        game = Some(Box::new(ttt_game(Game::new(size(n))?)));
        Ok(0)
    });
    game
}

/// Makes a game in which k or more marks in a line win, unless a variant says otherwise. Returns 0.
///
/// `flags` may hold TTT_O_FIRST, and one of TTT_EXACT, TTT_RENJU and TTT_GRAVITY.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_new_with(
    rows: c_int,
    cols: c_int,
    k: c_int,
    flags: u32,
    out: Option<&mut MaybeUninit<Box<ttt_game>>>,
) -> c_int {
    hand_over(out, || {
        let (variant, flags) = split_variant(flags);
        let rules = Rules::with_variant(size(rows), size(cols), size(k), variant)?;
        Ok(Game::with_first(rules, first(flags)?))
    })
}

/// Makes an independent game with the same history. Returns 0.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_copy(
    game: Option<&ttt_game>,
    out: Option<&mut MaybeUninit<Box<ttt_game>>>,
) -> c_int {
    hand_over(out, || Ok(non_null(game)?.0.try_clone()?))
}

/// Frees a game. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_free(game: Option<Box<ttt_game>>) {
    drop(game);
}

/// Splits the flags into the variant that they name and the remaining flags.
pub(crate) fn split_variant(flags: u32) -> (Variant, u32) {
    // If two variants are named, one flag remains, and the caller refuses it as unknown.
    let (flag, variant) =
        VARIANTS.into_iter().rfind(|&(flag, _)| flags & flag == flag).unwrap_or_default();
    (variant, flags & !flag)
}

pub(crate) fn first(flags: u32) -> Result<Player> {
    match flags {
        0 => Ok(Player::X),
        TTT_O_FIRST => Ok(Player::O),
        _ => Err(Error(TTT_ERR_FLAGS)),
    }
}

/// Makes a game and writes it to `out`. The C caller then owns it.
pub(crate) fn hand_over(
    out: Option<&mut MaybeUninit<Box<ttt_game>>>,
    make: impl FnOnce() -> Result<Game>,
) -> c_int {
    guard(|| {
        non_null(out)?.write(Box::new(ttt_game(make()?)));
        Ok(0)
    })
}

pub(crate) fn read(game: Option<&ttt_game>, look: impl FnOnce(&Game) -> Result<c_int>) -> c_int {
    guard(|| look(&non_null(game)?.0))
}

#[inline(always)]
pub(crate) fn write(
    game: Option<&mut ttt_game>,
    change: impl FnOnce(&mut Game) -> Result<c_int>,
) -> c_int {
    guard(|| change(&mut non_null(game)?.0))
}
