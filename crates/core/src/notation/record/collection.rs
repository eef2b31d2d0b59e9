//! Text that holds several games: which format they are in, and where each ends.

use alloc::{borrow::Cow, string::String};
use core::iter::FusedIterator;

use super::replay::{RecordError, Result, Source};
use super::{Record, RecordFormat, RecordReader, lists, naming, psq, sgf, tags};
use crate::notation::text::{admit, offset, unfenced};
use crate::rules::LimitError;

/// The games of a text, in order. A damaged one is an error, and the last item.
///
/// ```
/// let sgf = "(;SZ[3]PB[crosses];B[bb]) (;SZ[15]RU[Renju]RE[W+R];B[hh])";
/// let records: Vec<_> = ttt_core::read_records(sgf)?.collect::<Result<_, _>>()?;
/// assert_eq!(records[0].info.black.as_deref(), Some("crosses"));
/// assert_eq!(records[1].info.result, Some("0-1"));
/// # Ok::<(), ttt_core::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Records<'a> {
    text: Cow<'a, str>,
    reader: RecordReader,
    cursor: Cursor,
}

impl<'a> Records<'a> {
    pub(super) fn new(text: Cow<'a, str>, reader: RecordReader) -> Result<Self> {
        let cursor = Cursor::new(&Source { text: admit(&text)?, reader })?;
        Ok(Self { text, reader, cursor })
    }

    /// The same iterator, with its own copy of the text.
    pub fn into_owned(self) -> core::result::Result<Records<'static>, LimitError> {
        let text = match self.text {
            Cow::Owned(text) => text,
            Cow::Borrowed(text) => {
                let mut copy = String::new();
                copy.try_reserve_exact(text.len())?;
                copy + text
            }
        };
        Ok(Records { text: text.into(), reader: self.reader, cursor: self.cursor })
    }
}

impl Iterator for Records<'_> {
    type Item = core::result::Result<Record, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        let source = Source { text: admit(&self.text).ok()?, reader: self.reader };
        let game = self.cursor.next(&source).transpose()?;
        let record = game.and_then(|game| self.cursor.read(&source, game));
        if record.is_err() {
            self.cursor.start = self.cursor.end;
        }
        Some(record)
    }
}

impl FusedIterator for Records<'_> {}

/// Text that is neither SGF nor psq can only be a list of moves.
pub(in crate::notation) fn format_of(text: &str) -> RecordFormat {
    locate(text).0
}

/// The format, and the text from the start of the first game.
fn locate(text: &str) -> (RecordFormat, &str) {
    let body = unfenced(text).trim();
    match sgf::start(body) {
        Some(start) => (RecordFormat::Sgf, &body[start..]),
        None if body.starts_with(psq::NAME) => (RecordFormat::Psq, body),
        None => (RecordFormat::Moves, body),
    }
}

/// The part of a text that is still to be read. It holds offsets, so that `Records` can own both.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    format: RecordFormat,
    start: usize,
    end: usize,
    lines: lists::Lines,
}

impl Cursor {
    pub fn new(source: &Source) -> Result<Self> {
        let (format, body) = locate(source.text);
        let is_list = format == RecordFormat::Moves;
        let lines = if is_list { lists::Lines::of(source, body)? } else { lists::Lines::Games };
        let start = offset(source.text, body);
        Ok(Self { format, start, end: start + body.len(), lines })
    }

    pub fn rest<'a>(&self, source: &Source<'a>) -> &'a str {
        source.text[self.start..self.end].trim_start()
    }

    /// The text of the next game.
    pub fn next<'a>(&mut self, source: &Source<'a>) -> Result<Option<&'a str>> {
        let rest = self.rest(source);
        let rest = if self.format == RecordFormat::Sgf { sgf::skip_separator(rest) } else { rest };
        let length = match self.format {
            _ if rest.is_empty() => return Ok(None),
            RecordFormat::Moves => tags::length(rest).unwrap_or_else(|| self.lines.length(rest)),
            RecordFormat::Psq => psq::length(rest),
            RecordFormat::Sgf => sgf::length(source, rest)?,
        };
        self.start = offset(source.text, rest) + length;
        Ok(Some(rest[..length].trim_end()))
    }

    /// Whether the games in this text could as well be the lines of one.
    pub fn may_be_one(&self, text: &str) -> bool {
        self.format == RecordFormat::Moves
            && tags::length(text).is_none()
            && !lists::is_numbered(text)
    }

    pub fn read(&self, source: &Source, game: &str) -> Result<Record> {
        let read = match self.format {
            RecordFormat::Moves => tags::read,
            RecordFormat::Psq => psq::read,
            RecordFormat::Sgf => sgf::read,
        };
        naming::read_with_rules_hint(source, game, read)
    }
}
