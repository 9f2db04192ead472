//! The tests in `peers/`, in which programs that others wrote read what Defilade writes, and the other way round.

use crate::shell::{Outcome, binary, find_or_install, finish, npm};
use crate::venv::Venv;

/// Open-DIS pins an old NumPy, so the peers have a Python environment of their own.
const PEERS: Venv = Venv("peers");

/// Installs the peers, and lints.
pub fn prepare() -> Outcome {
    find_or_install(&["tshark"]).ok_or("tshark is not on PATH. Install Wireshark's command line.")?;
    finish(&mut npm("peers/msdl", "ci --ignore-scripts --no-audit --no-fund"))?;
    PEERS.install_and_lint()
}

/// Needs the packages that [`prepare`] installs, and the binary that the Rust tests build.
pub fn test() -> Outcome {
    finish(PEERS.module("pytest -q -rs").env("DEFILADE", binary("debug")))?;
    finish(npm("peers/msdl", "test").env("DEFILADE", binary("debug")))
}
