//! Where units and entities start.

use std::collections::BTreeSet;

use defilade_base::{Vec2, vec2};
use defilade_model::{Branch, Echelon};
use defilade_scenario::{Setup, bundled_catalog, from_text};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{RoadClass, Structure, Surface};

use crate::support::{SIDES, in_valley, standing, unit};

fn on_plain(template: &str) -> Setup {
    let plain = Sketch::new(16_000.0, 16_000.0).cell(100.0).build();
    let text =
        format!("{SIDES}units = [{{ side = 'blue', name = '1', type = '{template}', at = [8000, 8000] }}]");
    from_text(&text, plain.into()).unwrap()
}

/// Checks what holds of every deployment.
pub fn assert_sound(setup: &Setup) {
    let (scenario, ground) = (&setup.scenario, setup.terrain.ground());
    let mut vehicles: Vec<Vec2> = Vec::new();
    for entity in standing(scenario) {
        let equipment = &setup.catalog.equipment[&entity.equipment];
        assert!(ground.can_stand(setup.catalog.mobility.of(equipment.mobility), entity.at), "{entity:?}");
        assert!(setup.terrain.building_at(entity.at).is_none(), "{entity:?}");
        assert!(![Surface::Water, Surface::Bridge].contains(&setup.terrain.surface_at(entity.at)));
        if !equipment.is_soldier() {
            assert!(vehicles.iter().all(|other| other.distance(entity.at) >= 12.0), "{entity:?}");
            vehicles.push(entity.at);
        }
    }
    for (id, entity) in scenario.entities.iter().enumerate() {
        assert!(entity.heading.is_normalized());
        assert!(entity.carrier.is_none_or(|carrier| carrier.index() < id));
    }
    for (id, unit) in scenario.units.iter().enumerate() {
        assert!(unit.parent.is_none_or(|parent| parent.index() < id));
    }
}

#[test]
fn every_template_deploys_at_its_stated_strength() {
    for name in bundled_catalog().organizations.keys() {
        assert_sound(&on_plain(name));
    }
    let strength = |template| on_plain(template).scenario.entities.len();
    assert!((2700..=3200).contains(&strength("brigade")), "{}", strength("brigade"));
    assert!(strength("battalion") + strength("company") >= 400);
}

#[test]
fn squads_ride_together_unless_told_to_dismount() {
    let scenario = on_plain("platoon").scenario;
    assert_eq!(standing(&scenario).count(), 4);
    assert_eq!(scenario.entities.iter().filter(|entity| entity.crew).count(), 12);
    let passengers = scenario.entities.iter().filter(|entity| !entity.crew);
    let rides: BTreeSet<_> = passengers.filter_map(|entity| Some((entity.unit, entity.carrier?))).collect();
    assert_eq!(rides.len(), 4, "one vehicle for each squad");

    let text = "units = [{ side = 'red', type = 'company', at = 'Eastwick', dismounted = true }]";
    let setup = in_valley(text);
    assert_sound(&setup);
    assert!(setup.scenario.entities.iter().all(|entity| entity.carrier.is_some() == entity.crew));
}

#[test]
fn soldiers_without_seats_walk() {
    let text = "[[units]]\nside = 'blue'\nname = '1'\nat = [900, 900]\n\
        equipment = [{ type = 'ifv' }, { type = 'rifleman', count = 9 }]";
    assert_eq!(standing(&in_valley(text).scenario).count(), 10);
}

#[test]
fn a_battalion_at_the_bridge_keeps_to_its_bank_and_out_of_the_wood() {
    let setup =
        in_valley("units = [{ side = 'blue', type = 'battalion', at = [2900, 2000], facing = 'east' }]");
    assert_sound(&setup);
    assert!(setup.scenario.entities.iter().all(|entity| entity.at.x < 3000.0));

    let setup = in_valley("units = [{ side = 'blue', type = 'company', at = [1800, 1000], facing = 90 }]");
    assert!(standing(&setup.scenario).all(|entity| setup.terrain.surface_at(entity.at) != Surface::Forest));
}

#[test]
fn a_company_in_a_gorge_strings_out_along_the_road() {
    let gorge = Sketch::new(3000.0, 1000.0)
        .heights(|at| 2.0 * at.y)
        .road(RoadClass::Street, Structure::Ground, &[(0.0, 400.0), (1400.0, 520.0), (3000.0, 450.0)])
        .build();
    let text = format!("{SIDES}units = [{{ side = 'blue', type = 'company', at = [1400, 520] }}]");
    assert_sound(&from_text(&text, gorge.into()).unwrap());
}

#[test]
fn a_lone_vehicle_stands_where_it_is_put_and_faces_its_objective() {
    let setup = in_valley(
        "units = [{ side = 'blue', type = 'tank', at = [1900, 1000] }, { side = 'red', type = 'apc', at = [3000, 2000] }]
         objectives = [{ kind = 'clear', sides = ['blue'], at = [1900, 3000] }]",
    );
    assert_sound(&setup);
    let tank = &setup.scenario.entities[0];
    assert_eq!((&*tank.name, tank.at, tank.heading), ("blue tank tank 1", vec2(1900.0, 1000.0), Vec2::Y));
    assert_eq!(unit(&setup.scenario, "tank").echelon, Echelon::Team);
    assert_eq!(unit(&setup.scenario, "tank").branch, Branch::Armor);
}

#[test]
fn adding_or_moving_units_changes_nobody_else() {
    let company = "{ side = 'blue', name = 'A', type = 'company', at = [1500, 2000] }";
    let before =
        in_valley(&format!("units = [{company}, {{ side = 'red', type = 'tank', at = [5000, 500] }}]"));
    let after = in_valley(&format!(
        "units = [{{ side = 'red', type = 'tank', count = 2, at = [5000, 3500] }},
                  {{ side = 'blue', type = 'truck', at = [200, 200] }}, {company}]"
    ));
    for old in &before.scenario.entities {
        let new = after.scenario.entities.iter().find(|new| new.name == old.name).unwrap();
        assert!(old.name.starts_with("red") || (old.at, old.heading) == (new.at, new.heading));
    }
}

#[test]
fn subunits_are_named_placed_and_attached() {
    let scenario = in_valley(
        "units = [
           { side = 'blue', name = '2/A/1', at = [400, 400], facing = 'south' },
           { side = 'blue', name = 'Tanks', type = 'tank-platoon', parent = 'B/1', count = 2 },
           { side = 'blue', name = '1', type = 'battalion', at = [1800, 2000] },
           { side = 'red', name = 'Screen' },
           { side = 'red', name = 'North', type = 'scout-platoon', parent = 'Screen', at = [5000, 3000] },
           { side = 'red', name = 'South', type = 'scout-platoon', parent = 'Screen', at = [5000, 1000] },
         ]",
    )
    .scenario;
    assert_eq!(unit(&scenario, "2/A/1").at, vec2(400.0, 400.0));
    assert_eq!(unit(&scenario, "1/2/A/1").at, vec2(400.0, 400.0));
    assert_eq!(unit(&scenario, "Sct/1").branch, Branch::Reconnaissance);
    assert_eq!(scenario.units[unit(&scenario, "Tanks-2").parent.unwrap().index()].name, "B/1");
    let screen = unit(&scenario, "Screen");
    assert_eq!((screen.echelon, screen.at), (Echelon::Company, vec2(5000.0, 2000.0)));
}
