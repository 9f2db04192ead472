//! The key to a battle's signs.

use std::collections::BTreeSet;

use defilade_base::{SideId, Vec2, vec2};
use defilade_model::{Branch, Echelon, EventKind, Goal, Relation, Unit};
use defilade_terrain::{CrossingKind, ObstacleKind};

use super::entities::{HULL_PT, Sign};
use super::history::{RECENT_FIRE_S, RECENT_TRAIL_S};
use super::sides::Look;
use super::{Battle, action, counters, fieldcraft, measures, objectives, obstacles, shells, symbol};
use crate::sheet::key::Entry;
use crate::svg::{Rgb, Svg, put};
use crate::words;

const STROKE: &str = "M-15 0h30";

/// A sign that is in the key only where a picture has it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Entity(Sign),
    /// Of a supporting unit that has a symbol.
    Branch(Branch),
    /// The same.
    Echelon(Echelon),
    AreaFire,
    Burst,
    Flare,
    Smoke,
    Obstacle(ObstacleKind),
    Lane,
    LaidBridge,
    Hazard,
    DugIn,
    Camouflaged,
    Broken,
    /// A kind of control measure, by its words in the key.
    Measure(&'static str),
}

/// The marks of one picture, or of several.
pub(crate) type Shown = BTreeSet<Mark>;

impl Battle<'_> {
    /// The signs that this battle's pictures can show, and of the rarer ones those that are `shown`.
    pub fn key(&self, is_close_up: bool, shown: &Shown) -> Vec<Entry> {
        let plain =
            Look { name: String::new(), relation: Relation::Friendly, line: Rgb::GRAY, fill: Rgb::WHITE };
        let own = self.looks.iter().find(|look| look.relation == Relation::Friendly).unwrap_or(&plain);
        let mut key = self.unit_key(&plain, shown);
        if shown.contains(&Mark::Broken) {
            key.push(Entry::new("Broken unit", |svg| {
                reduced(svg, |svg| {
                    symbol::frame(svg, &plain);
                    counters::crack(svg, symbol::half_size(&plain));
                });
            }));
        }
        let hull = is_close_up.then_some(Vec2::X * HULL_PT * 1.3);
        let usual = [
            (Sign::Vehicle, "Vehicle"),
            (Sign::Damaged, "Damaged vehicle"),
            (Sign::Wreck, "Destroyed vehicle"),
            (Sign::Soldier, "Soldier on foot"),
            (Sign::Casualty, "Casualty"),
        ];
        let mut rare = vec![
            (Sign::Airborne, "Aircraft in flight"),
            (Sign::Landed, "Aircraft, landed"),
            (Sign::Installation, "Installation"),
            (Sign::Decoy, "Decoy vehicle"),
            (Sign::Wounded, "Wounded, waiting"),
            (Sign::Civilian, "Civilian"),
            (Sign::CivilianVehicle, "Civilian vehicle"),
            (Sign::Prone, "Gone to ground"),
            (Sign::Suppressed, "Crew suppressed"),
            (Sign::Prisoner, "Prisoner"),
            (Sign::Captured, "Surrendered vehicle"),
        ];
        rare.retain(|&(sign, _)| shown.contains(&Mark::Entity(sign)));
        for (sign, meaning) in usual.into_iter().chain(rare) {
            key.push(Entry::new(meaning, |svg| sign.paint(svg, &sign.path(Vec2::ZERO, hull, 1.1), own, 1.1)));
        }
        key.push(Entry::new("Unit's route so far", |svg| action::unit_trail(svg, STROKE, own)));
        if is_close_up {
            key.push(Entry::new(format!("Track, last {RECENT_TRAIL_S} s"), |svg| {
                action::vehicle_trail(svg, STROKE, own)
            }));
        }
        key.push(Entry::new(format!("Fire, last {RECENT_FIRE_S} s"), |svg| {
            action::fire_line(svg, STROKE, own)
        }));
        key.extend(shown.iter().filter_map(|&mark| ground_entry(mark, own)));
        key.extend(self.ground_key(own));
        key.extend(
            measures::signs(shown, own.line)
                .map(|(meaning, sign)| Entry { sign, meaning: meaning.to_owned() }),
        );
        key
    }

    fn unit_key(&self, plain: &Look, shown: &Shown) -> Vec<Entry> {
        let header = self.recording.header();
        let fights = |unit: &&Unit| !unit.branch.is_support() && !header.is_civilian(unit.side);
        let units = header.scenario.units.iter().filter(fights);
        let units = units.filter(|unit| unit.echelon >= Echelon::Platoon || unit.parent.is_none());
        let (mut branches, mut echelons): (BTreeSet<Branch>, BTreeSet<Echelon>) =
            units.map(|unit| (unit.branch, unit.echelon)).unzip();
        for &mark in shown {
            match mark {
                Mark::Branch(branch) => branches.insert(branch),
                Mark::Echelon(echelon) => echelons.insert(echelon),
                _ => continue,
            };
        }
        let side = |look: &Look| Entry::new(&look.name, |svg| reduced(svg, |svg| symbol::frame(svg, look)));
        let looks =
            self.looks.iter().enumerate().filter(|&(index, _)| !header.is_civilian(SideId::at(index)));
        let mut key: Vec<Entry> = looks.map(|(_, look)| side(look)).collect();
        for branch in branches {
            key.push(Entry::new(words::capitalized(words::branch(branch)), |svg| {
                reduced(svg, |svg| symbol::framed_icon(svg, plain, branch));
            }));
        }
        for echelon in echelons {
            let name = words::capitalized(words::echelon(echelon));
            key.push(Entry::new(name, |svg| symbol::echelon_mark(svg, Vec2::ZERO, echelon)));
        }
        key.push(Entry::new("Strength left", |svg| symbol::strength_bar(svg, Vec2::ZERO, 0.6)));
        key
    }

    fn ground_key(&self, own: &Look) -> Vec<Entry> {
        let (scenario, mut key) = (&self.recording.header().scenario, Vec::new());
        let are_lines =
            || scenario.objectives.iter().map(|objective| matches!(objective.goal, Goal::Pass { .. }));
        if are_lines().any(|is_line| !is_line) {
            key.push(Entry::new("Objective, by holder", |svg| {
                objectives::area(svg, Vec2::ZERO, 8.0, Some(own.line))
            }));
        }
        if are_lines().any(|is_line| is_line) {
            key.push(Entry::new("Line to pass", |svg| {
                objectives::line(svg, vec2(-15.0, 0.0), vec2(15.0, 0.0), None)
            }));
        }
        let mut kinds = self.recording.events().iter().map(|event| &event.kind);
        if !scenario.dropped_bridges.is_empty()
            || kinds.any(|kind| matches!(kind, EventKind::BridgeDropped { .. }))
        {
            key.push(Entry::new("Bridge down", |svg| action::dropped_bridge(svg, Vec2::ZERO)));
        }
        key
    }
}

