//! Where results go.

use std::io::{ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use miette::{IntoDiagnostic, ensure};

/// The `-o` and `--force` flags of a command that writes one file.
#[derive(clap::Args)]
pub struct Output {
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl Output {
    /// The file to write, if nothing would be lost by it. Ask before starting the work.
    pub fn path(&self) -> miette::Result<&Path> {
        claim(&self.output, self.force)?;
        Ok(&self.output)
    }
}

/// Refuses a file that exists, unless `force` is set.
pub fn claim(path: &Path, force: bool) -> miette::Result<()> {
    ensure!(!path.is_dir(), "{}: this is a folder; name a file to write", path.display());
    ensure!(
        force || !path.exists(),
        "{}: the file exists; name another, or add --force to replace it",
        path.display()
    );
    Ok(())
}

/// Refuses a folder in which something could be lost. `is_ours` says that it holds an earlier `noun`.
pub fn claim_folder(path: &Path, is_ours: bool, noun: &str, force: bool) -> miette::Result<()> {
    let name = path.display();
    ensure!(path.is_dir() || !path.exists(), "{name}: this is a file; name a folder for the results");
    if path.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        ensure!(is_ours, "{name}: the folder holds other files; name a new or empty one");
        ensure!(
            force,
            "{name}: the folder holds an earlier {noun}; name another, or add --force to replace it"
        );
    }
    Ok(())
}

/// A path from the root with links followed, as far as it exists yet.
pub fn real_path(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in std::env::current_dir().unwrap_or_default().join(path).components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = real.canonicalize().unwrap_or(real);
        }
    }
    real
}

/// Prints lines on standard output. A reader that has gone away, as `head` does, is no error.
pub fn print(text: impl std::fmt::Display) -> miette::Result<()> {
    match writeln!(std::io::stdout(), "{text}") {
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.into_diagnostic(),
    }
}

/// Prints one JSON document on standard output.
pub fn print_json(value: &impl serde::Serialize) -> miette::Result<()> {
    print(serde_json::to_string_pretty(value).into_diagnostic()?)
}
