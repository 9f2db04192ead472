//! `los`, `viewshed`, and the tables of places that they read.

use defilade_base::{LatLon, vec2};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Place, PlaceKind, Surface};

use crate::support::Desk;

/// A desk with `map.terrain`, and on it: a post, open ground, a place behind a house, one 10 m inside a
/// wood, and one in the house.
fn desk() -> (Desk, [LatLon; 5]) {
    let sketch = Sketch::new(1000.0, 600.0).building((480.0, 280.0), (520.0, 320.0));
    let map = sketch.area(Surface::Forest, (0.0, 500.0), (1000.0, 600.0)).build();
    let desk = Desk::new();
    map.save(&desk.path("map.terrain")).unwrap();
    let places = [(100.0, 300.0), (100.0, 100.0), (900.0, 300.0), (100.0, 510.0), (500.0, 300.0)];
    (desk, places.map(|(x, y)| map.grid().frame.lat_lon(vec2(x, y))))
}

fn column(table: &str, name: &str) -> Vec<f64> {
    let mut rows = table.lines().map(|line| line.split(','));
    let at = rows.next().unwrap().position(|header| header == name).unwrap();
    rows.map(|mut row| row.nth(at).unwrap().parse().unwrap()).collect()
}

#[test]
fn los_answers_each_row_in_order() {
    let (desk, [post, open, behind, wood, _]) = desk();
    desk.write(
        "pairs.csv",
        format!("from_lat,from_lon,to_lat,to_lon\n{post},{open}\n{post},{behind}\n{post},{wood}\n"),
    );
    desk.run("los map.terrain --pairs pairs.csv -o los.csv");
    let table = desk.read("los.csv");
    let tenths =
        |name| column(&table, name).iter().map(|value| (value * 10.0).round() / 10.0).collect::<Vec<_>>();
    assert_eq!((tenths("visible"), tenths("exposed")), (vec![1.0, 0.0, 0.7], vec![1.0, 0.0, 1.0]));
    assert!((column(&table, "distance_m")[1] - 800.0).abs() < 0.3);
    assert_eq!(desk.run("los map.terrain --pairs pairs.csv"), table);

    desk.refuse("los map.terrain --pairs pairs.csv --eye 50 -o los.csv", &["los.csv", "--force"]);
    desk.run("los map.terrain --pairs pairs.csv --eye 50 -o los.csv --force");
    assert_eq!(column(&desk.read("los.csv"), "visible")[1], 1.0);
}

#[test]
fn los_answers_one_pair_in_words_or_json() {
    let (desk, [post, open, behind, wood, _]) = desk();
    let ask = |to: LatLon, flags: &str| desk.run(&format!("los map.terrain --from {post} --to {to} {flags}"));
    assert_eq!(ask(open, ""), "Visible at 200 m: 100% of the target's height shows.\n");
    assert!(ask(behind, "").starts_with("Hidden at 800 m") && ask(wood, "").contains("through foliage"));
    let answer: serde_json::Value = serde_json::from_str(&ask(behind, "--json")).unwrap();
    assert_eq!(answer["visible"], 0.0);
}

#[test]
fn los_takes_names_and_shows_the_fine_ground_of_a_seed() {
    let (desk, mut sketch) = (Desk::new(), Sketch::new(1000.0, 600.0));
    for (name, x) in [("Altdorf", 100.0), ("Neudorf", 900.0)] {
        sketch.features.places.push(Place {
            name: name.into(),
            kind: PlaceKind::Village,
            at: vec2(x, 300.0),
        });
    }
    sketch.build().save(&desk.path("map.terrain")).unwrap();
    let line = "los map.terrain --from Altdorf --to neudorf";
    let ask = |flags: &str| desk.run(&format!("{line} {flags}"));
    let clear = "Visible at 800 m: 100% of the target's height shows.\n";
    assert_eq!(ask(""), clear);
    let seeded = |flags| [1, 2, 3, 4].map(|seed| ask(&format!("--fine-ground {seed} {flags}")));
    let answers = seeded("");
    assert_eq!(answers, seeded(""));
    assert!(answers.iter().any(|answer| *answer != answers[0]), "{answers:?}");

    desk.write("bare.toml", "fine_ground.enabled = false");
    assert_eq!(seeded("--catalog bare.toml"), [clear; 4]);
    desk.refuse(&format!("{line} --catalog bare.toml"), &["--fine-ground"]);
    desk.refuse("los map.terrain --from Altdorf --to Neudorff", &["--to", "Neudorf`"]);
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let (desk, [post, _, _, wood, _]) = desk();
    let read = |contents: &[u8]| {
        desk.write("pairs.csv", contents);
        column(&desk.run("los map.terrain --pairs pairs.csv"), "distance_m")
    };
    let [from, to] = [post, wood].map(|place| place.mgrs(5).unwrap());
    let german = format!("{post},{wood}").replace(',', ";").replace('.', ",");
    let tabs =
        format!("\u{feff}lat1\tlon1\tlat2\tlon2\r\n{}\r\n", format!("{post},{wood}").replace(',', "\t"));
    let sexagesimal = |angle: f64| format!("{}° {:.5}'", angle.trunc(), angle.fract() * 60.0);
    let forms = [
        format!("sep=;\nSight lines;;;\n;;;\nFrom Lat (°);From Long;To Lat;To Long\n\n{german}\n;;;\n"),
        format!("name,END_LATITUDE,END_LONGITUDE,lat_start,lon_start\n\"a, b\", {wood} , {post},\n# note\n"),
        format!("from,to,From MGRS,To MGRS\nHill,Wood,{from},{to}"),
        format!("from,to\n\"{post}\",{to}"),
        format!("from_lat,from_lon,to_mgrs\n{}N,E {},{to}", sexagesimal(post.lat), sexagesimal(post.lon)),
    ];
    let utf16 = tabs.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for form in forms.map(String::into_bytes).into_iter().chain([utf16]) {
        let distances = read(&form);
        assert!(
            distances.len() == 1 && (distances[0] - 210.0).abs() < 1.5,
            "{}",
            String::from_utf8_lossy(&form)
        );
    }
}

