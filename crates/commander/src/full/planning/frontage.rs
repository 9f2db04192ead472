//! Room for brigades. Several that make for one objective queue on the same roads, and few of them get to fight.

use defilade_model::{Holder, Role};

use super::appraisal::Tables;
use super::course::{MAIN, Part};
use crate::full::aims::Purpose;
use crate::full::estimate::Estimate;

/// Gives the brigades that are to keep objectives one each, as far as any is free, and by ways that do not cross.
pub(super) fn spread(estimate: &Estimate, tables: &Tables, parts: &mut [Option<Part>]) {
    // Where the enemy is settled, it takes all who were dealt to drive him out.
    let can_be_had = |aim: usize| {
        estimate.aims[aim].purpose == Purpose::Occupy
            && (tables.is_defensible[aim] || tables.is_contested[aim])
    };
    let keeps = |part: &Part| {
        matches!(part.role, Role::Secure | Role::Defend) && part.place == MAIN && can_be_had(part.aim)
    };
    let brigades: Vec<usize> = (0..parts.len())
        .filter(|&group| estimate.troops[group].is_brigade && parts[group].as_ref().is_some_and(keeps))
        .collect();

    for &group in &brigades {
        let takers = |aim: usize| parts.iter().flatten().filter(|part| part.aim == aim).count();
        let shares = |other: &usize| *other != group && parts[*other] == parts[group];
        if !brigades.iter().any(shares) {
            continue;
        }
        let free = (0..estimate.aims.len()).filter(|&aim| can_be_had(aim) && takers(aim) == 0).map(|aim| {
            let role = if estimate.aims[aim].holder == Holder::Ours { Role::Defend } else { Role::Secure };
            Part { aim, role, place: MAIN }
        });
        let nearest = free
            .map(|part| (part, tables.time_s(group, part)))
            .filter(|(_, time_s)| *time_s <= estimate.left_s)
            .min_by(|a, b| a.1.total_cmp(&b.1));
        parts[group] = nearest.map(|(part, _)| part).or(parts[group]);
    }

    // Two trade objectives for as long as that shortens their marches.
    let squared = |group: usize, part: Option<Part>| {
        part.map(|part| tables.time_s(group, part)).map_or(0.0, |time_s| time_s * time_s)
    };
    let pairs = || brigades.iter().flat_map(|&one| brigades.iter().map(move |&other| (one, other)));
    for (one, other) in (0..3).flat_map(|_| pairs()).filter(|(one, other)| one < other) {
        let cost = |first, second| squared(one, first) + squared(other, second);
        if cost(parts[other], parts[one]) < cost(parts[one], parts[other]) {
            parts.swap(one, other);
        }
    }
}
