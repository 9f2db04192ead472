//! Room for brigades. Several that race for one objective queue on the same roads, and few of them get to fight.

use defilade_model::{Holder, Role};

use super::appraisal::Tables;
use super::course::{MAIN, Part};
use crate::full::aims::Purpose;
use crate::full::estimate::Estimate;

/// Shares the brigades of a `securing` course out among the objectives by their points, on ways that do not cross.
pub(super) fn spread(estimate: &Estimate, tables: &Tables, parts: &mut [Option<Part>]) {
    // Where the enemy is settled, it takes all who were dealt to drive him out.
    let can_be_had = |aim: usize| {
        estimate.aims[aim].purpose == Purpose::Occupy
            && (tables.is_defensible[aim] || tables.is_contested[aim])
    };
    let (groups, mut aims): (Vec<usize>, Vec<usize>) = (0..parts.len())
        .filter_map(|group| Some((group, parts[group]?.aim)))
        .filter(|&(group, aim)| estimate.troops[group].is_brigade && can_be_had(aim))
        .unzip();
    let part = |aim: usize| {
        let role = if estimate.aims[aim].holder == Holder::Ours { Role::Defend } else { Role::Secure };
        Part { aim, role, place: MAIN }
    };
    let march_s = |brigade: usize, aim: usize| tables.time_s(groups[brigade], part(aim));

    // One that shares an objective goes where there are the most points for each brigade.
    for brigade in 0..aims.len() {
        let others = |aim: usize| (0..aims.len()).filter(|&one| one != brigade && aims[one] == aim).count();
        let share = |aim: usize| estimate.aims[aim].points / (others(aim) + 1) as f32;
        let dealt = aims[brigade];
        aims[brigade] = (0..estimate.aims.len())
            .filter(|&aim| others(dealt) > 0 && share(aim) > share(dealt))
            .filter(|&aim| can_be_had(aim) && march_s(brigade, aim) <= estimate.left_s)
            .max_by(|&a, &b| {
                share(a).total_cmp(&share(b)).then(march_s(brigade, b).total_cmp(&march_s(brigade, a)))
            })
            .unwrap_or(dealt);
    }

    // Two trade objectives for as long as that shortens their marches.
    let squared = |brigade: usize, aim: usize| march_s(brigade, aim) * march_s(brigade, aim);
    let pairs = || (0..groups.len()).flat_map(|one| (one + 1..groups.len()).map(move |other| (one, other)));
    for (one, other) in (0..3).flat_map(|_| pairs()) {
        let cost = |first: usize, second: usize| squared(one, first) + squared(other, second);
        if cost(aims[other], aims[one]) < cost(aims[one], aims[other]) {
            aims.swap(one, other);
        }
    }
    for (&group, aim) in groups.iter().zip(aims) {
        parts[group] = Some(part(aim));
    }
}
