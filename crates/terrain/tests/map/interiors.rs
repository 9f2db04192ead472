//! Made-up interiors: every footprint gives one that can be walked through and seen through fairly, or stays solid.

use defilade_base::{Draws, Vec2, vec2};
use defilade_terrain::interior::{EnclosureKind, Interior, LinkKind, Material, Waypoint};
use defilade_terrain::sight::{Occupant, Spot, ViewshedOptions};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Building, BuildingId, Ditch, Edits, Polygon, RoadClass, Structure, Terrain};

const HOUSE: BuildingId = BuildingId(0);
const MIDDLE: Vec2 = vec2(100.0, 100.0);

fn with(footprint: Polygon, height_m: f32) -> Terrain {
    let mut sketch = Sketch::new(200.0, 200.0);
    sketch.features.buildings.push(Building { footprint, height_m });
    sketch.build()
}

#[test]
fn a_building_that_is_kilometers_long_stays_solid() {
    let map = with(Polygon::rectangle(vec2(50.0, 50.0), vec2(4000.0, 70.0)), 9.0);
    assert!(map.interior(HOUSE).is_none());
}

/// Boxes, L-shapes, courtyards, stars, scribbles and specks, turned any way.
fn random_building(seed: u64) -> Terrain {
    let mut draws = Draws::new(seed, "footprint");
    let (size, turn) = (vec2(draws.between(1.0, 20.0), draws.between(1.0, 14.0)), draws.direction());
    let corners =
        |list: &[(f32, f32)]| list.iter().map(|&corner| Vec2::from(corner) * size).collect::<Vec<_>>();
    let square = corners(&[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]);
    let rings = match seed % 6 {
        0 => vec![square],
        1 => vec![corners(&[(-1.0, -1.0), (-1.0, 1.0), (0.1, 1.0), (0.1, 0.0), (1.0, 0.0), (1.0, -1.0)])],
        2 => vec![square.clone(), square.iter().map(|&corner| corner * 0.4).collect()],
        3 => vec![
            (0..11).map(|n| Vec2::from_angle(n as f32 * 0.57) * size * draws.between(0.3, 1.0)).collect(),
        ],
        4 => vec![(0..7).map(|_| draws.direction() * size).collect()],
        _ => {
            let kept = 1 + draws.index(4);
            vec![square.iter().take(kept).map(|&corner| corner * draws.uniform() / 8.0).collect()]
        }
    };
    with(Polygon { rings }.mapped(|at| MIDDLE + turn.rotate(at)), draws.between(1.5, 17.0))
}

/// Walks from outdoors to the middle of an enclosure, a lawful step at a time.
fn walk_to(interior: &Interior, enclosure: usize) -> bool {
    interior.entrances().any(|door| {
        let [inside, outside] = interior.ends_of(door);
        let Some(way) = interior.way(inside, interior.middle_of(enclosure)) else { return false };
        [vec![outside, inside], way].concat().windows(2).all(|leg| interior.can_walk(leg[0], leg[1]))
    })
}

#[test]
fn every_room_of_any_footprint_can_be_walked_to_from_outdoors() {
    let (mut entered, mut floored) = ([0; 6], 0.0_f32);
    for seed in 0..360 {
        let map = random_building(seed);
        let Some(interior) = map.interior(HOUSE) else { continue };
        entered[seed as usize % 6] += 1;
        assert_eq!(Some(interior), random_building(seed).interior(HOUSE), "seed {seed}");
        for enclosure in 0..interior.enclosures.len() {
            assert!(walk_to(interior, enclosure), "seed {seed}, enclosure {enclosure}: {interior:?}");
        }
        let ground = interior.enclosures.iter().filter(|room| room.floor == 0);
        let share = ground.map(|room| room.outline.area_m2()).sum::<f32>() / interior.footprint.area_m2();
        assert!(share < 1.001, "seed {seed}");
        floored += share;
    }
    assert!(entered[..5].iter().all(|&count| count >= 30) && entered[5] < 10, "{entered:?}");
    assert!(floored > 0.98 * entered.iter().sum::<u32>() as f32, "{floored} of {entered:?}");
}

#[test]
fn whoever_sees_another_through_doors_and_windows_is_seen_by_him() {
    let mut seen = [0; 2];
    for seed in 0..120 {
        let (map, mut draws) = (random_building(seed), Draws::new(seed, "eyes"));
        let Some(interior) = map.interior(HOUSE) else { continue };
        let stands = interior.stands();
        let mut someone = || {
            let place = match draws.index(3) {
                0 if !stands.is_empty() => stands[draws.index(stands.len())].place,
                1 => Waypoint::outdoors(MIDDLE + draws.direction() * draws.between(30.0, 90.0)),
                _ => interior.middle_of(draws.index(interior.enclosures.len())),
            };
            Occupant {
                building: (place.height_m > 0.0).then_some(HOUSE),
                place,
                stature_m: draws.between(0.5, 1.8),
            }
        };
        for _ in 0..100 {
            let (one, other) = (someone(), someone());
            let sees = [(one, other), (other, one)]
                .map(|(eye, it)| map.ground().sight_indoors(eye, it).exposed > 0.0);
            assert_eq!(sees[0], sees[1], "seed {seed}: {one:?} {other:?}");
            seen[usize::from(sees[0])] += usize::from(one.building.is_some());
        }
    }
    assert!(seen[0] > 1000 && seen[1] > 300, "{seen:?}");
}

