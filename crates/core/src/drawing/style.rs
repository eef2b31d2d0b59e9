//! The three looks of a board: X and O on paper, discs in a frame, and stones on wood.

use alloc::{format, string::String};

use crate::rules::Rules;

/// The side of a cell, in the picture's units. The shapes here are drawn for it.
pub const CELL: usize = 100;

/// A no-entry sign, which looks like neither side's stone.
pub const FORBIDDEN: &str = r##"<circle cx="50" cy="50" r="24" fill="#c4261d"/><path d="M35 50h30" stroke="#fff" stroke-width="9"/>"##;

pub struct Style {
    /// The picture's class.
    pub name: &'static str,
    pub paper: &'static str,
    pub ink: &'static str,
    /// Draws the empty board, with lines of the given width.
    pub grid: fn(Rules, usize) -> String,
    pub pieces: [Piece; 2],
    /// The patch on a free cell.
    pub free: Patch,
    /// What is drawn over the last move, and the attributes of its patch if a label hides that.
    pub last: &'static str,
    pub last_ring: &'static str,
    /// The attributes of a winning line.
    pub won: &'static str,
}

pub struct Piece {
    pub colour: Option<&'static str>,
    pub shape: &'static str,
    /// Without one, a label goes under the shape.
    pub patch: Option<Patch>,
}

/// The colour behind a label, and that of its text.
pub type Patch = [&'static str; 2];

impl Style {
    pub fn of(rules: Rules) -> &'static Self {
        if rules.has_gravity() {
            &DISCS
        } else if rules.counts_from_bottom() || rules.properties().has_fouls {
            &STONES
        } else {
            &MARKS
        }
    }
}

const MARKS: Style = Style {
    name: "marks",
    paper: "#fffdf8",
    ink: "#6b6558",
    grid: |rules, width| lines(rules, 0, "#b9b2a2", width, ""),
    pieces: [
        Piece {
            colour: None,
            shape: r##"<path class="x" d="M26 26l48 48m0-48l-48 48" stroke="#1f66d0" stroke-width="11" stroke-linecap="round"/>"##,
            patch: None,
        },
        Piece {
            colour: None,
            shape: r##"<circle class="o" cx="50" cy="50" r="24" fill="none" stroke="#d1490f" stroke-width="11"/>"##,
            patch: None,
        },
    ],
    free: ["none", "#26231d"],
    last: r##"<rect class="last" width="100" height="100" fill="#968a60" fill-opacity=".2"/>"##,
    last_ring: "",
    won: r##"stroke="#f2b705" stroke-width="8""##,
};

const DISCS: Style = Style {
    name: "discs",
    paper: "#1d56c4",
    ink: "#e4edff",
    grid: holes,
    pieces: [
        Piece {
            colour: Some("red"),
            shape: r##"<circle cx="50" cy="50" r="36" fill="#ea3b33" stroke="#c42a24" stroke-width="11"/>"##,
            patch: Some(["#ea3b33", "#fff"]),
        },
        Piece {
            colour: Some("yellow"),
            shape: r##"<circle cx="50" cy="50" r="36" fill="#ffd83b" stroke="#ecb714" stroke-width="11"/>"##,
            patch: Some(["#ffd83b", "#26231d"]),
        },
    ],
    free: ["none", "#26231d"],
    last: r##"<circle class="last" cx="50" cy="50" r="12" fill="#fff"/>"##,
    last_ring: r##" stroke="#fff" stroke-width="6""##,
    won: r##"stroke="#fff" stroke-width="14""##,
};

const STONES: Style = Style {
    name: "stones",
    paper: "#e6bc72",
    ink: "#4d3512",
    grid: |rules, width| lines(rules, CELL / 2, STONES.ink, width, &star_points(rules)),
    pieces: [
        Piece {
            colour: Some("black"),
            shape: r##"<circle cx="50" cy="50" r="45" fill="#1c1c1f" stroke="#55555c" stroke-width="3"/>"##,
            patch: Some(["#1c1c1f", "#fff"]),
        },
        Piece {
            colour: Some("white"),
            shape: r##"<circle cx="50" cy="50" r="45" fill="#fbfaf5" stroke="#8d8574" stroke-width="3"/>"##,
            patch: Some(["#fbfaf5", "#1c1c1f"]),
        },
    ],
    free: ["#e6bc72", "#26231d"],
    last: r##"<circle class="last" cx="50" cy="50" r="12" fill="#e5372c"/>"##,
    last_ring: r##" stroke="#e5372c" stroke-width="6""##,
    won: r##"stroke="#e5372c" stroke-width="16""##,
};

/// Lines between the cells, or with an `inset` of half a cell, through their middles.
fn lines(rules: Rules, inset: usize, colour: &str, width: usize, dots: &str) -> String {
    let [right, bottom] = [rules.cols(), rules.rows()].map(|cells| CELL * cells - inset);
    let across = (inset..=bottom).step_by(CELL).map(|y| format!("M{inset} {y}H{right}"));
    let down = (inset..=right).step_by(CELL).map(|x| format!("M{x} {inset}V{bottom}"));
    let path: String = across.chain(down).collect();
    format!(
        r#"<g class="grid" fill="{colour}"><path d="{path}" stroke="{colour}" stroke-width="{width}" stroke-linecap="square"/>{dots}</g>"#
    )
}

/// The centre and the four dots near the corners, on a board that has a centre and room for them.
fn star_points(rules: Rules) -> String {
    let (rows, cols) = (rules.rows(), rules.cols());
    if rows.min(cols) < 11 || (rows * cols).is_multiple_of(2) {
        return String::new();
    }
    let cells = [(rows / 2, cols / 2), (3, 3), (3, cols - 4), (rows - 4, 3), (rows - 4, cols - 4)];
    cells.map(|(row, col)| dot(row, col, 11)).concat()
}

fn holes(rules: Rules, _: usize) -> String {
    let row = |row| (0..rules.cols()).map(move |col| dot(row, col, 40));
    let holes: String = (0..rules.rows()).flat_map(row).collect();
    format!(r##"<g class="holes" fill="#fffdf8">{holes}</g>"##)
}

fn dot(row: usize, col: usize, radius: usize) -> String {
    let [x, y] = [col, row].map(|index| CELL * index + CELL / 2);
    format!(r#"<circle cx="{x}" cy="{y}" r="{radius}"/>"#)
}
