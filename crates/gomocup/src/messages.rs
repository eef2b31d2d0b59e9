//! The `MESSAGE` lines that report a search's candidates.

use std::io::{self, Write};
use std::time::Duration;

use ttt_core::{Cell, Report, Rules, Value};

use crate::Result;

/// Clients turn an `ev` into a share of the points by 1 / (1 + exp(-ev / EV_SCALE)).
const EV_SCALE: f64 = 400.0;

/// Yixin-Board's `VAL` of a proved win.
const WIN_VALUE: i32 = 10_000;

/// Writes a line for each candidate, and for an analysis board also the lines that it draws from.
pub fn write_reports(
    reports: &[Report],
    rules: Rules,
    elapsed: Duration,
    is_analysis_board: bool,
) -> Result<()> {
    let mut text = Vec::new();
    if is_analysis_board {
        write_realtime(&mut text, reports, rules)?;
    }
    for (rank, Report { depth, nodes, score, plies, line, .. }) in (1..).zip(reports) {
        write!(text, "MESSAGE depth {depth}-{}", line.len().max(*depth))?;
        if reports.len() > 1 {
            write!(text, " multipv {rank}")?;
        }
        match plies {
            Some(plies) => write!(text, " ev {}M{plies}", if *score > 0.0 { '+' } else { '-' })?,
            None => write!(text, " ev {}", scale_score(*score))?,
        }
        let speed = u128::from(*nodes) * 1000 / elapsed.as_micros().max(1);
        let pv = format_pv(line, rules, is_analysis_board)?;
        writeln!(text, " n {nodes} n/ms {speed} tm {} pv {pv}", elapsed.as_millis())?;
    }
    Ok(io::stdout().write_all(&text)?)
}

/// Yixin-Board marks a candidate after `POS`, as searched after `DONE`, and as lost after `LOSE`.
fn write_realtime(text: &mut Vec<u8>, reports: &[Report], rules: Rules) -> Result<()> {
    writeln!(text, "MESSAGE REALTIME REFRESH")?;
    for Report { cell: Cell { row, col }, value, .. } in reports {
        writeln!(text, "MESSAGE REALTIME POS {col},{row}\nMESSAGE REALTIME DONE {col},{row}")?;
        if *value == Some(Value::Loss) {
            writeln!(text, "MESSAGE REALTIME LOSE {col},{row}")?;
        }
    }
    let Report { cell: Cell { row, col }, score, line, .. } = &reports[0];
    writeln!(text, "MESSAGE REALTIME BEST {col},{row}")?;
    writeln!(text, "MESSAGE REALTIME VAL {}", scale_score(*score))?;
    Ok(writeln!(text, "MESSAGE REALTIME PV {}", format_pv(line, rules, true)?)?)
}

fn scale_score(score: f64) -> i32 {
    ((2.0 * EV_SCALE * score.atanh()).round() as i32).clamp(-WIN_VALUE, WIN_VALUE)
}

/// Yixin-Board takes the protocol's `x,y` for a row and a column, and numbers rows from the bottom.
fn format_pv(line: &[Cell], rules: Rules, is_analysis_board: bool) -> Result<String> {
    let transposed = Rules::new(rules.cols(), rules.rows(), rules.k())?;
    let names = line.iter().map(|&Cell { row, col }| match is_analysis_board {
        true => transposed.cell_name(Cell { row: col, col: row }, true),
        false => rules.cell_name(Cell { row, col }, false),
    });
    Ok(names.collect::<std::result::Result<Vec<_>, _>>()?.join(" ").to_ascii_uppercase())
}
