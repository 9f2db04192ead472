//! The whole state of a battle, as plain data.

use std::io::Write;
use std::sync::Arc;

use defilade_base::{SideId, Tick, UnitId};
use defilade_behavior::{Mind, Subordinate};
use defilade_commander::Commander;
use defilade_model::{Asset, Briefing, Charter, Order, Scenario, Setting};
use defilade_world::{GroupId, GroupInfo, World};
use serde::{Deserialize, Serialize};

use crate::aggregates::Aggregates;
use crate::command::Command;

/// All that changes in a battle, minds included. With its stage, it decides all that follows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    pub(crate) world: World,
    /// By group.
    pub(crate) minds: Vec<Mind>,
    /// By side.
    pub(crate) commanders: Vec<Commander>,
    /// The scenario's orders that have yet to be sent, the last first.
    #[serde(default)]
    pub(crate) script: Vec<(Tick, Order)>,
    #[serde(default)]
    pub(crate) command: Command,
    /// The scenario as players, the umpire and injects have changed it. Saves before format 5 lack it.
    #[serde(default)]
    pub(crate) scenario: Option<Arc<Scenario>>,
    /// The places in its list of the injects that have been set off.
    #[serde(default)]
    pub(crate) injected: Vec<usize>,
    #[serde(default, skip_serializing_if = "Aggregates::is_empty")]
    pub(crate) aggregates: Aggregates,
}

impl Snapshot {
    pub(crate) fn new(scenario: &Scenario, setting: &Setting) -> Result<Self, String> {
        let (mut world, conduct) = (World::new(scenario, setting)?, &scenario.conduct);
        let mut doctrines = conduct.characters.iter().filter_map(|character| character.doctrine.as_ref());
        if let Some(name) = doctrines.find(|&name| !setting.catalog.doctrines.contains_key(name)) {
            return Err(format!("the catalog lacks the doctrine `{name}`"));
        }
        if let Some(measure) = conduct
            .measures
            .iter()
            .find(|one| one.points.is_empty() || one.side.index() >= scenario.sides.len())
        {
            return Err(format!("the control measure `{}` has no side or no place", measure.name));
        }
        // A squad with a plan of its own acts apart from its platoon.
        let mut planned: Vec<UnitId> = conduct.plans.iter().map(|plan| plan.unit).collect();
        planned.sort_unstable();
        for unit in planned {
            world.detach(setting, unit);
        }
        let units: Vec<UnitId> = world.groups().map(|group| group.unit).collect();
        let assets = assets_by_side(scenario, setting, &units);
        let minds = new_minds(scenario, setting, &world, &assets, 0);
        let script = conduct.orders.iter().rev().copied().collect();
        let commanders = scenario.sides.iter().zip(assets).enumerate().map(|(index, (side, assets))| {
            Commander::new(side.commander, briefing(scenario, SideId::at(index), assets))
        });
        let command = Command::new(scenario, setting, &world, &units)?;
        let mut snapshot = Self {
            command,
            minds,
            commanders: commanders.collect(),
            script,
            world,
            scenario: Some(untitled(scenario)),
            injected: Vec::new(),
            aggregates: Aggregates::default(),
        };
        snapshot.form_aggregates(setting, scenario, UnitId(0));
        Ok(snapshot)
    }

    /// Its time.
    pub fn time(&self) -> Tick {
        self.world.now()
    }

    /// A hash of all of it: FNV-1a over its CBOR.
    pub fn hash(&self) -> u64 {
        let mut hasher = Fnv(0xcbf2_9ce4_8422_2325);
        ciborium::into_writer(self, &mut hasher).expect("plain data encodes, and hashing cannot fail");
        hasher.0
    }
}

/// A copy without the words that change nothing, so that they change no hash.
pub(crate) fn untitled(scenario: &Scenario) -> Arc<Scenario> {
    let mut copy = Scenario { name: String::new(), description: String::new(), ..scenario.clone() };
    copy.conduct.briefings.clear();
    Arc::new(copy)
}

pub(crate) fn briefing(scenario: &Scenario, side: SideId, assets: Vec<Asset>) -> Briefing {
    Briefing { assets, ..Briefing::of(scenario, side).without_appointed(scenario) }
}

/// The supporting arms among `units`, which are those that have a mind.
pub(crate) fn assets_by_side(scenario: &Scenario, setting: &Setting, units: &[UnitId]) -> Vec<Vec<Asset>> {
    let mut assets = vec![Vec::new(); scenario.sides.len()];
    for asset in Asset::all(scenario, &setting.kinds, units) {
        assets[scenario.units[asset.unit.index()].side.index()].push(asset);
    }
    assets
}

/// The minds of the world's groups from the one at `first` on.
pub(crate) fn new_minds(
    scenario: &Scenario,
    setting: &Setting,
    world: &World,
    assets: &[Vec<Asset>],
    first: usize,
) -> Vec<Mind> {
    let groups: Vec<GroupInfo> = world.groups().collect();
    let units: Vec<UnitId> = groups.iter().map(|group| group.unit).collect();
    let all = subordinates(scenario, &groups).into_iter().zip(Charter::all(scenario, &units));
    let mut bodies = Vec::new();
    let mind = |(index, (below, mut charter)): (usize, (Vec<Subordinate>, Charter))| {
        let group = groups[index];
        charter.learn_of(&assets[group.side.index()]);
        // Machines are neither tired nor afraid.
        world.bodies(GroupId::at(index), &mut bodies);
        charter.realism.friction &=
            bodies.is_empty() || !bodies.iter().all(|body| setting.kinds[body.kind].equipment.unmanned);
        Mind::new(group.unit, below, scenario.relations.has_neutrals(group.side)).chartered(charter)
    };
    all.enumerate().skip(first).map(mind).collect()
}

/// The groups that each group leads: those directly below it, less the supporting arms, which are pooled. Parents
/// come before their children in `groups`.
fn subordinates(scenario: &Scenario, groups: &[GroupInfo]) -> Vec<Vec<Subordinate>> {
    let mut below: Vec<Vec<Subordinate>> = vec![Vec::new(); groups.len()];
    for (index, group) in groups.iter().enumerate().rev() {
        below[index].reverse();
        let platoons = below[index].iter().map(|subordinate| subordinate.platoons).sum::<u32>().max(1);
        let is_support = |group: &GroupInfo| scenario.units[group.unit.index()].branch.is_support();
        if let Some(parent) =
            group.parent.filter(|parent| !is_support(group) || is_support(&groups[parent.index()]))
        {
            below[parent.index()].push(Subordinate { unit: group.unit, platoons });
        }
    }
    below
}

struct Fnv(u64);

impl Write for Fnv {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0 =
            bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