#[test]
fn a_window_shows_a_mans_head_and_hides_him_once_he_is_down() {
    let map = with(Polygon::rectangle(vec2(94.0, 95.0), vec2(106.0, 104.0)), 8.0);
    for stand in map.interior(HOUSE).unwrap().stands() {
        let man = Occupant { building: Some(HOUSE), place: stand.place, stature_m: 1.5 };
        let from = |way: Vec2| Occupant {
            building: None,
            place: Waypoint::outdoors(stand.place.at + way * 80.0),
            stature_m: 1.8,
        };
        let ground = map.ground();
        assert!((0.2..=0.6).contains(&ground.sight_indoors(from(stand.facing), man).exposed), "{stand:?}");
        assert_eq!(ground.sight_indoors(from(stand.facing), Occupant { stature_m: 0.5, ..man }).exposed, 0.0);
        assert_eq!(ground.sight_indoors(man, from(stand.facing)).exposed, 1.0);
    }
}

#[test]
fn a_tall_block_has_a_roof_that_sees_over_its_neighbor() {
    let mut sketch = Sketch::new(400.0, 200.0).building((130.0, 80.0), (140.0, 120.0));
    let footprint = Polygon::rectangle(vec2(80.0, 90.0), vec2(100.0, 110.0));
    sketch.features.buildings.insert(0, Building { footprint, height_m: 15.0 });
    let map = sketch.build();
    let interior = map.interior(HOUSE).unwrap();
    assert!(map.material(HOUSE) == Material::Concrete && map.material(BuildingId(1)) == Material::Masonry);
    let beyond = Occupant { building: None, place: Waypoint::outdoors(vec2(350.0, 100.0)), stature_m: 1.8 };
    let sees = |place| {
        map.ground().sight_indoors(Occupant { building: Some(HOUSE), place, stature_m: 1.5 }, beyond).exposed
            > 0.0
    };
    let posts: Vec<_> = interior.stands().into_iter().filter(|stand| sees(stand.place)).collect();
    assert!(posts.iter().all(|stand| stand.place.height_m > 7.0));
    assert!(posts.iter().any(|stand| interior.enclosures[stand.enclosure].kind == EnclosureKind::Roof));
}

#[test]
fn the_front_door_faces_the_street_and_a_party_wall_has_no_apertures() {
    let map = Sketch::new(200.0, 200.0)
        .building((90.0, 90.0), (100.0, 100.0))
        .building((100.0, 90.0), (110.0, 100.0))
        .road(RoadClass::Street, Structure::Ground, &[(0.0, 106.0), (200.0, 106.0)])
        .build();
    let interior = map.interior(HOUSE).unwrap();
    let doors: Vec<Vec2> = interior.entrances().map(|door| door.across().round()).collect();
    assert_eq!(doors, [Vec2::Y, -Vec2::Y]);
    assert!(interior.links.iter().all(|link| link.to.is_some() || link.across().x < 0.5));
    let wall = interior.links.iter().find(|link| link.kind == LinkKind::Window).unwrap();
    let [inside, outside] = interior.ends_of(wall);
    assert!(!interior.can_walk(inside, outside) && !interior.can_walk(outside, inside));
}

#[test]
fn rubble_is_seen_over_and_blocks_the_street() {
    let map = Sketch::new(200.0, 200.0)
        .building((90.0, 90.0), (104.0, 100.0))
        .road(RoadClass::Street, Structure::Ground, &[(0.0, 103.0), (200.0, 103.0)])
        .build();
    let mut edits = Edits::default();
    assert!(edits.raze(HOUSE) && edits.dig(Ditch::rubble_of(map.building(HOUSE))));
    let [eye, target] = [40.0, 155.0].map(|north| Spot::new(vec2(95.0, north), 2.5));
    for (ground, is_down) in [(map.ground(), false), (map.edited(&edits), true)] {
        assert_eq!(ground.visibility(eye, target) > 0.0, is_down);
        let options = ViewshedOptions::new(2.5, 2.5, 500.0);
        assert_eq!(
            ground.viewshed(&[eye.at], &options)[map.grid().index(map.grid().cell_at(target.at))] > 0,
            is_down
        );
        assert_eq!(ground.can_move(super::tracked(), vec2(60.0, 103.0), vec2(140.0, 103.0)), !is_down);
        assert_eq!(ground.interior(HOUSE).is_none(), is_down);
    }
}