fn ground_entry(mark: Mark, own: &Look) -> Option<Entry> {
    let disk = fieldcraft::circle(Vec2::ZERO, 7.0);
    let short = [vec2(-10.0, 0.0), vec2(10.0, 0.0)];
    Some(match mark {
        Mark::AreaFire => Entry::new("Fire at an area", |svg| {
            action::area_fire_lines(svg, &[[vec2(-15.0, 0.0), vec2(10.0, 0.0)]], own)
        }),
        Mark::Burst => Entry::new(format!("Shell, last {RECENT_FIRE_S} s"), |svg| {
            shells::paint_bursts(svg, &shells::star(Vec2::ZERO, 7.0), own)
        }),
        Mark::Flare => Entry::new("Lit by a flare", |svg| shells::lights(svg, &[(Vec2::ZERO, 9.0)])),
        Mark::Obstacle(kind) => Entry::new(words::capitalized(kind.name()), |svg| {
            let half = if kind == ObstacleKind::Crater { Vec2::ZERO } else { Vec2::X * 13.0 };
            obstacles::obstacle(svg, kind, [-half, half], 0.0)
        }),
        Mark::Lane => Entry::new("Lane", |svg| obstacles::crossing(svg, CrossingKind::Lane, short, 0.0)),
        Mark::LaidBridge => {
            Entry::new("Laid bridge", |svg| obstacles::crossing(svg, CrossingKind::Bridge, short, 0.0))
        }
        Mark::Hazard => Entry::new("Contaminated", |svg| obstacles::hazard(svg, Vec2::ZERO, 9.0)),
        Mark::Smoke => Entry::new("Smoke", |svg| fieldcraft::clouds(svg, &disk)),
        Mark::DugIn => Entry::new("Dug in", |svg| {
            fieldcraft::earth(svg, &fieldcraft::parapet(vec2(-2.0, 0.0), Vec2::X * 7.0))
        }),
        Mark::Camouflaged => Entry::new("Camouflaged", |svg| fieldcraft::camouflage(svg, &disk)),
        _ => return None,
    })
}

fn reduced(svg: &mut Svg, draw: impl FnOnce(&mut Svg)) {
    put!(svg, r#"<g transform="scale(.72)">"#);
    draw(svg);
    put!(svg, "</g>");
}
