//! What befell a unit beside its changes of task: missions, refusals, successions, changes of morale, and its
//! dealings with the supporting arms.

use defilade_base::{Tick, UnitId};
use defilade_model::{Echelon, EventKind, StaffNote};
use defilade_record::Recording;

use super::{Dated, Hindsight, arms_news};
use crate::tasks::Wording;
use crate::{names, words};

/// News this long before the last still counts as recent.
const RECENT_S: u32 = 900;
/// The most recent news that is told, of the supporting arms and of the rest each.
const MOST_TOLD: usize = 6;

/// The news of `unit` up to `time`, in order.
pub(super) fn of(
    recording: &Recording,
    wording: &Wording<'_>,
    unit: UnitId,
    time: Tick,
    hindsight: Hindsight,
) -> Vec<Dated> {
    let so_far = recording.events().iter().take_while(|event| event.time <= time);
    let dated = so_far.filter_map(|event| {
        let words = sentence(recording, unit, &event.kind)?;
        Some(Dated { time_s: event.time, words })
    });
    let mut news = latest(dated.collect(), time, hindsight);
    news.extend(latest(arms_news::of(recording, wording, unit, time), time, hindsight));
    news.sort_by_key(|one| one.time_s);
    news
}

fn latest(mut news: Vec<Dated>, time: Tick, hindsight: Hindsight) -> Vec<Dated> {
    if hindsight == Hindsight::Recent {
        // The last news stays however old it is, for it may be why the unit has done nothing since.
        let last = news.last().map_or(time, |last| last.time_s);
        let old = news.partition_point(|one| last.since(one.time_s) > RECENT_S);
        news.drain(..old.max(news.len().saturating_sub(MOST_TOLD)));
    }
    news
}

fn sentence(recording: &Recording, wanted: UnitId, kind: &EventKind) -> Option<String> {
    Some(match *kind {
        EventKind::Refused { ref refusal } if refusal.unit == wanted => {
            format!("It answered that it could not carry out “{}”, because {}.", refusal.task, refusal.reason)
        }
        EventKind::Staff { note: StaffNote::Mission { unit, role, ref objective, ref reason }, .. }
            if names::chain(&recording.header().scenario.units, wanted).any(|one| one == unit) =>
        {
            let whom =
                if unit == wanted { "it" } else { &recording.header().scenario.units[unit.index()].name };
            let objective = objective.as_ref().map_or(String::new(), |name| format!(", for {name}"));
            format!("The commander gave {whom} the mission “{}”{objective}, because {reason}.", role.name())
        }
        EventKind::Blocked { unit } if unit == wanted => {
            "The ground let it go no nearer to its goal.".to_owned()
        }
        EventKind::MoraleChanged { unit, morale } if unit == wanted => {
            let has_units = recording.header().scenario.units[unit.index()].echelon > Echelon::Platoon;
            format!("{} {}.", if has_units { "Its headquarters" } else { "It" }, words::morale_change(morale))
        }
        EventKind::TookCommand { unit, leader } if unit == wanted => match leader {
            Some(leader) => {
                format!("Its leader had fallen, and {} took command.", recording.entity(leader).name)
            }
            None => "Its headquarters had been lost, and a unit below took command.".to_owned(),
        },
        _ => return None,
    })
}
