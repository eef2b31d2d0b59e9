//! The readers.

use serde::Deserialize;
use serde_json::{Map, json};
use ttt_core::{BoardReader, Game, Player, Reader, RecordReader, Rules};
use wasm_bindgen::prelude::*;

use crate::convert::{index, parse, player};
use crate::errors::{Error, Result};
use crate::game::Referee;
use crate::rules::GivenRules;

/// The options of every reader. Each takes only some of them.
#[derive(Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Options {
    rules: Option<GivenRules>,
    k: Option<f64>,
    first: Option<f64>,
    marks: Option<Vec<String>>,
    from_bottom: Option<bool>,
    index: Option<f64>,
    encoding: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            rules: None,
            k: None,
            first: Some(1.0),
            marks: None,
            from_bottom: None,
            index: None,
            encoding: None,
        }
    }
}

impl Options {
    fn rules(&self) -> Result<Option<Rules>> {
        match (self.rules.as_ref().map(GivenRules::check).transpose()?, self.k) {
            (Some(rules), Some(k)) if k as usize != rules.k() => {
                Err(Error::value(format!("k is {k}, but the rules are {rules}")))
            }
            (rules, _) => Ok(rules),
        }
    }

    fn first(&self) -> Result<Option<Player>> {
        self.first.map(player).transpose()
    }

    fn marks(&self) -> Result<Option<[&str; 3]>> {
        match self.marks.as_deref() {
            None => Ok(None),
            Some([x, o, none]) => Ok(Some([x, o, none])),
            Some(_) => Err(Error::new(
                "BoardFormatError",
                "marks must be three symbols: X's, O's and an empty cell's",
            )),
        }
    }

    fn reader(&self) -> Result<Reader> {
        let mut reader =
            Reader::new().k(self.k.map(|k| k as usize)).encoding(self.encoding.as_deref());
        reader = reader.from_bottom(self.from_bottom != Some(false)).index(self.index.map(index));
        reader = self.rules()?.into_iter().fold(reader, Reader::rules);
        reader = self.marks()?.into_iter().fold(reader, Reader::marks);
        // X is the default, which must not contradict a record that O began.
        Ok(if self.first()? == Some(Player::X) { reader } else { reader.first(self.first()?) })
    }
}

#[wasm_bindgen]
pub fn read(data: &[u8], options: &[u8]) -> Result<Referee> {
    Referee::holding(parse::<Options>(options)?.reader()?.read(data)?)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Board {
    Text(String),
    Rows(Vec<String>),
    Flat(Vec<String>),
    Cells(Vec<Vec<String>>),
}

#[wasm_bindgen(js_name = fromBoard)]
pub fn from_board(board: &[u8], options: &[u8]) -> Result<Referee> {
    let options: Options = parse(options)?;
    let mut reader = BoardReader::new().k(options.k.map(|k| k as usize)).first(options.first()?);
    reader = options.rules()?.into_iter().fold(reader, BoardReader::rules);
    reader = options.marks()?.into_iter().fold(reader, BoardReader::marks);
    Referee::holding(match parse(board)? {
        Board::Text(text) => reader.read(&text),
        Board::Rows(rows) => reader.read_rows(&rows),
        Board::Flat(cells) => reader.read_flat(&cells),
        Board::Cells(rows) => reader.read_cells(&rows),
    }?)
}

#[wasm_bindgen(js_name = fromRecord)]
pub fn from_record(text: &[u8], options: &[u8]) -> Result<Referee> {
    let options: Options = parse(options)?;
    let reader = options.rules()?.into_iter().fold(RecordReader::new(), RecordReader::rules);
    let reader = reader.from_bottom(options.from_bottom != Some(false));
    Referee::holding(reader.index(options.index.map(index)).read(&String::from_utf8_lossy(text))?)
}

#[wasm_bindgen(js_name = fromSaved)]
pub fn from_saved(text: &[u8]) -> Result<Referee> {
    Referee::holding(Game::from_json(&String::from_utf8_lossy(text))?)
}

/// The games of a collection, one at a time.
#[wasm_bindgen]
pub struct Records {
    rest: ttt_core::Records<'static>,
    details: String,
}

#[wasm_bindgen]
impl Records {
    #[wasm_bindgen(constructor)]
    pub fn new(data: &[u8], options: &[u8]) -> Result<Self> {
        let rest = parse::<Options>(options)?.reader()?.read_records(data)?.into_owned()?;
        Ok(Self { rest, details: String::new() })
    }

    #[wasm_bindgen(js_name = nextGame)]
    pub fn next_game(&mut self) -> Result<Option<Referee>> {
        let Some(record) = self.rest.next().transpose()? else { return Ok(None) };
        let fields = record.info.fields().into_iter();
        let info: Map<_, _> =
            fields.filter_map(|(name, text)| Some((name.into(), text?.into()))).collect();
        self.details = json!({ "setup": record.setup, "info": info }).to_string();
        Referee::holding(record.game).map(Some)
    }

    /// What the record says of the game that `next_game` has just given.
    pub fn details(&self) -> String {
        self.details.clone()
    }
}
