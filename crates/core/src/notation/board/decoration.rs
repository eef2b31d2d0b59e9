//! Takes off what surrounds a board: colours, quoting, code, remarks and captions.

use alloc::{borrow::Cow, string::String, vec::Vec};

use super::BoardReader;
use super::captions::{is_caption, may_be_row, resembles_row};
use super::error::{Cause, Read};
use super::punctuation::{MAX_PARTS, characters, is_blank, is_quote, is_rule, is_void, shortcode};
use super::table::Table;
use crate::notation::text::{is_fence, lines};
use crate::rules::{LimitError, MAX_CELLS};

/// The most bytes in a board's own lines. That is enough for the largest board, even with cells
/// like `1.000000000000000000e+00`.
const MAX_BYTES: usize = 32 * MAX_CELLS;

/// The shortcodes that chats use for emoji, each followed by the character that it stands for.
const SHORTCODES: &str = ":x:❌:heavy_multiplication_x:✖:negative_squared_cross_mark:❎:o:⭕:o2:🅾\
    :red_circle:🔴:yellow_circle:🟡:large_yellow_circle:🟡:blue_circle:🔵:large_blue_circle:🔵\
    :black_circle:⚫:white_circle:⚪:white_large_square:⬜:black_large_square:⬛\
    :white_medium_square:◻:black_medium_square:◼:heavy_minus_sign:➖:heavy_plus_sign:➕\
    :zero:0 :one:1 :two:2 :three:3 :four:4 :five:5 :six:6 :seven:7 :eight:8 :nine:9";

/// The text as a screen shows it: with no colour codes, and each emoji or keycap as one character.
pub(super) fn as_shown(text: &str) -> Result<Cow<'_, str>, LimitError> {
    // Huge text is refused before it is copied. Spaces and lower-case letters are not counted,
    // since remarks may be long.
    if text.bytes().filter(|byte| matches!(byte, b'!'..=b'`' | b'{'..)).count() > 2 * MAX_BYTES {
        return Err(LimitError::Board);
    }
    let is_unseen = |c| matches!(c, '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}' | '\u{200b}');
    if !text.contains(|c| c == '\x1b' || c == ':' || is_unseen(c)) {
        return Ok(text.into());
    }
    let emoji = |code: &str| characters(SHORTCODES.split_once(shortcode(code)?)?.1).next();
    let mut shown = String::new();
    shown.try_reserve(text.len() + text.len() / 3)?;
    for (count, part) in text.split("\x1b[").enumerate() {
        let colour = part.trim_start_matches(|c| matches!(c, '0'..='9' | ';'));
        let part = colour.strip_prefix(['m', 'H', 'J', 'K']).filter(|_| count > 0).unwrap_or(part);
        let signs = characters(part).filter(|sign| !sign.starts_with(is_unseen));
        shown.extend(signs.map(|sign| emoji(sign).unwrap_or(sign)));
    }
    Ok(shown.into())
}

