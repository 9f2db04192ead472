//! Each side's color and frame.

use defilade_base::SideId;
use defilade_model::{CommanderKind, Relation, Scenario};

use crate::svg::Rgb;
use crate::words;

/// Line and fill colors. The first fill of each list is that of APP-6.
const FRIENDLY: [(u32, u32); 3] = [(0x1253c4, 0x80e0ff), (0x08787f, 0x9aeadb), (0x4338a8, 0xbfc4ff)];
const HOSTILE: [(u32, u32); 4] =
    [(0xc81a1a, 0xff8080), (0xb85c00, 0xffbe73), (0x8e24aa, 0xe2a8f0), (0x6d4030, 0xd2ab98)];
const NEUTRAL: [(u32, u32); 2] = [(0x1e7d32, 0xaaffaa), (0x6f7300, 0xe8ee8c)];

/// How one side is shown.
#[derive(Clone, Debug)]
pub(crate) struct Look {
    /// Its name as it stands in a sentence.
    pub name: String,
    /// How it stands to the side whose map this is. It picks the frame of its symbols.
    pub relation: Relation,
    pub line: Rgb,
    pub fill: Rgb,
}

/// The look of each side. The map is the first side's, unless that would paint a side named Blue red or one
/// named Red blue. Civilians are shown as neutral, and it is never their map.
pub(crate) fn looks(scenario: &Scenario) -> Vec<Look> {
    let is_named = |index: usize, name: &str| scenario.sides[index].name.eq_ignore_ascii_case(name);
    let is_civilian = |index: usize| scenario.sides[index].commander == CommanderKind::Civilian;
    let mut order: Vec<usize> = (0..scenario.sides.len()).collect();
    order.sort_by_key(|&index| (is_civilian(index), !is_named(index, "blue"), is_named(index, "red")));
    let own = order.first().copied().unwrap_or(0);
    let relation = |index| {
        let relation = scenario.relations.between(SideId::at(own), SideId::at(index));
        if is_civilian(index) { Relation::Neutral } else { relation }
    };
    let rank = |index| (index != own, !is_named(index, "red"), index);
    let look = |index: usize| {
        let palette: &[(u32, u32)] = match relation(index) {
            Relation::Friendly => &FRIENDLY,
            Relation::Hostile => &HOSTILE,
            Relation::Neutral => &NEUTRAL,
        };
        let before =
            order.iter().filter(|&&other| relation(other) == relation(index) && rank(other) < rank(index));
        let (line, fill) = palette[before.count() % palette.len()];
        let name = words::capitalized(&scenario.sides[index].name);
        Look { name, relation: relation(index), line: Rgb(line), fill: Rgb(fill) }
    };
    (0..scenario.sides.len()).map(look).collect()
}
