//! Which rules a record has: their names in psq and SGF, and what holds where it names none.

use alloc::{format, string::String};

use super::Record;
use super::replay::{RecordError, Result, Source};
use crate::notation::error::{FormatError, ReadOption};
use crate::notation::given::{Given, WHOLE_LINE_SIDE};
use crate::notation::text::excerpt;
use crate::rules::{Rules, Variant};

/// Words that make it another game, whatever stands beside them.
const OTHERS: [&str; 6] = ["caro", "connect", "non", "not", "omok", "pente"];

/// What a record says of its rule.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Named<'a> {
    Nothing,
    /// Gomocup's numbers name a variant, and leave `k` open.
    Rule(Variant, Option<usize>),
    /// This text, which names a rule that is not played here.
    Other(&'a str),
    /// This text, in which no word is known.
    Unknown(&'a str),
}

/// The name that other programs know, or else a spelling such as `k=4 gravity`.
pub(super) fn name(rules: Rules) -> String {
    match rules.properties().record_names.first() {
        Some(&name) if rules.k() == 5 => name.into(),
        _ => format!("k={} {}", rules.k(), rules.variant()),
    }
}

pub(super) fn parse(text: &str) -> Named<'_> {
    if let Some(own) = text.strip_prefix("k=") {
        let own = own.split_once(' ').and_then(|(k, it)| it.parse().ok().zip(k.parse().ok()));
        return own.map_or(Named::Other(text), |(variant, k)| Named::Rule(variant, Some(k)));
    }
    let variants = || Variant::ALL.iter().copied();
    if let Some(variant) = variants().find(|it| it.properties().record_number == Some(text)) {
        return Named::Rule(variant, None);
    }
    let words = || text.split(|c: char| !c.is_alphabetic());
    let has = |name: &&str| {
        name.split(' ').all(|part| words().any(|word| word.eq_ignore_ascii_case(part)))
    };
    let mut named = variants().filter(|it| it.properties().record_names.iter().any(has));
    match (text, named.next(), named.next()) {
        ("", ..) => Named::Nothing,
        _ if OTHERS.iter().any(has) => Named::Other(text),
        (_, Some(variant), None) => Named::Rule(variant, Some(5)),
        (_, None, _) if !["swap", "japanese"].iter().any(has) => Named::Unknown(text),
        _ => Named::Other(text),
    }
}

/// Whether the caller has chosen a variant. A size and a `k` with no variant are plain rules.
fn has_variant(given: Given) -> bool {
    given.variant.is_some() || given.shape.is_some() && given.k.is_some()
}

/// The rules, from what the record says at `at` and what the caller says.
pub(super) fn rules(
    source: &Source,
    shape: Option<[usize; 2]>,
    named: Named,
    at: &str,
) -> Result<Rules> {
    let given = source.reader.given;
    let (variant, k) = match named {
        Named::Rule(variant, k) => (Some(variant), k),
        Named::Other(name) | Named::Unknown(name) if !has_variant(given) => {
            let cause = format!("'{}' is no rule known here", excerpt(name, 20));
            return Err(source.needs(ReadOption::Rules, name, cause));
        }
        _ => (None, None),
    };
    let disagree = |cause| source.fault(at, format!("the record {cause}"));
    let known = given.with(Given { shape, k, variant }).map_err(disagree)?;
    let unsaid =
        |what| source.needs(ReadOption::Rules, at, format!("the record does not say {what}"));
    let variant = known.variant.unwrap_or_default();
    let usual = variant.properties().usual;
    let usual_shape = usual.map(|[rows, cols, _]| [rows, cols]);
    let [rows, cols] =
        known.shape.or(usual_shape).ok_or_else(|| unsaid("what size the board is"))?;
    let k = match usual {
        _ if known.has_k() => known.k,
        Some([.., k]) if usual_shape == Some([rows, cols]) => Some(k),
        _ if rows == cols && (rows == 3 || given.shape.is_some() && rows <= WHOLE_LINE_SIDE) => {
            None
        }
        _ if !variant.properties().record_names.is_empty() && rows.min(cols) >= 9 => Some(5),
        _ => return Err(unsaid("how many in a row win")),
    };
    let rules = Rules::with_variant(rows, cols, k, variant)?;
    // All three games use this board, and renju programs write no rule.
    if rules == Rules::FREESTYLE && known.variant.is_none() && !has_variant(given) {
        return Err(unsaid("whether the game is freestyle, standard gomoku or renju"));
    }
    Ok(rules)
}

/// Calls `read`. If a record that names no rule continues after an overline, and is legal under
/// standard gomoku, the error names the `rules` option.
pub(super) fn read_with_rules_hint(
    source: &Source,
    game: &str,
    read: fn(&Source, &str) -> Result<Record>,
) -> Result<Record> {
    // The source is this game alone, since locating an error in a long collection is slow.
    let standard = Source { text: game, reader: source.reader.variant(Variant::Exact) };
    match read(source, game) {
        Err(RecordError::Move { message, place, .. })
            if !has_variant(source.reader.given) && read(&standard, game).is_ok() =>
        {
            let error = FormatError { place: Some(place), ..FormatError::new(message) };
            Err(RecordError::Format(error.needs(ReadOption::Rules)))
        }
        result => result,
    }
}
