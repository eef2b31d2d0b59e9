//! Distinguishes a caption from a row of the board.

use alloc::vec::Vec;

use super::punctuation::{characters, is_padding, is_pipe, is_separator, shortcode};
use super::{BoardReader, labels};

/// A board has a symbol for each player, and one for an empty cell.
const SYMBOL_COUNT: usize = 3;

/// Whether a line is a caption: its words have at least two letters other than X, O and B. One such
/// letter may be a typing mistake in a row. `None` is no word, and nor is a row such as `wbe`.
pub(super) fn is_caption(line: &str, reader: &BoardReader) -> bool {
    let is_unknown = |text: &str| reader.symbol(text).is_none();
    let pieces = line
        .split(|c| is_separator(c) || "[]/".contains(c))
        .filter(|it| is_unknown(it) && shortcode(it).is_none());
    let words = pieces
        .flat_map(|it| it.split(|c: char| !c.is_alphabetic()))
        .filter(|it| it.chars().nth(1).is_some());
    let letters = words.filter(|word| characters(word).any(is_unknown)).flat_map(str::chars);
    letters.filter(|c| !"XOBxob".contains(*c)).nth(1).is_some() && labels::count(line).is_none()
}

/// Whether a caption could be one more row like this one, with a wrong cell or with words beside it.
pub(super) fn may_be_row(caption: &str, row: &str, reader: &BoardReader) -> bool {
    if resembles_row(caption, row) {
        return true;
    }
    // A spreadsheet fills its title's line up with commas.
    if let Some(divider) = row.trim().chars().find(|&c| is_pipe(c) || ",;[\t".contains(c)) {
        return caption.trim().trim_end_matches([',', ';']).contains(divider);
    }
    let pieces = || caption.split_whitespace();
    let is_cell = |piece: &&str| reader.symbol(piece).is_some();
    let (cols, width) = (row.split_whitespace().count(), row.trim().chars().count());
    if cols > 1 {
        // `X to move` is as wide as a row of three, but has only one cell.
        let has_sign = pieces().any(|it| is_cell(&it) && !it.contains(char::is_alphanumeric));
        return pieces().count() == cols && (has_sign || pieces().filter(is_cell).count() > 1)
            || pieces().take_while(is_cell).count() >= cols;
    }
    let first = pieces().next().unwrap_or(caption);
    let is_odd = |c: char| c != ':' && !c.is_alphabetic() || "XO".contains(c);
    (width..width + 2).contains(&first.chars().count()) && first.contains(is_odd)
        || first.matches(|c| "XO._0".contains(c)).count() + 1 >= width.max(3)
}

/// Whether a caption could be a row like `row` in unknown symbols. A cell may be a character, as in
/// `ABA`, or a word, as in `red blue red`.
pub(super) fn resembles_row(caption: &str, row: &str) -> bool {
    let (words, row_words) = (|| split_words(caption), || split_words(row));
    let letters = || words().flat_map(str::chars).map(|c| c.to_ascii_lowercase());
    let (letter_count, symbol_count) = (letters().count(), count_distinct(letters()));
    // Outside ASCII, one symbol may be typed as several homoglyphs.
    let has_few_symbols = symbol_count <= SYMBOL_COUNT || !caption.is_ascii();
    let has_same_width = letter_count == row_words().flat_map(str::chars).count()
        || caption.chars().count() == row.chars().count();
    // Among blank cells, a row shows only the players' two symbols, and may be of any width.
    let has_only_marks = symbol_count < SYMBOL_COUNT && letter_count > symbol_count;
    // A label or a remark may stand beside cells that have no separator.
    let row_width = row_words().map(|word| word.chars().count()).max().filter(|&width| width > 1);
    let has_row_as_word = words()
        .filter(|word| Some(word.chars().count()) == row_width)
        .any(|word| has_repeated_symbols(word.chars()) || word.contains(['.', '_', '-']));
    let has_words_as_cells =
        words().count() == row_words().count() && has_repeated_symbols(words());
    has_few_symbols && has_same_width || has_only_marks || has_row_as_word || has_words_as_cells
}

fn split_words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c| is_padding(c) || "(){}".contains(c)).filter(|word| !word.is_empty())
}

/// Whether these cells have at most `SYMBOL_COUNT` symbols, and repeat one. `X to move` does not.
fn has_repeated_symbols<T: PartialEq>(cells: impl Iterator<Item = T> + Clone) -> bool {
    count_distinct(cells.clone()) < cells.count().min(SYMBOL_COUNT + 1)
}

/// Counts the distinct items, up to one more than `SYMBOL_COUNT`.
fn count_distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> usize {
    let mut distinct = Vec::new();
    for item in items {
        if distinct.len() <= SYMBOL_COUNT && !distinct.contains(&item) {
            distinct.push(item);
        }
    }
    distinct.len()
}