/// The board's own lines, with the blank ones around it, since they may be rows.
pub(super) fn strip<'a>(text: &'a str, reader: &BoardReader) -> Read<'a, Table<'a>> {
    let mut lines: Vec<_> = lines(text).take(MAX_PARTS + 1).collect();
    unquote_mail(&mut lines);
    for line in &mut lines {
        *line = if is_fence(line) { &line[..0] } else { without_code(without_remark(line)) };
        // Trailing spaces may be cells, but past the widest board's row they only take up room.
        *line = &line[..line.len().min(line.trim_ascii_end().len() + MAX_CELLS + 1)];
    }
    if lines.len() > MAX_PARTS || lines.iter().map(|line| line.len()).sum::<usize>() > MAX_BYTES {
        return Err(Cause::TOO_LARGE.at(text));
    }
    // OpenSpiel prints the side to move above its rows of `b`, `w` and dots.
    if let Some(top) = lines.iter().position(|line| !is_blank(line))
        && let [turn, row, ..] = lines[top..]
        && matches!(turn.trim(), "B" | "W")
        && row.trim().len() > 1
        && row.trim().chars().all(|c| ".bw".contains(c))
    {
        lines.drain(..=top);
    }

    let is_drawn = |line: &&str| !is_blank(line) && !is_caption(line, reader);
    let is_spaces = |line: &&str| is_blank(line) && !line.is_empty();
    let first = lines.iter().position(is_drawn).or_else(|| lines.iter().position(is_spaces));
    let first = first.ok_or(Cause::NoBoard.at(text))?;
    let last = lines.iter().rposition(is_drawn).unwrap_or(first);
    let start = lines[..first].iter().rposition(|line| !is_blank(line)).map_or(0, |at| at + 1);
    let end = (last + 1..lines.len()).find(|&at| !is_blank(lines[at])).unwrap_or(lines.len());

    // Only more empty lines than stand between rows set a caption off. A line of spaces may be a row.
    let count_longest_gap =
        |lines: &[&str]| lines.split(|line| !line.is_empty()).map(<[_]>::len).max().unwrap_or(0);
    let is_near = |gap: &[&str]| count_longest_gap(gap) <= count_longest_gap(&lines[first..last]);
    let (above, is_above_near) = (lines[..start].last().copied(), is_near(&lines[start..first]));
    let (below, is_below_near) = (lines.get(end).copied(), is_near(&lines[last + 1..end]));
    let mut rows = lines[first..=last].iter().filter(|line| !is_blank(line) && !is_rule(line));
    // A row of `-` or `_` looks like a rule, and may be the only kind of row.
    let (top, bottom) =
        (rows.clone().next().or(lines.get(first)), rows.next_back().or(lines.get(last)));
    let is_doubtful = |caption: &str, row: Option<&&str>, is_near: bool| {
        row.is_some_and(|row| match is_near {
            true => may_be_row(caption, row, reader),
            // A lone row does not show how many empty lines stand between rows.
            false => first == last && resembles_row(caption, row),
        })
    };
    let doubtful_caption = (above.filter(|it| is_doubtful(it, top, is_above_near)))
        .or(below.filter(|it| is_doubtful(it, bottom, is_below_near)));
    let above = above.filter(|_| is_above_near);
    match above {
        Some(title) if title.starts_with("Piskvorky") => Err(Cause::Record.at(title)),
        Some(_) if first == last && is_rule(lines[first]) => Err(Cause::NoBoard.at(text)),
        _ => Ok(Table {
            lines: lines[start..end].to_vec(),
            has_title: above.is_some(),
            doubtful_caption,
            ..Table::default()
        }),
    }
}

/// Takes off each `>` of a quoted mail, and the space after the last if every line has one.
fn unquote_mail(lines: &mut [&str]) {
    let quote = |it: &str| it[..it.find(|c| c != '>' && c != ' ').unwrap_or(it.len())].rfind('>');
    let is_tight = |it: &&str| quote(it).is_some_and(|end| it[end + 1..].starts_with(|c| c != ' '));
    let width = if lines.iter().any(is_tight) { 1 } else { 2 };
    lines.iter_mut().for_each(|it| *it = &it[quote(it).map_or(0, |at| it.len().min(at + width))..]);
}

/// Takes off `// this`, `# this`, `<- this` or `(this)` from the end of a row.
fn without_remark(line: &str) -> &str {
    // `X//  O` has an empty row, not a comment.
    let is_rows = || !line.contains(" //") && line.chars().all(|c| "XOxo /".contains(c));
    let comment = line.find("//").filter(|&start| start == 0 || !is_rows());
    let aside =
        line.rfind(" (").filter(|&at| !is_void(&line[..at]) && !line[at..].contains(is_quote));
    let has_words = |&at: &usize| line[at..].contains(|c| matches!(c, 'a'..='n' | 'p'..='w'));
    let notes = line.find(" # ").into_iter().chain(aside).filter(has_words);
    let start = notes.chain(comment).chain(line.find("<-")).chain(line.find('←')).min();
    start.map_or(line, |start| line[..start].trim_end())
}

/// Takes off backticks, and what stands around a list: `board = `, `array(`, `, dtype=int8)`.
fn without_code(line: &str) -> &str {
    let is_prefix = |it: &str| it.trim_end().ends_with(['=', '(']) && it.trim().len() > 1;
    let is_suffix = |it: &str| it.starts_with(", dtype=") || matches!(it.trim_end(), ")" | ";");
    let line = &line[line.find('[').filter(|&start| is_prefix(&line[..start])).unwrap_or(0)..];
    let end = line.rfind(']').filter(|&end| is_suffix(&line[end + 1..]));
    end.map_or(line, |end| &line[..=end]).trim_matches('`')
}
