//! The Python package in `python/`: its checks, its wheel and its tests.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::shell::{Outcome, binary, command, entries, failure, finish, target, with_clippy};
use crate::venv::Venv;

pub const PACKAGE: Venv = Venv("python");

/// Installs what the tests need, lints, and checks the types.
pub fn prepare() -> Outcome {
    PACKAGE.install_and_lint()?;
    finish(&mut PACKAGE.module("mypy"))
}

/// Needs the packages that [`prepare`] installs, and the binary that the Rust tests build.
pub fn test() -> Outcome {
    let wheel =
        build(with_clippy(maturin().args(["--features", "as-tested"])), &target().join("test-wheels"))?;
    install(&wheel)?;
    finish(PACKAGE.module("pytest -q -rs").env("DEFILADE", binary("debug")))
}

pub fn install(wheel: &Path) -> Outcome {
    finish(PACKAGE.module("pip install --quiet --force-reinstall --no-deps --no-index").arg(wheel))
}

/// Puts an optimized wheel into a folder, and gives its file.
pub fn build_release(folder: &Path) -> Result<PathBuf, String> {
    PACKAGE.install_and_lint()?;
    build(maturin().arg("--release"), folder)
}

fn maturin() -> Command {
    command(&PACKAGE.program("maturin").to_string_lossy(), "build --locked -m python/Cargo.toml")
}

fn build(maturin: &mut Command, folder: &Path) -> Result<PathBuf, String> {
    let wheels =
        || entries(folder).into_iter().filter(|path| path.extension().is_some_and(|end| end == "whl"));
    wheels().try_for_each(|old| std::fs::remove_file(&old).map_err(failure(&old)))?;
    finish(maturin.arg("--out").arg(folder))?;
    wheels().next().ok_or_else(|| "maturin made no wheel".to_owned())
}
