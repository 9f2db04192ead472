//! `terrain map` and `map`.

use defilade_base::{Vec2, math};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Place, PlaceKind, Surface};

use crate::support::Desk;

/// A desk with `vale.terrain`, 3 by 2 km, on it.
fn vale() -> Desk {
    let desk = Desk::new();
    let mut sketch = Sketch::new(3000.0, 2000.0)
        .heights(|at| 200.0 + 40.0 * math::sin(at.x / 400.0) * math::cos(at.y / 500.0))
        .area(Surface::Forest, (200.0, 1200.0), (1000.0, 1800.0))
        .river(&[(1500.0, 0.0), (1500.0, 2000.0)])
        .road_with_bridge((0.0, 900.0), (3000.0, 900.0), 1500.0)
        .building((2000.0, 920.0), (2020.0, 935.0));
    let at = Vec2::new(2000.0, 920.0);
    sketch.features.places.push(Place { name: "Au <&> Tal".into(), kind: PlaceKind::Village, at });
    sketch.build().save(&desk.path("vale.terrain")).unwrap();
    desk
}

fn width_px(desk: &Desk, name: &str) -> u32 {
    let png = std::fs::read(desk.path(name)).unwrap();
    assert_eq!(&png[1..4], b"PNG");
    u32::from_be_bytes(png[16..20].try_into().unwrap())
}

#[test]
fn a_sheet_is_as_wide_as_asked_and_the_same_on_any_thread_count() {
    let desk = vale();
    desk.run("terrain map vale.terrain --width 700 --threads 1 -o one.png");
    desk.run("terrain map vale.terrain --width 700 --threads 3 -o three.png");
    desk.run("terrain map vale.terrain --width 700 --center 49.66,9.02 --span 0.5 -o close.png");
    assert_eq!(width_px(&desk, "one.png"), 700);
    let [one, three, close] =
        ["one.png", "three.png", "close.png"].map(|name| std::fs::read(desk.path(name)).unwrap());
    assert!(one == three && one != close);
}

#[test]
fn an_impossible_sheet_is_refused_and_leaves_nothing() {
    let desk = vale();
    for (flags, mentions) in [
        ("--width 12", ["--width 12", "400 to 8000"]),
        ("--width -5", ["--width", "-5"]),
        ("--span 2", ["--center", "required"]),
        ("--center 49.66,9.02 --span NaN", ["--span NaN", "0.1 to 1000 km"]),
        ("--center 49.66,9.02 --span -1", ["--span -1", "0.1 to 1000 km"]),
        ("--center -33.9,18.4 --span 1", ["--center", "off the map"]),
    ] {
        desk.refuse(&format!("terrain map vale.terrain {flags} -o sheet.png"), &mentions);
    }
    desk.refuse("terrain map vale.terrain -o sheet.jpg", &["sheet.jpg", "PNG"]);
    desk.refuse("terrain map lost.terrain -o sheet.png", &["lost.terrain"]);
    assert!(!desk.path("sheet.png").exists());
    desk.write("sheet.png", "earlier");
    desk.refuse("terrain map vale.terrain -o sheet.png", &["--force"]);
    assert_eq!(desk.read("sheet.png"), "earlier");
}
