//! Catalog files laid over the bundled catalog.

use defilade_model::Catalog;
use defilade_scenario::{Error, bundled_catalog, bundled_catalog_text, load_catalog};
use defilade_terrain::{MobilityClass, MobilityTable, Surface};

use crate::support::assert_mentions;

fn read(text: &str) -> Result<Catalog, Error> {
    let desk = tempfile::tempdir().unwrap();
    std::fs::write(desk.path().join("mine.toml"), text).unwrap();
    load_catalog(&desk.path().join("mine.toml"))
}

#[test]
fn the_printed_catalog_is_the_bundled_one() {
    assert_eq!(read(&bundled_catalog_text()).unwrap(), *bundled_catalog());
    assert_eq!(bundled_catalog().mobility, *MobilityTable::bundled());
}

#[test]
fn one_figure_changes_and_the_rest_stay() {
    let mut expected = Catalog::clone(&bundled_catalog());
    expected.equipment.get_mut("tank").unwrap().armor_mm.side = 321.0;
    assert_eq!(read("equipment.tank.armor_mm.side = 321").unwrap(), expected);

    let catalog = read("[mobility.wheeled.surfaces]\nmarsh = 0.5").unwrap();
    assert_eq!(catalog.mobility.of(MobilityClass::Wheeled).on_surface(Surface::Marsh), 0.5);
}

#[test]
fn a_new_type_starts_like_another() {
    let text = "[equipment.zebra]\nlike = 'tank'\nvalue = 77\n[equipment.ant]\nlike = 'zebra'\ncrew = []";
    let catalog = read(text).unwrap();
    let (ant, tank) = (&catalog.equipment["ant"], &catalog.equipment["tank"]);
    assert_eq!((ant.value, ant.crew.len(), ant.armor_mm), (77.0, 0, tank.armor_mm));
}

#[test]
fn mistakes_are_traced_to_their_lines() {
    let cases = [
        ("[equipment.tank]\ntop_speed = 4", "mean `top_speed_kmh`"),
        ("[equipment.tank]\ntop_speed_kmh = 400", "from 0 to 125"),
        ("[equipment.tank]\ntop_speed_kmh = nan", "ordinary number"),
        ("[equipment.tank]\nsensor = 'eye'", "mean `eyes`"),
        ("[equipment.tank]\ncrew = ['ifv']", "no soldier `ifv`"),
        ("[equipment.tank]\nweapons = [{ type = 'rifel', rounds = 1 }]", "mean `rifle`"),
        ("[equipment.tank]\nweapons = [{ type = 'rifle' }]", "`rounds` is missing"),
        ("\n[equipment.tnak]\nvalue = 3", "mean `tank`"),
        ("[equipment.heavy]\nlike = 'tnak'", "mean `tank`"),
        ("\n[weapons.rifle]\nmin_range_m = 19000", "never fire"),
        ("[mobility.foot.surfaces]\nforest = 1.5", "from 0 to 1"),
        ("[mobility.foot.surfaces]\nforrest = 0.5", "mean `forest`"),
        ("[fine_ground.folds]\nspacing_m = 0", "from 2 to 200"),
        ("[fine_ground.hedges.share]\nopen = 2", "from 0 to 1"),
        ("[perception.still_contrast]\nopen = -1", "out of range"),
        ("[organizations.company]\nsubunits = [{ type = 'platon' }]", "mean `platoon`"),
        (
            "[organizations.platoon]\nsubunits = [{ type = 'battalion' }]",
            "platoon > battalion > company > platoon",
        ),
        ("[organizations.rifle-squad]\nechelon = 'brigade'", "lower echelon"),
        ("\n[organizations.tank]\nlike = 'platoon'", "both equipment and an organization"),
    ];
    for (text, said) in cases {
        assert_mentions(&read(text).expect_err(text), &["mine.toml:2:", said]);
    }
    assert_mentions(&read("\n").unwrap_err(), &["mine.toml", "empty"]);
}

#[test]
fn weather_is_added_or_changed_key_by_key() {
    let text =
        "[elements.weather.fog]\nvisibility_m = 90\n[elements.weather.gale]\nlike = 'rain'\nwind_mps = 20";
    let mut expected = Catalog::clone(&bundled_catalog());
    let kinds = &mut expected.elements.weather;
    let mut gale = kinds["rain"];
    gale.wind_mps = 20.0;
    kinds.insert("gale".to_owned(), gale);
    kinds.get_mut("fog").unwrap().visibility_m = 90.0;
    assert_eq!(read(text).unwrap(), expected);
}

