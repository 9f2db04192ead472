//! The fast sensing against its slow twin, which tries every pair and never sleeps.

use std::sync::Arc;

use defilade_base::{Draws, EntityId, vec2};
use defilade_model::{Intent, Setting};
use defilade_terrain::Surface;
use defilade_terrain::sketch::Sketch;

use super::{Look, ROUND_S, Sightings};
use crate::{GroupId, World};

fn all_pairs(world: &World, setting: &Setting, observer: EntityId) -> Sightings {
    let look = Look::new(world, setting, observer, ROUND_S);
    let cues = world.cues(&world.groups[world.entities.identity[observer.index()].group.index()]);
    let mut glimpses = Vec::new();
    for target in world.entities.ids().filter(|&target| world.entities.is_afield(target)) {
        let group = world.entities.identity[target.index()].group;
        let stranger = world.side_of(target) != world.side_of(observer);
        if stranger && look.notices(&world.groups[group.index()], cues.contains(&group)) {
            glimpses.extend(look.glimpse(target));
        }
    }
    look.attend(&mut glimpses, &mut Vec::new())
}

fn scattered_forces(seed: u64) -> (World, Setting) {
    let mut draws = Draws::new(seed, "forces");
    let hills = |at: defilade_base::Vec2| 100.0 + 6.0 * defilade_base::math::sin(at.x / 300.0 + at.y / 500.0);
    let map = Sketch::new(12_000.0, 2000.0).cell(25.0).heights(hills).area(
        Surface::Forest,
        (5500.0, 0.0),
        (6000.0, 700.0),
    );
    let mut text =
        format!("name = 'Scattered'\nseed = {seed}\n[[sides]]\nname = 'blue'\n[[sides]]\nname = 'red'\n");
    for number in 0..8 {
        let (side, east) = if number % 2 == 0 { ("blue", 500.0) } else { ("red", 8500.0) };
        let at = vec2(east + draws.between(0.0, 3000.0), draws.between(300.0, 1700.0));
        let kind = ["tank-platoon", "scout-platoon", "infantry-platoon"][draws.index(3)];
        text += &format!(
            "[[units]]\nside = '{side}'\nname = 'U{number}'\ntype = '{kind}'\nat = [{}, {}]\n",
            at.x, at.y
        );
    }
    let setup = defilade_scenario::from_text(&text, Arc::new(map.build())).unwrap();
    let setting = Setting::new(setup.terrain, setup.catalog).unwrap();
    (World::new(&setup.scenario, &setting).unwrap(), setting)
}

#[test]
fn culling_and_sleeping_miss_nothing() {
    let (mut sightings, mut naps) = (0, 0);
    for seed in 0..4 {
        let (mut world, setting) = scattered_forces(seed);
        for entity in world.entities().collect::<Vec<_>>() {
            let go = Intent::Go { to: vec2(12_000.0 - entity.at.x, entity.at.y), speed_mps: 30.0 };
            world.execute(&setting, world.group_of(entity.unit).unwrap(), &[(entity.id, go)]);
        }
        for _ in 0..900 {
            world.renew_optics(&setting);
            world.renew_appearances(&setting);
            let due: Vec<GroupId> =
                (0..world.groups.len()).map(GroupId::at).filter(|&id| world.is_round_of(id)).collect();
            naps += due.iter().filter(|&&id| !world.is_awake(id)).count();
            let observers = due.iter().flat_map(|id| world.groups[id.index()].afield.clone());
            let expected: Vec<_> = observers.map(|id| (id, all_pairs(&world, &setting, id))).collect();
            world.sense(&setting);
            for (id, held) in expected {
                assert_eq!(world.entities.sightings[id.index()], held, "seed {seed} at {}", world.now);
                sightings += held.iter().count();
            }
            world.communicate(&setting);
            world.advance(&setting);
            world.end_tick(&setting);
        }
    }
    assert!(sightings > 1000 && naps > 100, "{sightings} sightings, {naps} rounds slept through");
}
