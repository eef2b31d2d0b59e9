//! A position as SVG.
//!
//! Only plain shapes and attributes are used, which every renderer draws alike. A style sheet would
//! leak into a notebook. A page may override the colours by class.

mod style;

use alloc::{format, string::String, vec::Vec};

use crate::game::Game;
use crate::memory;
use crate::rules::{BoundsError, Cell, LimitError, Line, MAX_NOTE, MAX_SEARCH_CELLS, Move, Player};
use crate::rules::{Status, column_letters};
use style::{CELL, FORBIDDEN, Piece, Style};

/// The most bytes that one cell's shapes take, without its note.
const CELL_BYTES: usize = 1024;

impl Game {
    /// The board as an SVG file. A [`Drawing`] has the options.
    pub fn to_svg(&self) -> Result<String, DrawingError> {
        Drawing::new(self).to_svg()
    }
}

/// A picture of a game: discs under gravity, stones for gomoku and renju, and otherwise X and O.
///
/// It shows the coordinates, the last move, the winning lines and black's forbidden cells.
///
/// ```
/// use ttt_core::{Cell, Drawing, Game};
///
/// let game = Game::from_record("4453")?;
/// let notes = [(Cell { row: 5, col: 5 }, "<3")];
/// assert!(Drawing::new(&game).numbers(true).notes(&notes).to_svg()?.contains(">&lt;3<"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Drawing<'a> {
    game: &'a Game,
    numbers: bool,
    notes: &'a [(Cell, &'a str)],
    from_bottom: Option<bool>,
    marks_last_move: bool,
}

