//! `terrain generate`

use defilade_base::LatLon;
use defilade_terrain::Terrain;

use crate::support::Desk;

#[test]
fn every_flag_reaches_the_map() {
    let desk = Desk::new();
    let said = desk
        .run("terrain generate --size 1.5 --seed 9 --cell 5 --style plain --center -20.5,-45 -o a.terrain");
    let terrain = Terrain::load(&desk.path("a.terrain")).unwrap();
    assert_eq!((terrain.grid().cols, terrain.grid().cell_m), (300, 5.0));
    assert!(terrain.grid().contains(terrain.grid().frame.local(LatLon { lat: -20.5, lon: -45.0 })));
    assert_eq!(terrain.features().attribution, ["Invented country (plain, seed 9)"]);
    assert!(said.contains("a.terrain") && said.contains(&terrain.features().name), "{said}");
}

#[test]
fn an_earlier_map_is_replaced_only_when_asked() {
    let desk = Desk::new();
    desk.write("a.terrain", "precious");
    desk.refuse("terrain generate --size 0.5 -o a.terrain", &["a.terrain", "--force"]);
    assert_eq!(desk.read("a.terrain"), "precious");
    desk.run("terrain generate --size 0.5 -o a.terrain --force");
    assert!(Terrain::load(&desk.path("a.terrain")).is_ok());
}

#[test]
fn bad_flags_are_refused_and_leave_nothing() {
    let desk = Desk::new();
    for (flags, mention) in [
        ("--size -3", "0.1 to 160 km"),
        ("--size NaN", "0.1 to 160 km"),
        ("--size 10000", "0.1 to 160 km"),
        ("--cell 0", "0.5 to 1000 m"),
        ("--size 160 --cell 1", "larger cells"),
        ("--size 0.1 --cell 500", "smaller cells"),
        ("--seed -1", "--seed"),
        ("--style desert", "rolling, mountain or plain"),
        ("--center 89,0", "latitude"),
    ] {
        desk.refuse(&format!("terrain generate {flags} -o a.terrain"), &[mention]);
        assert!(!desk.path("a.terrain").exists());
    }
}
