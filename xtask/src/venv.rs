//! A Python environment for one folder of the workspace.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::shell::{Outcome, command, finish, root, target};

const PROGRAMS: &str = if cfg!(windows) { "Scripts" } else { "bin" };

/// The folder, which has a `requirements.txt`.
pub struct Venv(pub &'static str);

impl Venv {
    /// Makes an environment, and gives the folder of its programs.
    pub fn create(home: &Path) -> Result<PathBuf, String> {
        let python = if cfg!(windows) { "python" } else { "python3" };
        finish(command(python, "-m venv").arg(home))
            .map_err(|cause| format!("{cause}\nThe tests need Python 3.11 or later, with venv."))?;
        Ok(home.join(PROGRAMS))
    }

    pub fn install_and_lint(&self) -> Outcome {
        Self::create(&target().join(self.0))?;
        finish(&mut self.module("pip install --quiet --disable-pip-version-check -r requirements.txt"))?;
        finish(&mut self.module("ruff format --check"))?;
        finish(&mut self.module("ruff check"))
    }

    pub fn program(&self, name: &str) -> PathBuf {
        target().join(self.0).join(PROGRAMS).join(name)
    }

    /// A module with its arguments, to be run in the folder.
    pub fn module(&self, arguments: &str) -> Command {
        let mut python = Command::new(self.program("python"));
        python.arg("-m").args(arguments.split(' ')).current_dir(root().join(self.0));
        python
    }
}
