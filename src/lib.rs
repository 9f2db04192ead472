//! The `defilade` command line, which the program and the Python package both call.

mod commanders;
mod commands;
#[cfg(test)]
mod examples;
mod fight;
mod flags;
mod inputs;
mod interruption;
mod layers;
mod network;
mod outputs;
mod pacing;
mod table;
mod timing;

use std::ffi::OsString;
use std::io::Write;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};

use clap::Parser;
use miette::{IntoDiagnostic, MietteHandlerOpts};

/// More threads than this is a slip of the hand.
const MOST_THREADS: usize = 1024;
const OWN_FAULT: &str = "That is a fault in Defilade. What it had already written is whole. \
                         Please report the lines above, with the command and its files.";

/// Simulates land battles on real maps, entity by entity, for training and analysis.
#[derive(Parser)]
#[command(version, after_help = "Examples:\n  defilade play\n  defilade run river-crossing")]
struct Cli {
    /// How many threads to use; results never depend on it [default: one per core]
    #[arg(long, global = true, value_name = "N", display_order = 900)]
    threads: Option<NonZeroUsize>,

    #[command(subcommand)]
    command: commands::Command,
}

/// Carries out the command in `words`, of which the first is the program's name, and gives its exit status. A process
/// can call this once, and ends here after `--help` or a mistake in the words.
pub fn main(words: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = Cli::parse_from(words);
    let (message, status) = match catch_unwind(AssertUnwindSafe(|| run(cli))) {
        Ok(Ok(())) => return 0,
        Ok(Err(error)) => (format!("{error:?}"), 2),
        Err(_) => (OWN_FAULT.to_owned(), 101),
    };
    // With nowhere to say it, the status still tells.
    let _ = writeln!(std::io::stderr(), "{message}");
    status
}

fn run(cli: Cli) -> miette::Result<()> {
    // A path that is broken across lines can be neither clicked nor copied.
    miette::set_hook(Box::new(|_| Box::new(MietteHandlerOpts::new().wrap_lines(false).build())))?;
    let threads = cli.threads.map_or(0, NonZeroUsize::get);
    miette::ensure!(threads <= MOST_THREADS, "--threads {threads} is too many; {MOST_THREADS} is the limit");
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().into_diagnostic()?;
    // On one of the pool's own threads, a parallel step starts without a hand-over.
    pool.install(|| cli.command.run())
}
