//! Placeholder.

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> miette::Result<()> {
        miette::bail!("this command is not built yet")
    }
}
