//! The flags that say who commands a side, and what it remembers.

use std::path::{Path, PathBuf};

use defilade_base::SideId;
use defilade_model::{CommanderKind, Memory, Scenario};
use defilade_scenario::{Contestant, Setup};
use miette::{IntoDiagnostic, ensure, miette};

use crate::outputs;

#[derive(clap::Args)]
pub struct CommanderFlags {
    /// Who commands a side: full, rush or hold; repeat it for several sides. full takes options, as in
    /// red=full:difficulty=easy,boldness=0.8
    #[arg(long, value_name = "SIDE=NAME", value_parser = side_and_commander)]
    commander: Vec<(String, Contestant)>,

    /// A file in which a side's full commander keeps what it learns of its opponent; `run` makes it, and adds to it
    #[arg(long, value_name = "SIDE=FILE", value_parser = side_and_file)]
    memory: Vec<(String, PathBuf)>,
}

/// The memory files of a battle.
#[derive(Default)]
pub struct Memories(Vec<(SideId, PathBuf)>);

impl CommanderFlags {
    /// Appoints the commanders, and has them read their memories. `file` is the scenario's.
    pub fn apply(&self, setup: &mut Setup, file: &Path) -> miette::Result<Memories> {
        let (scenario, mut memories) = (&mut setup.scenario, Memories::default());
        for (name, contestant) in &self.commander {
            let side = side(scenario, file, "--commander", name)?;
            contestant
                .appoint(scenario, &setup.catalog, side)
                .map_err(|cause| miette!("--commander: {cause}"))?;
        }
        for (name, path) in &self.memory {
            let side = side(scenario, file, "--memory", name)?;
            ensure!(
                scenario.sides[side.index()].commander == CommanderKind::Full,
                "--memory: only a full commander learns; add --commander {name}=full"
            );
            let is_taken = |other: &(SideId, PathBuf)| {
                other.0 == side || outputs::real_path(&other.1) == outputs::real_path(path)
            };
            ensure!(
                !memories.0.iter().any(is_taken),
                "--memory: give each side one file, and each file one side"
            );
            outputs::claim(path, true)?;
            scenario.conduct.temperaments[side.index()].memory.absorb(&defilade_scenario::load_memory(path)?);
            memories.0.push((side, path.clone()));
        }
        Ok(memories)
    }
}

impl Memories {
    /// The sides that have one.
    pub fn sides(&self) -> impl Iterator<Item = SideId> {
        self.0.iter().map(|one| one.0)
    }

    /// Adds each side's lesson to its file. That is read again, for another battle may have added to it since.
    pub fn add(&self, lessons: &[Memory]) -> miette::Result<()> {
        for ((_, path), lesson) in self.0.iter().zip(lessons) {
            let mut memory = defilade_scenario::load_memory(path)?;
            memory.absorb(lesson);
            defilade_scenario::save_memory(path, &memory).into_diagnostic()?;
        }
        Ok(())
    }
}

/// The side that `flag` names in the scenario from `file`.
pub fn side(scenario: &Scenario, file: &Path, flag: &str, name: &str) -> miette::Result<SideId> {
    let names: Vec<&str> = scenario.sides.iter().map(|side| side.name.as_str()).collect();
    names.iter().position(|side| *side == name).map(SideId::at).ok_or_else(|| {
        miette!("{flag}: {} has no side `{name}`; its sides are {}", file.display(), names.join(", "))
    })
}

fn side_and_commander(text: &str) -> Result<(String, Contestant), String> {
    // Both a side's name and a commander's options may hold the sign.
    let splits = || text.match_indices('=').map(|(at, _)| (&text[..at], &text[at + 1..]));
    let is_named = |split: &(&str, &str)| {
        split.1.split(':').next().is_some_and(|kind| kind.parse::<CommanderKind>().is_ok())
    };
    let (side, commander) =
        splits().find(is_named).or_else(|| splits().next()).ok_or("write SIDE=NAME, as in red=rush")?;
    Ok((side.trim().to_owned(), commander.parse()?))
}

fn side_and_file(text: &str) -> Result<(String, PathBuf), &'static str> {
    let split = text.split_once('=').filter(|(_, file)| !file.is_empty());
    let (side, file) = split.ok_or("write SIDE=FILE, as in red=red-memory.toml")?;
    Ok((side.trim().to_owned(), file.into()))
}
