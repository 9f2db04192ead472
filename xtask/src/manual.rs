//! The tests in `manual/`, which run the commands of the README and the manual.

use std::path::Path;
use std::process::Command;

use crate::python;
use crate::shell::{Outcome, binary, find_or_install, finish};
use crate::venv::Venv;

const MANUAL: Venv = Venv("manual");

/// Installs what the commands need, lints, and checks the types.
pub fn prepare() -> Outcome {
    for program in ["curl", "jq"] {
        find_or_install(&[program])
            .ok_or_else(|| format!("{program} is not on PATH. The manual's examples need it."))?;
    }
    MANUAL.install_and_lint()?;
    finish(&mut MANUAL.module("mypy"))
}

/// With the long commands shortened. Needs what [`prepare`] and [`python::test`] install, and the tests' binary.
pub fn test() -> Outcome {
    finish(&mut pytest(&binary("debug")))
}

/// With every command as it is written.
pub fn test_in_full(program: &Path, wheel: &Path) -> Outcome {
    prepare()?;
    python::prepare()?;
    python::install(wheel)?;
    finish(pytest(program).env("DEFILADE_MANUAL", "full"))
}

fn pytest(program: &Path) -> Command {
    let mut pytest = MANUAL.module("pytest -q -rs");
    pytest.env("DEFILADE", program).env("DEFILADE_PYTHON", python::PACKAGE.program("python"));
    pytest
}
