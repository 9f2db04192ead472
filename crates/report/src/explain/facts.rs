//! Gathering an explanation from a recording.

use defilade_base::{EntityId, Tick, UnitId, math};
use defilade_model::{Care, Damage, Decision, DrillId, Echelon, EventKind, Level, Verdict};
use defilade_record::statistics::{self, Strength};
use defilade_record::{Playback, Recording};
use defilade_terrain::{MobilityClass, Terrain};

use super::{Change, Choice, Dated, Doing, EntityAccount, Explanation, Hindsight, Quality, Subunit, news};
use crate::tasks::Wording;
use crate::{Subject, names, words};

/// How many changes before the latest are listed, unless all are asked for.
const FEW_CHANGES: usize = 4;

/// A recording, played up to the moment.
struct Scene<'a> {
    recording: &'a Recording,
    playback: Playback<'a>,
    wording: Wording<'a>,
}

pub(super) fn gather(
    recording: &Recording,
    terrain: Option<&Terrain>,
    subject: Subject,
    time: Tick,
    hindsight: Hindsight,
) -> Explanation {
    let (header, mut playback) = (recording.header(), recording.playback());
    playback.advance_to(time);
    let asked = &header.scenario.units[subject.unit.index()];
    let scene = Scene { recording, playback, wording: Wording { header, terrain, side: asked.side } };
    let id = scene.decider(subject.unit);
    let unit = &header.scenario.units[id.index()];
    let is_aggregate = scene.playback.units()[id.index()].aggregate.is_some();

    let all: Vec<(Tick, &Decision)> = decisions(recording).filter(|one| one.1.unit == id).collect();
    let (past, future) = all.split_at(all.partition_point(|one| one.0 <= time));
    let earlier = &past[..past.len().saturating_sub(1)];
    let earlier_left_out =
        if hindsight == Hindsight::All { 0 } else { earlier.len().saturating_sub(FEW_CHANGES) };
    Explanation {
        format: 1,
        time_s: time,
        side: header.scenario.sides[unit.side.index()].name.clone(),
        unit: asked.name.clone(),
        explained_by: unit.name.clone(),
        kind: words::kind_of(unit),
        is_headquarters: unit.echelon > Echelon::Platoon,
        is_aggregate,
        entity: subject.entity.map(|entity| scene.entity(entity)),
        strength: scene.strength(id),
        in_action: scene.is_in_action(id),
        has_reasons: header.has_minds(),
        doing: if is_aggregate { scene.task_of_aggregate(id) } else { scene.doing(past) },
        subunits: scene.subunits(id),
        order: scene.order(id),
        decision: past.last().filter(|_| !is_aggregate).map(choice),
        morale: scene.playback.units()[id.index()].morale,
        cut_off: scene.playback.units()[id.index()].cut_off,
        recent: news::of(recording, &scene.wording, id, time, hindsight),
        earlier: earlier[earlier_left_out..].iter().map(change).collect(),
        earlier_left_out,
        next: future.first().map(change),
    }
}

fn decisions(recording: &Recording) -> impl Iterator<Item = (Tick, &Decision)> {
    recording.events().iter().filter_map(|event| match &event.kind {
        EventKind::Decided { decision } => Some((event.time, decision.as_ref())),
        _ => None,
    })
}

fn change(&(time_s, decision): &(Tick, &Decision)) -> Change {
    let winner = decision.proposals.iter().find(|proposed| proposed.won);
    let reason = match decision.verdict {
        Verdict::Froze => Some("it was overwhelmed".to_owned()),
        _ => winner.map(|winner| winner.reason.clone()),
    };
    Change { time_s, outcome: decision.outcome.clone(), reason }
}

fn choice(&(time_s, decision): &(Tick, &Decision)) -> Choice {
    let qualities = words::qualities(&decision.profile).into_iter().chain([("means", decision.means)]);
    let quality = |(name, level): (_, Level)| Quality { name, term: level.term(), level: level.value() };
    Choice {
        time_s,
        proposals: decision.proposals.clone(),
        verdict: decision.verdict,
        outcome: decision.outcome.clone(),
        profile: qualities.map(quality).collect(),
    }
}

