//! The one door to saved games, records and boards: it tells them apart, and hands each on.

use alloc::{borrow::Cow, format, string::String};

use encoding_rs::Encoding;

use super::board::{Board, BoardError, BoardReader};
use super::encoding::decode;
use super::error::{FormatError, ReadOption};
use super::given::{Given, WHOLE_LINE_SIDE};
use super::record::{self, Info, Record, RecordError, RecordFormat, RecordReader, Records};
use super::text::{admit, excerpt, unfenced};
use crate::game::Game;
use crate::rules::{LimitError, Player, Rules, Variant};

/// Reads a saved game, a record or a board, as [`Reader::new`] does.
pub fn read(data: impl AsRef<[u8]>) -> Result<Game, ReadError> {
    Reader::new().read(data)
}

/// Reads each game of a collection of records, as [`Reader::new`] does.
pub fn read_records(data: &(impl AsRef<[u8]> + ?Sized)) -> Result<Records<'_>, ReadError> {
    Reader::new().read_records(data)
}

/// Reads a game in any form, from bytes in any [encoding](Self::encoding).
///
/// Text that two games could have produced is refused, with the [option](ReadError::option) that
/// would settle it. So is an option that the text cannot use, or that contradicts it.
///
/// ```
/// use ttt_core::{ReadOption, Reader, Rules, read};
///
/// assert_eq!(read("4453")?.rules(), Rules::CONNECT_FOUR);
/// assert_eq!(read("h8 i9").unwrap_err().option(), Some(ReadOption::Rules));
/// assert_eq!(Reader::new().rules(Rules::RENJU).read("h8 i9")?.history().len(), 2);
/// # Ok::<(), ttt_core::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    board: BoardReader,
    record: RecordReader,
    /// Who began, if the caller has said so.
    first: Option<Player>,
    skips_boards: bool,
    /// The label that the caller passed.
    encoding: Option<String>,
}

/// What a text holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// A saved game, in JSON.
    Saved,
    /// A game's moves.
    Record(RecordFormat),
    /// A position, which does not show the order of its moves.
    Board,
}

/// A game, and what a front end needs in order to show it as its text does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The game. All of a board's marks count as set up.
    pub record: Record,
    /// What the text was.
    pub form: Form,
    /// Whether row 1 is at the bottom, if the text names or numbers its rows.
    pub from_bottom: Option<bool>,
}

impl Reader {
    /// A reader that takes everything from the text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets `k`, the variant and the shape.
    pub fn rules(self, rules: Rules) -> Self {
        self.with(|record| record.rules(rules))
    }

    /// Sets the length of a winning line. A board with a side over 5 needs it.
    pub fn k(self, k: impl Into<Option<usize>>) -> Self {
        self.with(|record| record.k(k))
    }

    /// Sets the variant.
    pub fn variant(self, variant: impl Into<Option<Variant>>) -> Self {
        self.with(|record| record.variant(variant))
    }

    /// Sets the board's shape.
    pub fn shape(self, rows: usize, cols: usize) -> Self {
        self.with(|record| record.shape(rows, cols))
    }

    /// Sets whether row 1 of a list of moves is at the bottom, as it is by default.
    pub fn from_bottom(self, from_bottom: bool) -> Self {
        self.with(|record| record.from_bottom(from_bottom))
    }

    /// Picks a game, counted from 0, from several records.
    pub fn index(self, index: impl Into<Option<usize>>) -> Self {
        self.with(|record| record.index(index))
    }

    /// As [`BoardReader::first`]. A record or a saved game must agree with it.
    pub fn first(self, first: impl Into<Option<Player>>) -> Self {
        let first = first.into();
        Self { board: self.board.first(first), first, ..self }
    }

    /// As [`BoardReader::marks`].
    pub fn marks(self, marks: [&str; 3]) -> Self {
        Self { board: self.board.marks(marks), ..self }
    }

    /// Sets whether the text is known to be no board. Trying a long text as one can take a hundred
    /// times its size in memory.
    pub fn skips_boards(self, skips_boards: bool) -> Self {
        Self { skips_boards, ..self }
    }

