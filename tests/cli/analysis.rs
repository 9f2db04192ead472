//! `analyze`, `positions`, `recon`, `profile`, `fields`, `intervisibility`, and tactical routes.

use defilade_base::{math, vec2};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Place, PlaceKind, Surface};
use serde_json::Value;

use crate::support::Desk;

/// From west to east: a village, a river with one bridge, a ridge, and a village. A lake lies in the north.
fn desk() -> Desk {
    let mut sketch = Sketch::new(4000.0, 2000.0)
        .cell(20.0)
        .heights(|at| 100.0 + 40.0 * math::exp(-(at.x - 2500.0) * (at.x - 2500.0) / 90_000.0))
        .area(Surface::Water, (200.0, 1500.0), (800.0, 2000.0))
        .river(&[(1200.0, 0.0), (1200.0, 2000.0)])
        .road_with_bridge((1000.0, 400.0), (1400.0, 400.0), 200.0);
    sketch.features.name = "<b>Vale</b>".to_owned();
    let places = [
        ("West", 300.0, 900.0),
        ("Höf<i>", 3700.0, 900.0),
        ("Top", 2500.0, 900.0),
        ("Bridge", 1200.0, 400.0),
        ("Lake", 500.0, 1750.0),
    ];
    sketch.features.places.extend(places.map(|(name, x, y)| Place {
        name: name.to_owned(),
        kind: PlaceKind::Village,
        at: vec2(x, y),
    }));
    let desk = Desk::new();
    sketch.build().save(&desk.path("m")).unwrap();
    desk
}

fn features(desk: &Desk, name: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(&desk.read(name)).unwrap()["features"].as_array().unwrap().clone()
}

fn is_png(desk: &Desk, name: &str) -> bool {
    std::fs::read(desk.path(name)).unwrap().starts_with(b"\x89PNG")
}

#[test]
fn analyze_writes_every_layer_and_a_page_that_keeps_names_as_text() {
    let desk = desk();
    let command = "analyze m --from West --to Höf<i> -o out";
    desk.run(command);
    let page = desk.read("out/estimate.html");
    for heading in ["Observation", "Cover and concealment", "Obstacles", "Key terrain", "Avenues"] {
        assert!(page.contains(&format!("<h2>{heading}</h2>")), "{heading}");
    }
    assert!(
        page.contains("Höf") && !page.contains("<i>") && !page.contains("<b>Vale") && !page.contains("src=")
    );
    let bridge = &features(&desk, "out/chokepoints.geojson")[0];
    assert_eq!(
        (&bridge["properties"]["kind"], &bridge["properties"]["where"]),
        (&"bridge".into(), &"at Bridge".into())
    );
    assert_eq!(std::fs::read_dir(desk.path("out/scores")).unwrap().count(), 16);

    for name in ["ridges", "going_tracked", "key_terrain", "avenues", "cover", "chokepoints", "valleys"] {
        let rows = shapefile::read(desk.path(&format!("out/shapefiles/{name}.shp"))).unwrap();
        assert_eq!(rows.len(), features(&desk, &format!("out/{name}.geojson")).len(), "{name}");
        assert_eq!(rows.is_empty(), name == "valleys");
    }
    let (point, _) = shapefile::read_as::<_, shapefile::Point, shapefile::dbase::Record>(
        desk.path("out/shapefiles/chokepoints.shp"),
    )
    .unwrap()
    .remove(0);
    assert!((point.x - 501_200.0).abs() < 20.0 && (point.y - 5_500_400.0).abs() < 20.0);

    desk.refuse(command, &["out", "earlier analysis", "--force"]);
    assert!(
        desk.run(&format!("{command} --force --dropped-bridge Bridge")).contains("no way for tracked movers")
    );
    assert!(features(&desk, "out/avenues.geojson").is_empty());
    assert!(desk.read("out/estimate.html").contains("Bridges are taken to be down at Bridge."));
}

#[test]
fn each_kind_of_position_is_found_or_its_absence_explained() {
    let desk = desk();
    let kinds = [
        ("hull-down --threat Höf<i>", 10),
        ("turret-down --threat-direction east --count 3", 3),
        ("concealed --threat-area Höf<i> 0.2km", 10),
        ("observation --threat Höf<i> --threat West", 10),
        ("overwatch --bound Top Höf<i>", 10),
        ("battle --engagement-area Höf<i> 200 --map p.png", 4),
    ];
    for (kind, count) in kinds {
        desk.run(&format!("positions m --near Top --kind {kind} -o p.geojson --force"));
        let found = features(&desk, "p.geojson");
        assert!(found.len() == count && found[0]["geometry"]["type"] == "Point", "{kind}");
    }
    assert!(is_png(&desk, "p.png"));
    let cases = [
        ("--near Lake --radius 150", "the area is empty"),
        ("--near West --radius 150", "there is no hull-down position"),
        ("--near Top --from West --dropped-bridge Bridge", "no way for tracked movers"),
    ];
    for (flags, said) in cases {
        assert!(
            desk.run(&format!("positions m --kind hull-down --threat Höf<i> {flags} -o p.geojson --force"))
                .contains(said)
        );
        assert!(features(&desk, "p.geojson").is_empty());
    }
}

