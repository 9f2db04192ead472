//! Placeholder.

#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        miette::bail!("this command is not built yet")
    }
}