#[test]
fn a_whole_catalog_regains_no_gear_that_it_lacks() {
    let text = "equipment.tank = { other_sensors = [], exhaust_smoke = false }
        equipment.ifv.like = 'supply-dump'
        sensors.thermal-sight.band = 'optical'
        weapons.autocannon.targets = 'ground'";
    let catalog = read(text).unwrap();
    assert_eq!(read(&toml::to_string(&catalog).unwrap()).unwrap(), catalog);

    for format in ["format-1", "format-2"] {
        let path = format!("{}/../exercise/tests/stored/{format}/catalog.toml", env!("CARGO_MANIFEST_DIR"));
        let stored: toml::Table = std::fs::read_to_string(&path).unwrap().parse().unwrap();
        let catalog = load_catalog(path.as_ref()).unwrap();
        for (name, entry) in stored["equipment"].as_table().unwrap() {
            assert_eq!(catalog.equipment[name], entry.clone().try_into().unwrap(), "{format}");
        }
        for (name, entry) in stored["weapons"].as_table().unwrap() {
            assert_eq!(catalog.weapons[name], entry.clone().try_into().unwrap(), "{format}");
        }
    }
}

#[test]
fn mistakes_in_the_supporting_arms_are_traced_to_their_lines() {
    let cases = [
        ("equipment.tank.other_sensors = ['thermal-site']", "mean `thermal-sight`"),
        ("equipment.tank.other_sensors = ['gun-radar', 'gun-radar']", "twice"),
        ("equipment.tank.radio = 'mats'", "mean `mast`"),
        ("equipment.tank.jammer = 'jamer'", "mean `jammer`"),
        ("equipment.decoy-tank.imitates = 'tnak'", "mean `tank`"),
        ("equipment.tank.imitates = 'tank'", "imitates itself"),
        ("equipment.tank.sensor = 'gun-radar'", "makes no image"),
        ("sensors.eyes.band = 'acoustic'", "makes no image"),
        ("sensors.eyes.watches = 'air'", "not a radar"),
        ("equipment.truck.mobility = 'air'", "needs `flight`"),
        ("equipment.drone.mobility = 'wheeled'", "has `flight`"),
        ("equipment.fighter.top_speed_kmh = 300", "never fly"),
        ("equipment.drone.flight.low_height_m = 900", "above its `cruise_height_m`"),
        ("equipment.truck.mines = 50", "cannot lay"),
        ("equipment.truck.tools = ['mines']", "carries none"),
        ("equipment.truck.tools = ['treatment']", "no litters"),
        ("equipment.truck.unmanned = true", "has a crew"),
        ("equipment.rifleman.civilian = true", "armed"),
        ("equipment.truck.cargo.fuel_l = 900", "`ammunition_kg` is missing"),
        ("weapons.rifle.homing = true", "not guided"),
        ("weapons.rocket.indirect.payload = 'smoke'", "needs `lasts_s`"),
        ("weapons.rocket.indirect.lasts_s = 60", "does nothing"),
        ("weapons.rocket.targets = 'air'", "fires at places"),
        ("signals.soldier_radio = 'manpak'", "mean `manpack`"),
        ("support.pools.fire.drill = 'shel'", "mean `shell`"),
        ("support.pools.fire.drill = 'fall-back'", "is a reaction"),
        ("support.pools.fier.life_s = 60", "mean `fire`"),
        ("support.behind_m.armor = 500", "no key `armor`"),
        ("support.behind_m.artillery = -1", "out of range"),
        ("fires.cover.forest = 2", "from 0 to 1"),
        ("engineering.making_m_per_min.wire = 0", "out of range"),
        ("engineering.width_m.mine = 9", "mean `minefield`"),
        ("elements.slowing.air.mud = 0.5", "no key `air`"),
        ("elements.bands.thermel.fog = 1", "mean `thermal`"),
        ("elements.weather.fgo.visibility_m = 90", "like = \"NAME\""),
    ];
    for (line, said) in cases {
        assert_mentions(&read(&format!("\n{line}")).expect_err(line), &["mine.toml:2:", said]);
    }
}
