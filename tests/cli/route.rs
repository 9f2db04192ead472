//! The `route` command.

use defilade_base::{LatLon, vec2};
use defilade_terrain::{Surface, sketch::Sketch};
use serde_json::Value;

use crate::support::Desk;

/// Saves a map with a bridged river and a lake, and gives a place on each bank and one in the lake.
fn valley(desk: &Desk) -> [LatLon; 3] {
    let map = Sketch::new(1000.0, 1000.0)
        .river(&[(505.0, 0.0), (505.0, 1000.0)])
        .road_with_bridge((0.0, 800.0), (1000.0, 800.0), 505.0)
        .area(Surface::Water, (700.0, 300.0), (900.0, 500.0))
        .build();
    map.save(&desk.path("map.terrain")).unwrap();
    [vec2(400.0, 100.0), vec2(600.0, 100.0), vec2(800.0, 400.0)].map(|at| map.grid().frame.lat_lon(at))
}

fn typed(place: LatLon) -> String {
    format!("{},{}", place.lat, place.lon)
}

fn features(desk: &Desk, name: &str) -> Vec<Value> {
    let collection: Value = serde_json::from_str(&desk.read(name)).unwrap();
    assert_eq!(collection["type"], "FeatureCollection");
    collection["features"].as_array().unwrap().clone()
}

#[test]
fn each_row_gets_a_feature_in_order() {
    let desk = Desk::new();
    let places = valley(&desk);
    let [west, east, lake] = places.map(typed);
    desk.write("pairs.csv", format!("from_lat,from_lon,to_lat,to_lon\n{west},{lake}\n{west},{east}\n"));
    let said = desk.run("route map.terrain --pairs pairs.csv --mobility tracked -o routes.geojson");
    assert!(said.contains("1 of 2"), "{said}");

    let [none, across] = &features(&desk, "routes.geojson")[..] else { panic!("two features") };
    assert!(none["geometry"].is_null() && none["properties"]["time_s"].is_null());
    assert_eq!(across["geometry"]["type"], "LineString");
    let start = &across["geometry"]["coordinates"][0];
    assert!((start[0].as_f64().unwrap() - places[0].lon).abs() < 1e-6);
    assert!((start[1].as_f64().unwrap() - places[0].lat).abs() < 1e-6);
    assert!((1400.0..1500.0).contains(&across["properties"]["length_m"].as_f64().unwrap()));
    assert!((190.0..230.0).contains(&across["properties"]["time_s"].as_f64().unwrap()));

    desk.run(&format!(
        "route map.terrain --from {west} --to {east} --mobility tracked -o one.geojson --threads 1"
    ));
    assert_eq!(&features(&desk, "one.geojson")[0], across);
}

#[test]
fn mistakes_are_refused_and_leave_nothing_behind() {
    let desk = Desk::new();
    let [west, east, _] = valley(&desk).map(typed);
    let refuse = |flags: String, mentions: &[&str]| {
        desk.refuse(&format!("route map.terrain -o out.geojson {flags}"), mentions);
    };
    refuse(format!("--mobility foot --from {west} --to -33.9,18.4"), &["--to", "off the map"]);
    refuse(format!("--mobility foot --from {west} --to Atlantis"), &["--to", "no place `Atlantis`"]);
    refuse(format!("--mobility boat --from {west} --to {east}"), &["boat", "wheeled"]);
    refuse(format!("--mobility foot --from {west}"), &["--to"]);
    refuse("--mobility foot".into(), &["--pairs"]);
    refuse("--mobility foot --pairs missing.csv".into(), &["missing.csv"]);
    assert!(!desk.path("out.geojson").exists());

    desk.write("out.geojson", "earlier");
    refuse(format!("--mobility foot --from {west} --to {east}"), &["--force"]);
    assert_eq!(desk.read("out.geojson"), "earlier");
}
