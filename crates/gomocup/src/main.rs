#![doc = include_str!("../protocol.md")]
#![forbid(unsafe_code)]

mod bench;
mod brain;
mod input;
mod messages;
mod position;
mod settings;
mod swap2;
mod thinker;

use std::io::{self, Write};
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let outcome = match &arguments[..] {
        [] => serve(),
        [command] if command == "bench" => bench::run(),
        _ => Err("give no argument to speak the Gomocup protocol, or `bench`".into()),
    };
    outcome.map_or_else(
        |why| {
            eprintln!("pbrain-ttt: {why}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn serve() -> Result<()> {
    let mut brain = brain::Brain::default();
    for line in input::lines()? {
        // Standard output is flushed at the end of each line.
        match brain.answer(&line) {
            Ok(None) => {}
            Ok(Some(reply)) => writeln!(io::stdout(), "{reply}")?,
            Err(why) => writeln!(io::stdout(), "ERROR {why}")?,
        }
    }
    Ok(())
}
