//! The `defilade` command line.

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

use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::Parser;
use miette::{IntoDiagnostic, MietteHandlerOpts};

/// A battle reads a large map at random and makes many small, short-lived lists. This allocator is quick at the latter,
/// and asks the system for large pages, which spare the former most of its misses in the page tables.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// More threads than this is a slip of the hand.
const MOST_THREADS: usize = 1024;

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

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:?}");
            ExitCode::from(2)
        }
    }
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
