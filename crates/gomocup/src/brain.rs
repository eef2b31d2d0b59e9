//! The commands. A cell is written `x,y`: column first, from 0.

use std::mem::{replace, take};
use std::thread::available_parallelism;

use ttt_core::{Cell, Game, MAX_SEARCH_CELLS, Move, Player, Rules};

use crate::Result;
use crate::position::Position;
use crate::thinker::Thinker;

/// The largest `hash_size` that an analysis board should offer, as a power of two: 16 GB.
const MAX_HASH_SIZE: u32 = 24;

/// What `DONE` is to do with the stones before it.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Play,
    SetUp,
    Swap2,
}

/// The board that is being sent, up to its `DONE`.
#[derive(Default, PartialEq)]
enum Incoming {
    #[default]
    Nothing,
    Stones(Purpose, Vec<Move>),
    /// A line of the board was rejected, or it belongs to a database command. The manager expects
    /// at most one reply, so the remaining lines get none.
    Discarded,
}

#[derive(Default)]
pub struct Brain {
    thinker: Thinker,
    /// The rows and the columns.
    size: Option<(usize, usize)>,
    position: Position,
    incoming: Incoming,
}

impl Brain {
    /// Handles one line, which must be in upper case, and returns the reply if one is due. An error
    /// leaves the game as it was.
    pub fn answer(&mut self, line: &str) -> Result<Option<String>> {
        match split_word(line) {
            ("" | "STOP" | "YXSTOP", "") => {}
            ("INFO", rest) => self.thinker.settings.set(split_word(rest)),
            ("YXHASHCLEAR", "") => self.thinker.forget(),
            ("BOARD", "") => self.incoming = Incoming::Stones(Purpose::Play, Vec::new()),
            ("YXBOARD", "") => self.incoming = Incoming::Stones(Purpose::SetUp, Vec::new()),
            ("SWAP2BOARD", "") => self.incoming = Incoming::Stones(Purpose::Swap2, Vec::new()),
            ("DONE", "") => return self.finish_board(),
            ("ABOUT", "") => {
                return Ok(Some(format!(r#"name="ttt", version="{}""#, env!("CARGO_PKG_VERSION"))));
            }
            // Yixin-Board queries the database after every move, and needs no reply.
            (command, _) if command.starts_with("YX") && command.contains("DATABASE") => {
                self.incoming = Incoming::Discarded;
                if !command.starts_with("YXQUERY") {
                    return Ok(Some("UNKNOWN this engine has no database".into()));
                }
            }
            (command, rest) => match self.obey(command, rest) {
                Some(reply) => {
                    let reply = reply?;
                    // A manager that has gone on to another command will not finish its board.
                    self.incoming = Incoming::Nothing;
                    return Ok(Some(reply));
                }
                None if self.incoming != Incoming::Nothing => self.add_stone(line)?,
                None => return Ok(Some("UNKNOWN this engine has no such command".into())),
            },
        }
        Ok(None)
    }

    /// The reply to a command that always has one, if this is one.
    fn obey(&mut self, command: &str, rest: &str) -> Option<Result<String>> {
        Some(match (command, rest) {
            ("START", _) => match split_word(rest) {
                (n, "") => numbers(n).and_then(|[n]| self.start((n, n))),
                // Yixin-Board sends its width and its height, but writes a cell row first.
                (y, x) => numbers(&format!("{y},{x}")).and_then(|size| self.start(size.into())),
            },
            ("RECTSTART", _) => numbers(rest).and_then(|[x, y]| self.start((y, x))),
            ("RESTART", "") => self.size().and_then(|size| self.start(size)),
            ("BEGIN", "") => self.play(self.position.for_side(Player::X), None),
            ("TURN", _) => cell(rest)
                .and_then(|cell| self.play(self.position.for_side(Player::O).play(cell), None)),
            ("TAKEBACK", _) => {
                cell(rest).and_then(|cell| self.position.take_back(cell)).map(|()| "OK".into())
            }
            ("YXNBEST", _) => {
                numbers(rest).and_then(|[n]| self.play(self.position.clone(), Some(n)))
            }
            ("YXSHOWFORBID", "") => self.game(&self.position).and_then(|game| forbidden(&game)),
            ("YXSHOWINFO", "") => {
                self.thinker.settings.is_analysis_board = true;
                let cores = available_parallelism().map_or(1, usize::from);
                Ok(format!(
                    "MESSAGE INFO MAX_THREAD_NUM {cores}\nMESSAGE INFO MAX_HASH_SIZE {MAX_HASH_SIZE}"
                ))
            }
            _ => return None,
        })
    }

    fn size(&self) -> Result<(usize, usize)> {
        Ok(self.size.ok_or("START must come first")?)
    }

    fn rules(&self) -> Result<Rules> {
        let (rows, cols) = self.size()?;
        Ok(Rules::with_variant(rows, cols, 5, self.thinker.settings.variant()?)?)
    }

    fn game(&self, position: &Position) -> Result<Game> {
        position.game(self.rules()?)
    }

    fn start(&mut self, size @ (rows, cols): (usize, usize)) -> Result<String> {
        if rows.max(cols) < 5 || !(1..=MAX_SEARCH_CELLS).contains(&rows.saturating_mul(cols)) {
            return Err(format!(
                "a board needs a side of 5 or more, and at most {MAX_SEARCH_CELLS} cells"
            )
            .into());
        }
        (self.size, self.position) = (Some(size), Position::default());
        self.thinker.settings.restart_clock();
        // An analysis board starts anew before each position, and says when to forget.
        if !self.thinker.settings.is_analysis_board {
            self.thinker.forget();
        }
        Ok("OK".into())
    }

    fn add_stone(&mut self, line: &str) -> Result<()> {
        let Incoming::Stones(purpose, mut stones) =
            replace(&mut self.incoming, Incoming::Discarded)
        else {
            return Ok(());
        };
        let [col, row, owner] = match numbers(line) {
            Ok([col, row]) if purpose == Purpose::Swap2 => [col, row, 2 - stones.len() % 2],
            _ => numbers(line)?,
        };
        let player =
            Player::try_from(owner as i64).map_err(|_| "a stone's field must be 1 or 2")?;
        if stones.len() == MAX_SEARCH_CELLS {
            return Err("there are more stones than cells".into());
        }
        stones.push(Move { row, col, player });
        self.incoming = Incoming::Stones(purpose, stones);
        Ok(())
    }

    fn finish_board(&mut self) -> Result<Option<String>> {
        match take(&mut self.incoming) {
            Incoming::Nothing => Err("DONE must follow BOARD".into()),
            Incoming::Discarded => Ok(None),
            Incoming::Stones(Purpose::Play, stones) => {
                self.play(Position { stones, turn: Player::X }, None).map(Some)
            }
            Incoming::Stones(Purpose::SetUp, stones) => {
                let position = Position::after(stones);
                self.game(&position)?;
                self.position = position;
                Ok(None)
            }
            Incoming::Stones(Purpose::Swap2, stones) if stones.is_empty() => self.open().map(Some),
            Incoming::Stones(Purpose::Swap2, stones) => self.choose_side(stones).map(Some),
        }
    }

    /// Chooses a move in this position, and keeps the position with the move added.
    fn play(&mut self, position: Position, multipv: Option<usize>) -> Result<String> {
        let cell = self.thinker.think(&self.game(&position)?, multipv)?.cell;
        self.position = position.play(cell);
        Ok(name(cell))
    }

    fn open(&mut self) -> Result<String> {
        let cells = self.thinker.even_opening(self.rules()?)?;
        self.position = cells.into_iter().fold(Position::default(), Position::play);
        Ok(cells.map(name).join(" "))
    }

    /// White is to move. The engine does so, unless it would rather have black.
    fn choose_side(&mut self, stones: Vec<Move>) -> Result<String> {
        let position = Position { stones, turn: Player::X };
        let position = match (position.count(Player::X), position.count(Player::O)) {
            (1, 2) | (2, 3) => position,
            (2, 1) | (3, 2) => position.swapped().for_side(Player::X),
            _ => return Err("Swap2 has 0, 3 or 5 stones, and one more black than white".into()),
        };
        let report = self.thinker.think(&self.game(&position)?, None)?;
        let reply;
        (self.position, reply) = match report.score < 0.0 {
            true => (position.swapped(), "SWAP".into()),
            false => (position.play(report.cell), name(report.cell)),
        };
        Ok(reply)
    }
}

fn forbidden(game: &Game) -> Result<String> {
    let mut reply = String::from("FORBID ");
    for Cell { row, col } in game.forbidden_moves().filter(|_| game.turn() == game.first()) {
        if row.max(col) > 99 {
            return Err(format!("{col},{row} is forbidden, but does not fit in two digits").into());
        }
        reply += &format!("{col:02}{row:02}");
    }
    Ok(reply + ".")
}

fn name(Cell { row, col }: Cell) -> String {
    format!("{col},{row}")
}

fn cell(text: &str) -> Result<Cell> {
    numbers(text).map(|[col, row]| Cell { row, col })
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

fn numbers<const N: usize>(text: &str) -> Result<[usize; N]> {
    let numbers: Option<Vec<_>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    let wanted = ["a number", "two numbers and a comma", "x,y,field or DONE"][N - 1];
    Ok(numbers.and_then(|numbers| numbers.try_into().ok()).ok_or(format!("expected {wanted}"))?)
}