/// Why a game cannot be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawingError {
    /// A note's cell is off the board.
    #[error(transparent)]
    OutOfBounds(#[from] BoundsError),
    /// The board or a note is too large, or memory has run out.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

impl<'a> Drawing<'a> {
    /// The picture that [`Game::to_svg`] gives.
    pub fn new(game: &'a Game) -> Self {
        Self { game, numbers: false, notes: &[], from_bottom: None, marks_last_move: true }
    }

    /// Whether each mark shows the number of its move, from 1.
    pub fn numbers(self, numbers: bool) -> Self {
        Self { numbers, ..self }
    }

    /// Texts for cells, of up to [`MAX_NOTE`] characters. One takes the place of its cell's number.
    pub fn notes(self, notes: &'a [(Cell, &'a str)]) -> Self {
        Self { notes, ..self }
    }

    /// Whether row 1 is at the bottom. `None` leaves that to the
    /// [rules](crate::Rules::counts_from_bottom).
    pub fn from_bottom(self, from_bottom: impl Into<Option<bool>>) -> Self {
        Self { from_bottom: from_bottom.into(), ..self }
    }

    /// Whether the last move stands out, as it does by default.
    pub fn marks_last_move(self, marks_last_move: bool) -> Self {
        Self { marks_last_move, ..self }
    }

    /// The room on each side of the cells, in cells. A page needs it to lay buttons over them.
    pub fn margin(&self) -> f64 {
        self.edge() as f64 / CELL as f64
    }

    /// `"red"`, `"yellow"`, `"black"` or `"white"`, or `None` where the marks are X and O.
    pub fn colour(&self, player: Player) -> Option<&'static str> {
        self.piece(player).colour
    }

    /// One mark alone, as an SVG file.
    pub fn icon(&self, player: Player) -> String {
        let shape = self.piece(player).shape;
        format!(r#"<svg {NAMESPACE} viewBox="0 0 {CELL} {CELL}" aria-hidden="true">{shape}</svg>"#)
    }

    /// The SVG file, for a board of up to [`MAX_SEARCH_CELLS`] cells.
    pub fn to_svg(&self) -> Result<String, DrawingError> {
        let (game, rules, style, edge) = (self.game, self.game.rules(), self.style(), self.edge());
        let (rows, cols) = (rules.rows(), rules.cols());
        if rules.cell_count() > MAX_SEARCH_CELLS as u64 {
            return Err(LimitError::Drawing { rows, cols }.into());
        }
        // An escaped character takes up to 5 bytes, and the text is copied as its parts are joined.
        let note_bytes = 5 * MAX_NOTE * self.notes.len().min(rows * cols);
        memory::check_available(4 * (CELL_BYTES * rows * cols + note_bytes))?;

        let (width, height) = (CELL * cols + 2 * edge, CELL * rows + 2 * edge);
        let pixels = (420 / rows.max(cols)).clamp(20, 80);
        let Style { name, paper, .. } = style;
        let status = match game.status() {
            Status::InProgress => game.describe(),
            // `describe` would name a row, and count it from the top.
            status => format!("{status}"),
        };
        let forbidden: Vec<_> = game.forbidden_moves().collect();
        let parts = [
            format!(
                r#"<svg {NAMESPACE} viewBox="-{edge} -{edge} {width} {height}" width="{}" height="{}" class="{name}" role="img" aria-label="{rules}: {status}" font-family="sans-serif" text-anchor="middle">"#,
                width * pixels / CELL,
                height * pixels / CELL,
            ),
            format!(
                r#"<rect class="paper" x="-{edge}" y="-{edge}" width="{width}" height="{height}" rx="{}" fill="{paper}"/>"#,
                edge / 2
            ),
            (style.grid)(rules, CELL.div_ceil(pixels)),
            self.coordinates(),
            group("forbidden", forbidden.iter().map(|&cell| at(cell, FORBIDDEN))),
            group("pieces", game.history().map(|mark| self.mark(mark))),
            group("won", game.winning_lines().map(|line| self.winning_line(line))),
            self.labels(&forbidden)?,
            "</svg>".into(),
        ];
        Ok(parts.concat())
    }

    fn style(&self) -> &'static Style {
        Style::of(self.game.rules())
    }

    fn piece(&self, player: Player) -> &'static Piece {
        // X is black, as in SGF, except that renju defines black as the side that began.
        let black = self.game.black().unwrap_or(Player::X);
        &self.style().pieces[usize::from(player != black)]
    }

    /// The margin in the picture's units. It grows as the cells get smaller, to keep its type legible.
    fn edge(&self) -> usize {
        let rules = self.game.rules();
        (10 + CELL * rules.rows().max(rules.cols()) / 22).min(70)
    }

    fn is_highlighted(&self, cell: Cell) -> bool {
        self.marks_last_move && self.game.last_move().is_some_and(|last| last.cell() == cell)
    }

    fn mark(&self, mark: Move) -> String {
        let last = if self.is_highlighted(mark.cell()) { self.style().last } else { "" };
        at(mark.cell(), &[self.piece(mark.player).shape, last].concat())
    }

    fn winning_line(&self, line: Line) -> String {
        let middle = |Cell { row, col }| [col, row].map(|index| CELL * index + CELL / 2);
        let ([x1, y1], [x2, y2]) = (middle(line.start()), middle(line.end()));
        format!(r#"<path d="M{x1} {y1}L{x2} {y2}" {} stroke-linecap="round"/>"#, self.style().won)
    }

    /// Letters and numbers, or with gravity only the numbers by which columns are played.
    fn coordinates(&self) -> String {
        let (rules, edge) = (self.game.rules(), self.edge());
        let from_bottom = self.from_bottom.unwrap_or(rules.counts_from_bottom());
        let (outside, middle) = (-(edge as isize) / 2, |index| (CELL * index + CELL / 2) as isize);
        let columns = (0..rules.cols()).map(|col| {
            let name =
                if rules.has_gravity() { format!("{}", col + 1) } else { column_letters(col) };
            ([middle(col), outside], name)
        });
        let rows = (0..rules.rows())
            .filter(|_| !rules.has_gravity())
            .map(|row| ([outside, middle(row)], format!("{}", rules.row_number(row, from_bottom))));
        let names: Vec<_> = columns.chain(rows).collect();
        let size = edge * 11 / 10 / names.iter().map(|(_, name)| name.len()).fold(2, usize::max);
        let texts: String = names.iter().map(|(place, name)| text(*place, size, name)).collect();
        format!(r#"<g class="coordinates" fill="{}">{texts}</g>"#, self.style().ink)
    }

    /// The numbers and the notes.
    fn labels(&self, forbidden: &[Cell]) -> Result<String, DrawingError> {
        let rules = self.game.rules();
        let mut labels = alloc::vec![String::new(); rules.rows() * rules.cols()];
        for (number, mark) in (1..).zip(self.game.history()).filter(|_| self.numbers) {
            labels[rules.index(mark.cell())] = format!("{number}");
        }
        for &(Cell { row, col }, note) in self.notes {
            if note.chars().nth(MAX_NOTE).is_some() {
                return Err(LimitError::Note.into());
            }
            labels[rules.index(rules.cell(row, col)?)] = note.into();
        }
        let cells = (0..).map(|index| rules.cell_at(index));
        let shown = cells.zip(&labels).filter(|(_, label)| !label.is_empty());
        Ok(group("labels", shown.map(|(cell, it)| self.label(cell, it, forbidden.contains(&cell)))))
    }

    /// A label stands on a patch that hides the lines behind it, or else under a sign that it would
    /// make unreadable.
    fn label(&self, cell: Cell, label: &str, is_forbidden: bool) -> String {
        let style = self.style();
        let patch = match self.game.mark_at(cell) {
            Some(player) => self.piece(player).patch,
            None => (!is_forbidden).then_some(style.free),
        };
        // A letter is about 0.6 of its size wide, so this keeps a short text within its cell.
        let size = (115 / label.chars().count()).max(12);
        let shape = match patch {
            Some([fill, ink]) => {
                let ring = if self.is_highlighted(cell) { style.last_ring } else { "" };
                let text = text([50, 50], size.min(46), label);
                format!(
                    r#"<circle cx="50" cy="50" r="36" fill="{fill}"{ring}/><g fill="{ink}">{text}</g>"#
                )
            }
            None => {
                format!(r#"<g fill="{}">{}</g>"#, style.ink, text([50, 88], size.min(18), label))
            }
        };
        at(cell, &shape)
    }
}

const NAMESPACE: &str = r#"xmlns="http://www.w3.org/2000/svg""#;

fn group(class: &str, shapes: impl Iterator<Item = String>) -> String {
    format!(r#"<g class="{class}">{}</g>"#, shapes.collect::<String>())
}

fn at(Cell { row, col }: Cell, shape: &str) -> String {
    format!(r#"<g transform="translate({} {})">{shape}</g>"#, CELL * col, CELL * row)
}

/// Text that is centred on a point. Renderers differ on `dominant-baseline`, so it is moved down here.
fn text([x, y]: [isize; 2], size: usize, words: &str) -> String {
    let mut escaped = String::new();
    for letter in words.chars() {
        match letter {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            _ if letter.is_whitespace() => escaped.push(' '),
            // XML cannot hold most of these, even escaped.
            _ if letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}') => {
                escaped.push(char::REPLACEMENT_CHARACTER)
            }
            _ => escaped.push(letter),
        }
    }
    let baseline = y + size as isize * 35 / 100;
    format!(r#"<text x="{x}" y="{baseline}" font-size="{size}">{escaped}</text>"#)
}
