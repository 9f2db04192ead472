//! Scenarios on disk.

use std::fs;

use defilade_base::Tick;
use defilade_model::CommanderKind;
use defilade_scenario::{Switch, bundled_scenarios, load};

use crate::deployment::assert_sound;
use crate::support::{SIDES, assert_mentions, valley};

const UNITS: &str = "units = [{ side = 'blue', type = 'company', at = 'Eastwick', facing = 33.3 }]\n";

#[test]
fn the_bundled_scenarios_load() {
    for bundled in bundled_scenarios() {
        assert_sound(&load(bundled.name.as_ref()).unwrap());
    }
    assert_mentions(&load("river-crosing".as_ref()).unwrap_err(), &["no such file", "mean `river-crossing`"]);
}

#[test]
fn a_resolved_scenario_is_the_same_battle_anywhere() {
    let desk = tempfile::tempdir().unwrap();
    let path = |name: &str| desk.path().join(name);
    valley().save(&path("in/maps/valley.terrain")).unwrap();
    fs::write(
        path("in/mine.toml"),
        "equipment.tank.top_speed_kmh = 41.7\nsensors.eyes.cycles_per_mrad = 0.01",
    )
    .unwrap();
    let head = "terrain = 'maps\\valley.terrain'\ncatalog = 'mine.toml'\n";
    fs::write(path("in/raid.toml"), format!("{head}{SIDES}{UNITS}")).unwrap();

    let mut setup = load(&path("in/raid.toml")).unwrap();
    assert_eq!(setup.scenario.name, "raid");
    setup.scenario.seed = u64::MAX;
    setup.scenario.time_limit = Tick(100_007);
    setup.scenario.sides[1].commander = CommanderKind::Rush;
    setup.write_resolved(&path("out/s.toml"), &path("out/t.terrain"), &path("out/c.toml")).unwrap();
    fs::remove_dir_all(path("in")).unwrap();
    fs::rename(path("out"), path("moved")).unwrap();

    let again = load(&path("moved/s.toml")).unwrap();
    assert_eq!(again.scenario, setup.scenario);
    assert_eq!(again.catalog, setup.catalog);
    assert_eq!(again.terrain.to_bytes(), setup.terrain.to_bytes());
}

#[test]
fn a_missing_or_wrong_map_is_named_with_its_line() {
    let desk = tempfile::tempdir().unwrap();
    let bytes = valley().to_bytes();
    fs::write(desk.path().join("cut.terrain"), &bytes[..bytes.len() / 2]).unwrap();
    let cases = [
        ("'gone.terrain'", "gone.terrain: there is no such file"),
        ("'cut.terrain'", "cut off"),
        ("'s.toml'", "not a Defilade terrain"),
        ("{ size_km = 2, seed = 1, style = 'mountains' }", "mean `mountain`"),
        ("{ size_km = 160, seed = 1, cell_m = 1 }", "limit"),
    ];
    for (terrain, cause) in cases {
        let path = desk.path().join("s.toml");
        fs::write(&path, format!("{SIDES}{UNITS}terrain = {terrain}")).unwrap();
        assert_mentions(&load(&path).unwrap_err(), &["s.toml:3:", cause]);
    }
}

#[test]
fn a_resolved_scenario_keeps_its_environment() {
    let desk = tempfile::tempdir().unwrap();
    let path = |name: &str| desk.path().join(name);
    valley().save(&path("valley.terrain")).unwrap();
    let text = "terrain = 'valley.terrain'
        start = 2026-06-21 04:30:00
        weather = [{ kind = 'fog', wind_from_deg = 'east' }, { at = '20m', cloud = 0.3, wind_from_deg = 10.1 }]
        snow_cm = 3.3
        mud = 0.1
        harm_points = 7
        sides = [{ name = 'blue', fuel = 0.3 }, { name = 'town' }]
        obstacles = [{ kind = 'minefield', points = [[2000, 500], 'Eastwick'], mines_per_m = 0.01, known_to = [] }]
        hazards = [{ at = [2000, 2000], radius_m = 90, until = '1h', known_to = ['blue'] }]
        units = [
          { side = 'town', type = 'traffic', at = [4000, 2000] },
          { side = 'blue', name = 'H', type = 'transport-helicopter', at = [500, 500] },
          { side = 'blue', name = 'S', type = 'rifle-squad', at = [900, 900], ammunition = 0.7 },
        ]
        orders = [{ at = '1m', side = 'blue', unit = 'H', task = 'lift', for = 'S', to = 'Eastwick' }]";
    fs::write(path("in.toml"), text).unwrap();

    let mut setup = load(&path("in.toml")).unwrap();
    setup.scenario.environment.models.sustainment = false;
    for switch in [Switch::Communications, Switch::Environment, Switch::Others] {
        setup.switch_off(switch);
        setup.write_resolved(&path("out/s.toml"), &path("out/t.terrain"), &path("out/c.toml")).unwrap();
        assert_eq!(load(&path("out/s.toml")).unwrap().scenario, setup.scenario, "{switch:?}");
    }
}