#[test]
fn a_mistake_in_a_table_is_named_with_its_line() {
    let (desk, [post, open, ..]) = desk();
    let head = format!("from_lat,from_lon,to_lat,to_lon,note\n{post},{open}\n\n");
    let cases: [(String, &[&str]); 10] = [
        (format!("{head}#N/A,#N/A,#N/A,#N/A"), &["line 4", "#N/A"]),
        (format!("{head}{post},49.6x,9.0"), &["line 4", "49.6x", "to_lat"]),
        (format!("{head}{post},48.5,9.0"), &["line 4", "48.5", "off the map"]),
        (format!("{head}{post},{},{}", open.lon, open.lat), &["line 4", "latitude comes first"]),
        (format!("{head}{post}"), &["line 4", "`to_lat` is empty"]),
        (format!("{head}49,65,9,00,49,65,9,01"), &["line 4", "8 values"]),
        (format!("{head}{post},{open},\"open\n{post},{open},b\n"), &["line 4", "quote"]),
        (format!("{post},{open}"), &["line 1", "from_lat,from_lon"]),
        ("from_lat,from_lon,to_lat,to_lon,to_lat\n".to_owned(), &["line 1", "rename"]),
        (String::new(), &["empty"]),
    ];
    for (contents, mentions) in cases {
        desk.write("pairs.csv", contents);
        desk.refuse("los map.terrain --pairs pairs.csv -o los.csv", &[mentions, &["pairs.csv"]].concat());
        assert!(!desk.path("los.csv").exists());
    }
}

#[test]
fn viewshed_counts_observers() {
    let (desk, [post, _, _, _, indoors]) = desk();
    let summary = |flags: &str| -> serde_json::Value {
        serde_json::from_str(&desk.run(&format!("viewshed map.terrain {flags} -o seen.tif --force --json")))
            .unwrap()
    };
    let near = summary(&format!("--at {post} --radius 100"));
    assert!((near["seen_km2"].as_f64().unwrap() - 0.0314).abs() < 0.001);
    assert!(std::fs::read(desk.path("seen.tif")).unwrap().starts_with(b"II"));
    assert_eq!(summary(&format!("--at {indoors}"))["seen_cells"], 0);

    desk.write("posts.csv", format!("Latitude,Longitude\n{}", format!("{post}\n").repeat(300)));
    let many = summary("--observers posts.csv --radius 100");
    assert_eq!((&many["highest_count"], &many["seen_cells"]), (&300.into(), &near["seen_cells"]));

    let cells = |light: f32| summary(&format!("--at {post} --least-light {light}"))["seen_cells"].as_u64();
    assert!(cells(0.1) > cells(0.5));
}

#[test]
fn impossible_flags_are_refused() {
    let (desk, [post, ..]) = desk();
    for flag in ["--eye -1", "--eye=nan", "--target 1e9", "--radius 0", "--radius -5", "--least-light 2"] {
        let name = flag.split([' ', '=']).next().unwrap();
        desk.refuse(&format!("viewshed map.terrain --at {post} {flag} -o seen.tif"), &[name, "give"]);
    }
    desk.refuse("viewshed map.terrain --at -33.9,18.4 -o seen.tif", &["--at", "off the map"]);
    desk.refuse(&format!("los map.terrain --from {post} --to -33.9,18.4"), &["--to", "off the map"]);
    desk.refuse("viewshed map.terrain -o seen.tif", &["--at", "--observers"]);
    assert!(!desk.path("seen.tif").exists());
}
