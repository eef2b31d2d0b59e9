//! Why text is refused: the cause, the place, and the option that would settle it.

use alloc::{format, string::String};
use core::fmt;

use super::text::{lines, offset};

/// Text that is damaged, or that two games could have produced.
///
/// Its message is the [`reason`](Self::reason), and then advice that names the option.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct FormatError {
    /// The cause, with its place if that helps, in words that name no option.
    pub reason: String,
    /// Where the fault is.
    pub place: Option<Place>,
    /// The option that would settle it.
    pub option: Option<ReadOption>,
}

impl FormatError {
    pub(super) fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), place: None, option: None }
    }

    /// A fault at a slice of `text`.
    pub(super) fn at(text: &str, slice: &str, cause: impl fmt::Display) -> Self {
        let place = Place::of(text, slice);
        Self { place: Some(place), ..Self::new(format!("{place}: {cause}")) }
    }

    pub(super) fn needs(self, option: impl Into<Option<ReadOption>>) -> Self {
        Self { option: option.into(), ..self }
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)?;
        self.option.map_or(Ok(()), |option| write!(f, "; {}", option.advice()))
    }
}

/// A place in text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The character of that line, from 1.
    pub column: usize,
}

impl Place {
    /// Where a slice of `text` starts, past any white space. This reads all the text before it.
    pub(super) fn of(text: &str, slice: &str) -> Self {
        let slice = if slice.trim_start().is_empty() { slice } else { slice.trim_start() };
        let (line, start) =
            (1..).zip(lines(&text[..offset(text, slice)])).last().unwrap_or((1, ""));
        Self { line, column: start.chars().count() + 1 }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// An option of a [`Reader`](crate::Reader), so that a front end can ask for it in its own words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named after the reader's method")]
pub enum ReadOption {
    Rules,
    K,
    First,
    Marks,
    FromBottom,
    Index,
    Encoding,
}

impl ReadOption {
    /// The name of the reader's method, such as `"from_bottom"`.
    pub const fn name(self) -> &'static str {
        self.words().0
    }

    /// Words that ask for it, such as `"give rules"`.
    pub const fn advice(self) -> &'static str {
        self.words().1
    }

    const fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Rules => ("rules", "give rules"),
            Self::K => ("k", "give k or rules"),
            Self::First => ("first", "first can say who began"),
            Self::Marks => ("marks", "marks can name the three symbols"),
            Self::FromBottom => ("from_bottom", "from_bottom can say where row 1 is"),
            Self::Index => ("index", "index can pick a game, from 0"),
            Self::Encoding => ("encoding", "pass the file's encoding, such as gbk or shift_jis"),
        }
    }
}
