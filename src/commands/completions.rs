//! `defilade completions`

use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Cli, outputs};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  defilade completions bash > ~/.local/share/bash-completion/completions/defilade
  defilade completions fish > ~/.config/fish/completions/defilade.fish")]
pub struct Args {
    /// The shell
    shell: Shell,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
        outputs::print(String::from_utf8_lossy(&script).trim_end())
    }
}
