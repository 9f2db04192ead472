//! `terrain map` and `map`.

use defilade_base::{Vec2, math};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Place, PlaceKind, Surface};

use crate::explain::first_ordered;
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

#[test]
fn any_moment_of_a_run_can_be_drawn() {
    let desk = Desk::new();
    desk.run("run river-crossing --minutes 2 -o fight");
    assert!(desk.run("map fight --at 90 --width 600").contains("map-0-01-30.png"));
    desk.run("map fight --at END --width 600");
    desk.run("map fight --at 2m --width 600 -o last.png");
    assert_eq!(width_px(&desk, "last.png"), 600);
    let [earlier, end, last] = ["fight/map-0-01-30.png", "fight/map-0-02-00.png", "last.png"]
        .map(|name| std::fs::read(desk.path(name)).unwrap());
    assert!(end == last && end != earlier);

    desk.refuse("map fight --at 90", &["map-0-01-30.png", "--force"]);
    desk.refuse("map fight --at 3m", &["fight", "end at 0:02:00"]);
    desk.refuse("map fight --at -5", &["`-5` is not a time"]);
    desk.refuse("map elsewhere", &["elsewhere", "no such folder"]);
    Sketch::new(100.0, 100.0).build().save(&desk.path("fight/map.terrain")).unwrap();
    desk.refuse("map fight --at 0", &["map.terrain", "another map"]);
    assert!(!desk.path("fight/map-0-00-00.png").exists());
}

#[test]
fn a_unit_can_be_watched_frame_by_frame() {
    let desk = Desk::new();
    desk.run("run river-crossing --minutes 2 -o fight");
    let (side, unit) = first_ordered(&desk);
    assert!(desk.run("map fight --every 40 --width 600").contains("frames-0-02-00.png"));
    desk.run(&format!("map fight --every 40 --width 600 --unit {unit} --side {side} -o unit.png"));
    desk.run(&format!("map fight --from 1m --width 600 --unit {unit} --side {side} -o one.png"));
    assert_eq!(width_px(&desk, "unit.png"), 600);
    let [all, close] =
        ["fight/frames-0-02-00.png", "unit.png"].map(|name| std::fs::read(desk.path(name)).unwrap());
    assert!(all != close);

    for (flags, mentions) in [
        ("--every 1", ["121 frames", "6 s or more"]),
        ("--every 0", ["--every", "a second apart"]),
        ("--every end", ["--every", "not a time"]),
        ("--every 10 --from 90 --at 60", ["--from 0:01:30", "earlier"]),
        ("--from 10", ["--every", "required"]),
        ("--unit Napoleon", ["Napoleon", "such as"]),
        ("--unit A --center 50,11 --span 1", ["--unit", "cannot be used"]),
    ] {
        desk.refuse(&format!("map fight {flags} -o no.png"), &mentions);
    }
    assert!(!desk.path("no.png").exists());
}
