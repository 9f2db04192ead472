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