    /// Sets the text's encoding by its WHATWG label, such as `"gbk"` or `"shift_jis"`. The default is
    /// that of a byte-order mark, or else of SGF's `CA` property, or else UTF-8. For a `str`, which is
    /// already decoded, pass `"utf-8"`.
    ///
    /// Bytes that do not decode leave the moves readable, and their field of [`Info`] empty.
    pub fn encoding<'a>(self, label: impl Into<Option<&'a str>>) -> Self {
        Self { encoding: label.into().map(String::from), ..self }
    }

    fn decode<'a>(&self, data: &'a [u8]) -> Result<Cow<'a, str>, ReadError> {
        let parse_label = |label: &str| {
            Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
                let label = excerpt(label, 20);
                let reason =
                    format!("expected a WHATWG label such as gbk or latin1, got '{label}'");
                ReadError::Unusable { option: ReadOption::Encoding, reason }
            })
        };
        Ok(decode(data, self.encoding.as_deref().map(parse_label).transpose()?)?)
    }

    fn with(mut self, change: impl FnOnce(RecordReader) -> RecordReader) -> Self {
        self.record = change(self.record);
        self.board.given = self.record.given;
        self
    }

    /// Reads one game.
    pub fn read(&self, data: impl AsRef<[u8]>) -> Result<Game, ReadError> {
        Ok(self.open(data)?.record.game)
    }

    /// As [`read`](Self::read), with all that the text says of the game.
    pub fn open(&self, data: impl AsRef<[u8]>) -> Result<Opened, ReadError> {
        let text = self.decode(data.as_ref())?;
        let text = check_text(&text)?;
        let opened = match record::format_of(text) {
            _ if is_saved_game(text) => self.saved_game(text),
            RecordFormat::Moves if !self.skips_boards => self.board_or_list(text),
            format => self.record(text, format),
        }?;
        match self.first {
            Some(first) if first != opened.record.game.first() => {
                let reason = format!("{} began this game, and not {first}", first.opponent());
                Err(ReadError::Unusable { option: ReadOption::First, reason })
            }
            _ => Ok(opened),
        }
    }

    /// Reads each game of SGF, of psq, or of lists of moves, which may stand under tags.
    pub fn read_records<'a>(
        &self,
        data: &'a (impl AsRef<[u8]> + ?Sized),
    ) -> Result<Records<'a>, ReadError> {
        let text = self.decode(data.as_ref())?;
        let body = check_text(&text)?;
        if is_saved_game(body) {
            return Err(FormatError::new("this is a saved game, and no record").into());
        }
        self.check_options(Form::Record(record::format_of(body)))?;
        let unusable = [
            (self.first.is_some(), ReadOption::First),
            (self.record.index.is_some(), ReadOption::Index),
        ];
        refuse_any(unusable, "a whole collection")?;
        Ok(self.record.records(text)?)
    }

    fn board_or_list(&self, text: &str) -> Result<Opened, ReadError> {
        let list = || self.record(text, RecordFormat::Moves);
        let Given { shape, variant, .. } = self.record.given;
        let has_rules = shape.is_some() || variant.is_some_and(|it| it.properties().has_gravity);
        // A game with no moves is an empty list.
        let may_be_list = record::begins_as_list(text) || has_rules && text.trim().is_empty();
        let board = match self.board.parse(text) {
            Err(_) if may_be_list => return list(),
            board => board?,
        };
        if !record::is_bare_list(text) || self.board.marks.is_some() {
            return self.board(&board);
        }
        match (self.board(&board), list()) {
            (_, list) if self.record.index.is_some() => list,
            (board, Err(_)) if has_rules => board,
            (Err(_), list) if has_rules => list,
            _ => {
                let doubt = FormatError::new("this reads as a board and as a list of moves");
                Err(doubt.needs((!has_rules).then_some(ReadOption::Rules)).into())
            }
        }
    }

    fn board(&self, board: &Board) -> Result<Opened, ReadError> {
        self.check_options(Form::Board)?;
        let (rows, cols) = (board.rules.rows(), board.rules.cols());
        if rows.max(cols) > WHOLE_LINE_SIDE && !self.board.given.has_k() {
            let reason = format!("a {rows}x{cols} board does not say how many in a row win");
            return Err(FormatError::new(reason).needs(ReadOption::K).into());
        }
        let game = self.board.reach(board)?;
        let setup = game.history().len();
        let record = Record { game, setup, info: Info::default() };
        Ok(Opened { record, form: Form::Board, from_bottom: board.from_bottom })
    }

    fn record(&self, text: &str, format: RecordFormat) -> Result<Opened, ReadError> {
        let form = Form::Record(format);
        self.check_options(form)?;
        let from_bottom = (format == RecordFormat::Moves).then_some(!self.record.from_top);
        Ok(Opened { record: self.record.pick(text)?, form, from_bottom })
    }

    fn saved_game(&self, text: &str) -> Result<Opened, ReadError> {
        self.check_options(Form::Saved)?;
        let game = load(text)?;
        let disagree = |cause| FormatError::new(format!("the saved game {cause}"));
        self.record.given.with(Given::from(game.rules())).map_err(disagree)?;
        let record = Record { game, setup: 0, info: Info::default() };
        Ok(Opened { record, form: Form::Saved, from_bottom: None })
    }

    fn check_options(&self, form: Form) -> Result<(), ReadError> {
        let (name, is_record) = match form {
            Form::Saved => ("a saved game", false),
            Form::Board => ("a board", false),
            Form::Record(RecordFormat::Moves) => ("a list of moves", true),
            Form::Record(RecordFormat::Psq) => ("psq", true),
            Form::Record(RecordFormat::Sgf) => ("SGF", true),
        };
        let is_list = form == Form::Record(RecordFormat::Moves);
        let unusable = [
            (self.board.marks.is_some() && form != Form::Board, ReadOption::Marks),
            (self.record.index.is_some() && !is_record, ReadOption::Index),
            (self.record.from_top && !is_list, ReadOption::FromBottom),
        ];
        refuse_any(unusable, name)
    }
}

