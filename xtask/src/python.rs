//! The Python package in `python/`: its checks, its wheel and its tests.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::notices;
use crate::shell::{Outcome, binary, command, entries, failure, finish, root, target, with_clippy};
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
    // maturin packs whatever lies in the package.
    let (licenses, mut text) = (root().join("python/src/defilade/LICENSES.txt"), String::new());
    for path in ["LICENSE-MIT", "LICENSE-APACHE"].map(|name| root().join(name)) {
        text += &(std::fs::read_to_string(&path).map_err(failure(&path))? + "\n\n");
    }
    text += "The station serves the licenses of its page at /licenses.txt. These libraries are built in:\n\n";
    std::fs::write(&licenses, text + &notices::of_rust_libraries()?).map_err(failure(&licenses))?;
    let wheel = build(maturin().arg("--release"), folder);
    std::fs::remove_file(&licenses).map_err(failure(&licenses))?;
    wheel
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