#[test]
fn routes_recon_profiles_and_fields_answer_in_files_and_words() {
    let desk = desk();
    desk.run("route m --from Top --to Höf<i> --mobility tracked --count 2 --apart 300 --width company --threat West -o r.geojson --map r.png");
    let routes = features(&desk, "r.geojson");
    let count = |value: &Value| value.as_array().unwrap().len();
    assert!(
        routes.len() == 2
            && count(&routes[1]["properties"]["arrivals_s"]) == count(&routes[1]["geometry"]["coordinates"])
    );
    assert!(routes[0]["properties"]["exposed_m"].as_f64().unwrap() < 100.0 && is_png(&desk, "r.png"));
    let cut_off = "route m --from West --to Top --mobility tracked --ditch Lake Bridge --dropped-bridge Bridge -o none.geojson";
    assert!(desk.run(cut_off).contains("no way") && features(&desk, "none.geojson")[0]["geometry"].is_null());

    assert!(
        desk.run("recon m --from West --near Höf<i> --radius 250 -o recon.shp --map recon.png")
            .contains("100% of the area")
    );
    assert!(!shapefile::read(desk.path("recon.shp")).unwrap().is_empty());
    assert!(
        desk.run("recon m --from West --near Lake --radius 100 -o lake.geojson")
            .contains("the area is empty")
    );

    assert!(
        desk.run("profile m --from West --to Höf<i> -o p.csv --picture p.png")
            .contains("3.40 km between 100 and 140 m")
    );
    let table = desk.read("p.csv");
    assert!(
        table.starts_with("distance_m,lat,lon,elevation_m,")
            && table.contains(",water,")
            && table.ends_with(",0.000\n")
    );

    desk.run("fields m --at West -o f.geojson --map f.png");
    assert!(
        ["seen", "dead"].iter().all(|ground| features(&desk, "f.geojson")
            .iter()
            .any(|one| one["properties"]["ground"] == *ground))
    );
    let shares: Value =
        serde_json::from_str(&desk.run("intervisibility m --from West 200 --to Höf<i> 200 --json")).unwrap();
    assert_eq!(shares["seen"], 0.0);
}

#[test]
fn mistakes_are_refused_and_leave_nothing_behind() {
    let desk = desk();
    desk.write("rules.toml", "\u{feff}[going]\r\nno_go = 1");
    let hull_down = "positions m --kind hull-down --near Top";
    let cases = [
        ("analyze m --from 10,10 --to Top".to_owned(), "--from: 10.000000,10.000000 is off the map"),
        ("analyze m --rules rules.toml".to_owned(), "rules.toml: line 2: there is no `no_go`"),
        ("analyze m --dropped-bridge Top".to_owned(), "no bridge within"),
        ("analyze m --from West --to Top --width horde".to_owned(), "platoon, company"),
        (hull_down.to_owned(), "--threat"),
        (format!("{hull_down} --threat West --radius 0"), "empty"),
        (format!("{hull_down} --threat Wset"), "did you mean `West`"),
        (format!("{hull_down} --threat West --hull 3 --eye 2"), "eye must be higher"),
        (format!("{hull_down} --threat-direction up"), "compass"),
        ("positions m --kind battle --near Top".to_owned(), "--engagement-area"),
        ("route m --from West --to Top --mobility foot --prefer concealed".to_owned(), "--threat"),
        ("recon m --from West --near Top --map out".to_owned(), "two outputs"),
        ("profile m --from West --to West".to_owned(), "one place"),
    ];
    for (command, said) in cases {
        desk.refuse(&format!("{command} -o out"), &[said]);
        assert!(!desk.path("out").exists(), "{command}");
    }
    desk.refuse("route m --from West --to Top --mobility foot -o r.kml", &["r.kml", ".geojson"]);
    assert!(desk.run("route m --from West --to Lake --mobility foot -o r.json").contains("goal is water"));
    desk.write("all.toml", desk.run("rules"));
    desk.run("fields m --at Top --rules all.toml -o out");
}
