//! A recorded battle, ready to be shown at any moment.

mod moment;
pub mod overview;
pub mod staff;

use std::collections::BTreeMap;
use std::sync::Arc;

use defilade_base::{EntityId, SideId, Tick, TrackId, UnitId, Vec2};
use defilade_model::{Control, EventKind, Picture, Scenario};
use defilade_record::{Playback, Recording};
use defilade_scenario::Setup;
use defilade_terrain::Terrain;

use crate::view::forces::Roll;
use crate::view::{Point, point};

/// Seconds between the states that a moment is played forward from, and between the points of a trail.
const KEY_S: u32 = 120;
const TRAIL_S: u32 = 30;
const MOST_ENTITY_SECONDS: u64 = 200_000_000;

/// The truth and each side's picture at one moment.
#[derive(Clone)]
struct Key<'a> {
    playback: Playback<'a>,
    pictures: Vec<Picture>,
}

type Keys<'a> = Vec<Key<'a>>;

self_cell::self_cell!(
    struct Reel {
        owner: Arc<Recording>,
        #[covariant]
        dependent: Keys,
    }
);

pub struct Review {
    reel: Reel,
    terrain: Arc<Terrain>,
    pub roll: Roll,
    /// The number under which each side knew each entity.
    tracks: BTreeMap<(SideId, EntityId), TrackId>,
    /// By unit: when it joined the battle.
    arrivals: Vec<Tick>,
    /// Of each platoon and headquarters: the times at which it had moved, and where it was.
    trails: BTreeMap<UnitId, Vec<(u32, Point)>>,
}

impl Review {
    /// Plays the recording through once.
    pub fn new(recording: Recording, setup: &Setup) -> Self {
        let (scenario, mut tracks, mut spawned) = (&recording.header().scenario, BTreeMap::new(), Vec::new());
        let mut arrivals = vec![Tick(0); recording.opening_header().scenario.units.len()];
        for event in recording.events() {
            match &event.kind {
                EventKind::Acquired { observer, target, track, .. } => {
                    tracks.insert((recording.entity(*observer).side, *target), *track);
                }
                EventKind::Spawned { spec, .. } => spawned.push(&**spec),
                EventKind::Controlled(control) => {
                    if let Control::Reinforce(new) = &**control {
                        arrivals.extend(new.units.iter().map(|_| event.time));
                    }
                }
                _ => {}
            }
        }
        let kinds = recording.header().equipment.keys().cloned().collect();
        let roll = Roll::new(scenario, scenario.entities.iter().chain(spawned), &setup.catalog, kinds);
        let mut trails = BTreeMap::new();
        let reel = Reel::new(Arc::new(recording), |recording| play_through(recording, &roll, &mut trails));
        Self { reel, terrain: setup.terrain.clone(), roll, tracks, arrivals, trails }
    }

    pub fn recording(&self) -> &Arc<Recording> {
        self.reel.borrow_owner()
    }

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    pub fn scenario(&self) -> &Scenario {
        &self.recording().header().scenario
    }

    fn key_at(&self, time: Tick) -> Key<'_> {
        let keys = self.reel.borrow_dependent();
        let mut key =
            keys[((time.0 / (KEY_S * stretch(self.recording()))) as usize).min(keys.len() - 1)].clone();
        key.advance(self.recording(), time);
        key
    }
}

impl Key<'_> {
    fn advance(&mut self, recording: &Recording, time: Tick) {
        let (changes, from) = (recording.picture_changes(), self.playback.now());
        let later = &changes[changes.partition_point(|change| change.time <= from)..];
        for change in later.iter().take_while(|change| change.time <= time) {
            if let Some(picture) = self.pictures.get_mut(change.side.index()) {
                picture.learn(&change.report);
            }
        }
        self.playback.advance_to(time);
    }
}

fn play_through<'a>(
    recording: &'a Recording,
    roll: &Roll,
    trails: &mut BTreeMap<UnitId, Vec<(u32, Point)>>,
) -> Keys<'a> {
    let sides = (0..recording.header().scenario.sides.len()).map(SideId::at);
    let pictures = sides.map(|side| recording.picture_at(side, Tick(0))).collect();
    let (mut key, mut keys) = (Key { playback: recording.playback(), pictures }, Vec::new());
    for time in (0..=recording.end().0).step_by((TRAIL_S * stretch(recording)) as usize) {
        key.advance(recording, Tick(time));
        for (unit, party) in moment::parties(recording, &key.playback, roll) {
            let trail = trails.entry(unit).or_default();
            let has_moved =
                |at: &Vec2| trail.last().is_none_or(|(_, last)| at.distance(Vec2::from(*last)) > 15.0);
            let moved = party.living_middle().filter(has_moved);
            trail.extend(moved.map(|at| (time, point(at))));
        }
        if time.is_multiple_of(KEY_S * stretch(recording)) {
            keys.push(key.clone());
        }
    }
    keys
}

/// Seeks in a recorded battle as the station's review does, without a server.
pub struct Seeker(Review);

impl Seeker {
    /// Plays the recording through once. `setup` is that of its folder.
    pub fn new(recording: Recording, setup: &Setup) -> Self {
        Self(Review::new(recording, setup))
    }

    /// What a side's commander believed at `time`, or without a side what was so: the `View` of the station's API.
    pub fn view(&self, time: Tick, side: Option<SideId>) -> impl serde::Serialize + use<> {
        self.0.view(time, side.filter(|side| side.index() < self.0.scenario().sides.len()))
    }
}

/// Multiplies the time between keys and between the points of trails, so that a long battle of very many entities takes
/// no more room than a brigade's few hours.
fn stretch(recording: &Recording) -> u32 {
    (u64::from(recording.end().0) * recording.entities().len() as u64).div_ceil(MOST_ENTITY_SECONDS).max(1)
        as u32
}