impl Scene<'_> {
    /// The unit that decides for `unit`: itself, unless it is a part of a closed aggregate, or of a platoon and has never
    /// acted alone.
    fn decider(&self, unit: UnitId) -> UnitId {
        if let Some(whole) = self.playback.units()[unit.index()].aggregate {
            return whole;
        }
        let units = &self.recording.header().scenario.units;
        let decides = |&id: &UnitId| {
            let mut so_far = decisions(self.recording).take_while(|one| one.0 <= self.playback.now());
            names::is_group(units, id) || so_far.any(|one| one.1.unit == id)
        };
        let chain = || names::chain(units, unit);
        chain().find(decides).or_else(|| chain().last()).unwrap_or(unit)
    }

    /// The entities of a unit and of those below it that have joined the battle.
    fn members(&self, unit: UnitId) -> impl Iterator<Item = EntityId> {
        let units = &self.recording.header().scenario.units;
        let is_member =
            move |&id: &EntityId| names::chain(units, self.recording.entity(id).unit).any(|up| up == unit);
        (0..self.playback.entities().len()).map(EntityId::at).filter(is_member)
    }

    fn is_in_action(&self, unit: UnitId) -> bool {
        self.members(unit).any(|id| self.playback.entities()[id.index()].is_in_action())
    }

    fn strength(&self, unit: UnitId) -> String {
        let ([mut left, mut lost, mut prisoners], mut places) = ([Strength::default(); 3], Vec::new());
        let (mut away, mut expended) = (Strength::default(), 0);
        for id in self.members(unit) {
            let state = self.playback.entities()[id.index()];
            if state.expended {
                expended += 1;
                continue;
            }
            let tally = match state.damage {
                Damage::Destroyed => &mut lost,
                _ if state.surrendered => &mut prisoners,
                _ if state.away => &mut away,
                _ => &mut left,
            };
            tally.add(self.recording.entity(id));
            places.extend((state.is_in_action() && !state.away).then_some(state.at));
        }
        let are_civilians = self.members(unit).all(|id| self.recording.entity(id).traits.is_civilian);
        let place = math::centroid(places).map(|at| self.wording.whereabouts(at));
        let mut text = match place {
            Some(place) if are_civilians => format!("It had {}, {place}.", words::civilians(left)),
            Some(place) => format!("It had {} in action, {place}.", words::strength(left)),
            None if away.entities() > 0 => "It had nobody on the map.".to_owned(),
            None => "It had nobody in action.".to_owned(),
        };
        if away.entities() > 0 {
            text += &format!(" It had {} at its airfield or on the way.", words::strength(away));
        }
        if expended > 0 {
            text += &format!(" It had expended {}.", words::count(expended, "munition"));
        }
        if lost.entities() > 0 && are_civilians {
            text += &format!(" {} had come to harm.", words::civilians(lost));
        } else if lost.entities() > 0 {
            text += &format!(" It had lost {}.", words::strength(lost));
        }
        if prisoners.entities() > 0 {
            text += &format!(" {} had surrendered.", words::strength(prisoners));
        }
        text
    }

    /// `past` is the unit's decisions so far.
    fn doing(&self, past: &[(Tick, &Decision)]) -> Option<Doing> {
        let (_, latest) = past.last()?;
        let (drill, waiting) = latest.stack.split_last()?;
        // A decision to go on begins no step, so the step may be older than it.
        let &(since, _) = past.iter().rev().take_while(|one| one.1.stack == latest.stack).last()?;
        // A step of the same second may be that of the drill before, or be recorded ahead of the decision.
        let events = self.recording.events_between(Tick(since.0.saturating_sub(1)), self.playback.now());
        let step = events.iter().rev().find_map(|event| match event.kind {
            EventKind::Stepped { unit, drill: id, ref step }
                if unit == latest.unit && (event.time > since || id == DrillId::of(drill)) =>
            {
                Some((Dated { time_s: event.time, words: step.clone() }, id))
            }
            _ => None,
        });
        let (header, (step, step_of)) = (self.recording.header(), step.unzip());
        Some(Doing {
            drill: drill.clone(),
            about: header.drills.get(drill).cloned().unwrap_or_default(),
            step,
            step_of: step_of
                .and_then(|id| header.drill_name(id))
                .filter(|name| name != drill)
                .map(str::to_owned),
            waiting: waiting.iter().rev().cloned().collect(),
        })
    }

    fn task_of_aggregate(&self, unit: UnitId) -> Option<Doing> {
        let drill = self.playback.units()[unit.index()].drill?;
        let about = self.recording.header().drills.get(drill).cloned().unwrap_or_default();
        Some(Doing { drill: drill.to_owned(), about, step: None, step_of: None, waiting: Vec::new() })
    }

    fn subunits(&self, parent: UnitId) -> Vec<Subunit> {
        let units = self.recording.header().scenario.units.iter().enumerate();
        let below = units.filter(|&(index, unit)| {
            unit.parent == Some(parent) && self.decider(UnitId::at(index)) == UnitId::at(index)
        });
        let subunits = below.map(|(index, unit)| {
            let (state, in_action) = (self.playback.units()[index], self.is_in_action(UnitId::at(index)));
            let drill = state.drill.filter(|_| in_action).map(str::to_owned);
            Subunit { unit: unit.name.clone(), drill, morale: state.morale, in_action }
        });
        subunits.collect()
    }

    fn order(&self, unit: UnitId) -> Option<Dated> {
        let so_far = self.recording.events().iter().take_while(|event| event.time <= self.playback.now());
        let orders = so_far.filter_map(|event| match event.kind {
            EventKind::Ordered { order } if order.unit == unit => Some((event.time, order)),
            _ => None,
        });
        let (time_s, order) = orders.last()?;
        let mut parts = vec![self.wording.task(order.task).to_owned()];
        parts.extend(order.task.mission().iter().flat_map(|mission| self.wording.particulars(mission)));
        let has_units = self.recording.header().scenario.units[unit.index()].echelon > Echelon::Platoon;
        parts.extend((order.alone && has_units).then(|| "for its headquarters alone".to_owned()));
        Some(Dated { time_s, words: parts.join(", ") })
    }

    fn entity(&self, id: EntityId) -> EntityAccount {
        let info = self.recording.entity(id);
        EntityAccount { name: info.name.clone(), equipment: info.equipment.clone(), state: self.state_of(id) }
    }

    fn state_of(&self, id: EntityId) -> String {
        let Some(state) = self.playback.entities().get(id.index()) else {
            return "had not yet joined the battle".to_owned();
        };
        let is_soldier = self.recording.entity(id).mobility == MobilityClass::Foot;
        let place = self.wording.whereabouts(state.at);
        let mut losses = statistics::losses(self.recording);
        if let Some(loss) = losses.find(|loss| loss.victim == id && loss.time <= self.playback.now()) {
            let fate = if is_soldier { "put out of action" } else { "destroyed" };
            let cause = match loss.mishap {
                Some(mishap) => words::mishap(mishap),
                None => &self.recording.entity(loss.killer).name,
            };
            let since = state.care.map_or("", since_wounded);
            let place = self.wording.whereabouts(loss.at);
            return format!("had been {fate} at {} by {cause}, {place}{since}", loss.time);
        }
        if state.expended {
            return format!("had been expended, {place}");
        }
        if state.away {
            return "was off the map".to_owned();
        }
        if state.surrendered {
            return format!("had surrendered, {place}");
        }
        let health = match state.damage {
            Damage::Mobility => "unable to move",
            Damage::Firepower => "unable to fire",
            _ if state.is_damaged() => "damaged",
            _ if is_soldier => "unhurt",
            _ => "undamaged",
        };
        let flags = [
            (true, health),
            (state.down, if is_soldier { "pinned down" } else { "suppressed" }),
            (state.sensor_out, "without its sights"),
            (state.radio_out, "without its radio"),
            (state.out_of_fuel, "out of fuel"),
            (state.dug_in, "dug in"),
            (state.camouflaged, "camouflaged"),
        ];
        let flags = flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1.to_owned());
        let ride = state.carrier.map(|carrier| format!("riding in {}", self.recording.entity(carrier).name));
        let tow = state.borne_by.map(|tractor| format!("towed by {}", self.recording.entity(tractor).name));
        let flight = (state.height_m > 0.0).then(|| match state.height_m {
            ..1.0 if is_soldier => "indoors".to_owned(),
            height_m if is_soldier => format!("indoors, {height_m:.0} m up"),
            height_m => format!("{height_m:.0} m above the ground"),
        });
        format!("was {}, {place}", words::list(flags.chain(ride).chain(tow).chain(flight)))
    }
}

/// Words that follow those on a soldier's fall.
fn since_wounded(care: Care) -> &'static str {
    match care {
        Care::Wounded => ", and lay wounded",
        Care::Evacuated => ", and was in an ambulance",
        Care::Admitted => ", and was at an aid station",
        Care::Treated => ", and had been treated",
        Care::Died => ", and had died of his wounds",
        _ => "",
    }
}
