//! The manager's lines. A thread reads ahead, so that a search hears of `STOP` and `END`.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::{process, thread};

/// These bound the memory that any input can take. The largest board fits among the waiting lines.
const LONGEST_LINE: u64 = 1024;
const WAITING_LINES: usize = 2048;

/// How many `STOP`s are waiting. Each stops every search that was asked for before it.
static STOPS: AtomicUsize = AtomicUsize::new(0);
static HAS_ENDED: AtomicBool = AtomicBool::new(false);

/// The lines up to `END`, trimmed and in upper case.
pub fn lines() -> io::Result<impl Iterator<Item = String>> {
    let (sender, receiver) = sync_channel(WAITING_LINES);
    thread::Builder::new().spawn(move || read_ahead(&sender))?;
    Ok(receiver.into_iter().inspect(|line| {
        STOPS.fetch_sub(is_stop(line).into(), Relaxed);
    }))
}

/// Whether a search should give its move now. After `END` no move is wanted, so this exits.
pub fn is_stopped() -> bool {
    if HAS_ENDED.load(Relaxed) {
        process::exit(0);
    }
    STOPS.load(Relaxed) > 0
}

fn is_stop(line: &str) -> bool {
    matches!(line, "STOP" | "YXSTOP")
}

fn read_ahead(sender: &SyncSender<String>) -> io::Result<()> {
    // A script is all there at the first read, and wants every reply before its `END`.
    let (mut input, mut is_script) = (BufReader::with_capacity(1 << 16, io::stdin().lock()), true);
    while let Some(line) = read_line(&mut input)? {
        if line == "END" {
            HAS_ENDED.store(!is_script, Relaxed);
            break;
        }
        is_script &= !input.buffer().is_empty();
        STOPS.fetch_add(is_stop(&line).into(), Relaxed);
        sender.send(line).map_err(io::Error::other)?;
    }
    Ok(())
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    input.take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        // No command takes this, so a line that was cut short is not mistaken for its beginning.
        line.extend(b" ...");
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).trim().to_ascii_uppercase()))
}
