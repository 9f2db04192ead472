//! Where results go.

use std::io::{ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use defilade_base::files::{self, FileError};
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

    /// The same for a second file that goes with it.
    pub fn claim_beside(&self, path: &Path) -> miette::Result<()> {
        claim(path, self.force)
    }
}

/// Refuses a file that exists, unless `force` is set.
pub fn claim(path: &Path, force: bool) -> miette::Result<()> {
    if let Some(file) = path.ancestors().skip(1).find(|above| above.is_file()) {
        miette::bail!(
            "{}: cannot write it, for {} is a file and not a folder",
            path.display(),
            file.display()
        );
    }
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

/// Refuses a file whose extension promises a format other than one of `extensions`.
pub fn check_format(path: &Path, extensions: &[&str]) -> miette::Result<()> {
    let fits =
        path.extension().is_none_or(|own| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)));
    ensure!(
        fits,
        "{}: it cannot be written in that format; end the name in .{}",
        path.display(),
        extensions.join(" or .")
    );
    Ok(())
}

/// Writes a picture, if there is a `path` for it, and then the rest. If that fails, the picture is taken back.
pub fn with_picture(
    path: Option<&Path>,
    picture: impl FnOnce() -> Vec<u8>,
    rest: impl FnOnce() -> Result<(), FileError>,
) -> Result<(), FileError> {
    let Some(path) = path else { return rest() };
    files::write(path, &picture())?;
    rest().inspect_err(|_| drop(std::fs::remove_file(path)))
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
        outcome => outcome.map_err(|cause| FileError::of_writing("standard output", cause)).into_diagnostic(),
    }
}

/// Prints one JSON document on standard output.
pub fn print_json(value: &impl serde::Serialize) -> miette::Result<()> {
    print(serde_json::to_string_pretty(value).into_diagnostic()?)
}
