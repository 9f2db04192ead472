//! `defilade scenario drills`

use defilade_model::drill::{DrillKind, Drills, Need};
use defilade_scenario::{bundled_catalog, bundled_drill};
use miette::IntoDiagnostic;
use serde::Serialize;

use super::word;
use crate::outputs;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  defilade scenario drills
  defilade scenario drills ambush > drills/ambush.toml")]
pub struct Args {
    /// The drill whose file to print [default: list them all]
    name: Option<String>,

    /// Print the list as one JSON document
    #[arg(long, conflicts_with = "name")]
    json: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    kind: DrillKind,
    needs: &'a [Need],
    about: &'a str,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        if let Some(name) = &self.name {
            return outputs::print(bundled_drill(name)?.trim_end());
        }
        let catalog = bundled_catalog();
        let drills = Drills::new(&catalog.drills).into_diagnostic()?;
        let rows = drills.all().iter().map(|drill| Row {
            name: &drill.name,
            kind: drill.kind,
            needs: &drill.needs,
            about: &catalog.drills[&drill.name].about,
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by_key(|row| (row.kind as u8, row.name));
        if self.json {
            return outputs::print_json(&serde_json::json!({ "drills": rows }));
        }
        let width = rows.iter().map(|row| row.name.len()).max().unwrap_or_default();
        rows.iter().try_for_each(|Row { name, kind, about, .. }| {
            outputs::print(format_args!("{name:width$}  {:8}  {about}", word(kind)))
        })
    }
}