fn refuse_any<const N: usize>(
    unusable: [(bool, ReadOption); N],
    name: &str,
) -> Result<(), ReadError> {
    unusable.into_iter().find(|it| it.0).map_or(Ok(()), |(_, option)| {
        Err(ReadError::Unusable { option, reason: format!("it has no meaning for {name}") })
    })
}

fn check_text(text: &str) -> Result<&str, ReadError> {
    let text = admit(text)?;
    if text.contains('\0') {
        let reason = "this is not text in UTF-8, or in UTF-16 with a byte-order mark";
        return Err(FormatError::new(reason).into());
    }
    Ok(text)
}

/// A board may be written in braces too, but only JSON has a key and a colon after the first.
fn is_saved_game(text: &str) -> bool {
    let fields = unfenced(text).trim_start().strip_prefix('{');
    fields.and_then(|it| it.split([',', '{']).next()).is_some_and(|first| first.contains("\":"))
        || text.split('{').nth(1).is_some_and(|it| it.trim_start().starts_with("\"format\""))
}

#[cfg(feature = "json")]
fn load(text: &str) -> Result<Game, ReadError> {
    Ok(Game::from_json(text)?)
}

#[cfg(not(feature = "json"))]
fn load(_: &str) -> Result<Game, ReadError> {
    Err(FormatError::new("this is a saved game, which needs the feature `json`").into())
}

/// Why text was not read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// It is not text, does not say enough, or could be in two forms.
    #[error(transparent)]
    Format(#[from] FormatError),
    /// It is a board.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// It is a record.
    #[error(transparent)]
    Record(#[from] RecordError),
    /// It is a saved game.
    #[cfg(feature = "json")]
    #[error(transparent)]
    Json(#[from] super::saved::JsonError),
    /// It cannot use an option that was given.
    #[error("cannot use {}: {reason}", option.name())]
    #[non_exhaustive]
    Unusable {
        /// That option.
        option: ReadOption,
        /// Why not.
        reason: String,
    },
    /// It is too large.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

impl ReadError {
    /// The option that would settle it, or that has to go.
    pub fn option(&self) -> Option<ReadOption> {
        match self {
            Self::Format(error) | Self::Record(RecordError::Format(error)) => error.option,
            Self::Board(error) => error.option(),
            Self::Unusable { option, .. } => Some(*option),
            _ => None,
        }
    }
}
