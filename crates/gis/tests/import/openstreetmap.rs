//! Vignettes of OpenStreetMap XML on a level square kilometer.

use defilade_base::{Vec2, vec2};
use defilade_gis::import::{BuildOptions, Built, build};
use defilade_terrain::{PlaceKind, RoadClass, Structure, Surface, Terrain};

use crate::support::{FRAME, Shelf, assert_refused};

/// An editor's file. A node's id comes from its position, so ways that meet share their nodes.
#[derive(Default)]
struct Sheet {
    body: String,
    last_id: i64,
}

fn tags(text: &str) -> String {
    let pairs = text.split('|').filter_map(|pair| pair.split_once('='));
    pairs.map(|(key, value)| format!("<tag k='{key}' v=\"{value}\"/>")).collect()
}

fn node_id([x, y]: [i32; 2]) -> i64 {
    -(i64::from(x + 50_000) * 100_000 + i64::from(y + 50_000))
}

fn square(low: i32, high: i32) -> [[i32; 2]; 5] {
    [[low, low], [high, low], [high, high], [low, high], [low, low]]
}

impl Sheet {
    fn node(&mut self, point: [i32; 2], text: &str) {
        let place = FRAME.lat_lon(Vec2::from(point.map(|meters| meters as f32)));
        let (id, tags) = (node_id(point), tags(text));
        self.body +=
            &format!("<node id='{id}' lat='{:.7}' lon='{:.7}'>{tags}</node>\n", place.lat, place.lon);
    }

    /// The way comes before its nodes, as it does from Overpass.
    fn way(&mut self, points: &[[i32; 2]], text: &str) -> i64 {
        self.last_id -= 1;
        let nodes: String = points.iter().map(|&point| format!("<nd ref='{}'/>", node_id(point))).collect();
        self.body += &format!("<way id='{}'>{nodes}{}</way>\n", self.last_id, tags(text));
        points.iter().for_each(|&point| self.node(point, ""));
        self.last_id
    }

    fn multipolygon(&mut self, outer: &[i64], inner: &[i64], text: &str) {
        self.last_id -= 1;
        let roles = outer.iter().map(|id| (id, "outer")).chain(inner.iter().map(|id| (id, "inner")));
        let members: String =
            roles.map(|(id, role)| format!("<member type='way' ref='{id}' role='{role}'/>")).collect();
        let tags = tags(&format!("type=multipolygon|{text}"));
        self.body += &format!("<relation id='{}'>{members}{tags}</relation>\n", self.last_id);
    }

    fn lose_node(&mut self, point: [i32; 2]) {
        self.body += &format!("<node id='{}' action='delete'/>\n", node_id(point));
    }

    fn xml(&self) -> String {
        format!("<?xml version='1.0'?>\n<osm version='0.6'>\n{}</osm>\n", self.body)
    }

    fn build(&self) -> Built {
        build(&options(&Shelf::new(), &[self.xml()])).unwrap()
    }
}

fn options(shelf: &Shelf, files: &[impl AsRef<[u8]>]) -> BuildOptions {
    let mut options = BuildOptions::new(vec![shelf.dem("level.tif", Vec2::ZERO, 100.0, 10, |_| 300.0)]);
    options.features =
        files.iter().zip(1..).map(|(bytes, n)| shelf.write(&format!("{n}.osm"), bytes)).collect();
    options
}

/// The surfaces at some distances along the map's diagonal.
fn diagonal<const N: usize>(terrain: &Terrain, meters: [u16; N]) -> [Surface; N] {
    meters.map(|meters| terrain.surface_at(Vec2::splat(meters.into())))
}

#[test]
fn fragments_make_a_wood_with_a_clearing_and_a_copse_in_it() {
    let mut sheet = Sheet::default();
    let south = sheet.way(&[[100, 100], [900, 100]], "");
    let west = sheet.way(&[[100, 100], [100, 900], [900, 900]], "");
    let east = sheet.way(&[[900, 100], [900, 900]], "");
    let (clearing, copse) =
        (sheet.way(&square(300, 700), "landuse=farmland"), sheet.way(&square(450, 550), ""));
    sheet.multipolygon(&[west, copse, south, east], &[clearing], "landuse=forest|name=Hag &amp; Holz");
    let terrain = sheet.build().terrain;
    let expected = [Surface::Open, Surface::Forest, Surface::Field, Surface::Forest];
    assert_eq!(diagonal(&terrain, [50, 200, 350, 500]), expected);
    let [wood] = &terrain.features().places[..] else { panic!("one name") };
    assert_eq!((&*wood.name, wood.kind), ("Hag & Holz", PlaceKind::Wood));
    assert_eq!(terrain.surface_at(wood.at), Surface::Forest);
}

#[test]
fn an_old_style_lake_keeps_its_island() {
    let mut sheet = Sheet::default();
    let (shore, island) =
        (sheet.way(&square(100, 900), "natural=water"), sheet.way(&square(400, 600), "natural=water"));
    sheet.multipolygon(&[shore], &[island], "created_by=JOSM");
    assert_eq!(diagonal(&sheet.build().terrain, [200, 500]), [Surface::Water, Surface::Open]);
}

#[test]
fn small_areas_lie_over_large_ones() {
    let mut sheet = Sheet::default();
    sheet.way(&square(400, 600), "natural=wetland");
    sheet.way(&square(-3000, 4000), "landuse=residential");
    sheet.way(&square(200, 800), "landuse=orchard");
    assert_eq!(
        diagonal(&sheet.build().terrain, [100, 300, 500]),
        [Surface::BuiltUp, Surface::Orchard, Surface::Marsh]
    );
}

#[test]
fn an_outline_is_closed_off_the_map_but_not_guessed_on_it() {
    let mut sheet = Sheet::default();
    let edge = sheet.way(&[[1200, 500], [500, 500], [500, 900], [1200, 900]], "");
    sheet.multipolygon(&[edge, 12345], &[], "natural=wood");
    sheet.way(&square(100, 300), "natural=water");
    sheet.lose_node([300, 300]);
    let built = sheet.build();
    assert_eq!(diagonal(&built.terrain, [150, 700]), [Surface::Open, Surface::Forest]);
    assert!(built.warnings[0].ends_with("outline: 1"), "{:?}", built.warnings);
}

#[test]
fn the_sea_lies_to_the_right_of_the_coastline() {
    let mut sheet = Sheet::default();
    sheet.way(&[[400, 400], [-100, 500]], "natural=coastline");
    sheet.way(&[[500, -100], [400, 400]], "natural=coastline");
    let mainland = sheet.xml();
    sheet.way(&square(700, 800), "natural=coastline");
    let expected = [Surface::Open, Surface::Water, Surface::Open, Surface::Water];
    assert_eq!(diagonal(&sheet.build().terrain, [100, 600, 750, 990]), expected);
    let terrain = build(&options(&Shelf::new(), &[mainland])).unwrap().terrain;
    assert_eq!([vec2(5.0, 995.0), vec2(995.0, 5.0)].map(|at| terrain.surface_at(at)), [Surface::Water; 2]);

    let mut island = Sheet::default();
    island.way(&square(300, 700), "natural=coastline");
    assert_eq!(diagonal(&island.build().terrain, [100, 500]), [Surface::Water, Surface::Open]);
    island.lose_node([700, 700]);
    assert!(island.build().warnings[0].contains("coastline"));
}

#[test]
fn buildings_are_as_high_as_their_tags_say() {
    let cases = [
        ("building=yes|height=12,5 m", Some(12.5)),
        ("building=yes|height=32'10&quot;", Some(10.0)),
        ("building=yes|height=tall|building:levels=4", Some(14.0)),
        ("building=garage|height=-3", Some(3.0)),
        ("building=house", Some(8.0)),
        ("building=roof", None),
        ("building=no", None),
    ];
    for (tags, expected_m) in cases {
        let mut sheet = Sheet::default();
        sheet.way(&square(500, 530), tags);
        let terrain = sheet.build().terrain;
        let height_m = terrain.building_at(Vec2::splat(515.0)).map(|id| terrain.building(id).height_m);
        assert_eq!(height_m.map(|height_m| (height_m * 10.0).round() / 10.0), expected_m, "{tags}");
    }
}

#[test]
fn a_river_is_crossed_by_bridge_tunnel_ford_and_culvert() {
    let mut sheet = Sheet::default();
    sheet.way(&[[505, -50], [505, 605], [505, 700]], "waterway=river|name=Aue");
    sheet.way(&[[505, 700], [505, 800]], "waterway=river|tunnel=culvert");
    sheet.way(&[[505, 800], [505, 1050]], "waterway=ditch");
    sheet.way(&[[450, 105], [550, 105]], "highway=primary|bridge=yes|ref=B 85");
    sheet.way(&[[450, 305], [550, 305]], "highway=motorway|tunnel=yes");
    sheet.way(&[[450, 405], [550, 405]], "highway=track|ford=yes");
    sheet.way(&[[450, 205], [550, 205]], "highway=proposed");
    sheet.node([505, 605], "ford=yes");
    let terrain = sheet.build().terrain;
    let along = [105.0, 205.0, 305.0, 405.0, 605.0, 750.0, 900.0].map(|y| terrain.surface_at(vec2(505.0, y)));
    use Surface::{Bridge, Ford, Open, Stream, Water};
    assert_eq!(along, [Bridge, Water, Water, Ford, Ford, Open, Stream]);
    let roads: Vec<_> = terrain
        .features()
        .roads
        .iter()
        .map(|road| (road.class, road.structure, road.name.as_deref()))
        .collect();
    let expected = [
        (RoadClass::Track, Structure::Ford, None),
        (RoadClass::Motorway, Structure::Tunnel, None),
        (RoadClass::Primary, Structure::Bridge, Some("B 85")),
    ];
    assert_eq!(roads, expected);
}

#[test]
fn a_road_is_broken_where_it_lacks_a_node() {
    let mut sheet = Sheet::default();
    sheet.way(&[[100, 105], [300, 105], [500, 105], [700, 105], [30_000, 105]], "highway=residential");
    sheet.lose_node([500, 105]);
    let built = sheet.build();
    let along = [200.0, 500.0, 990.0].map(|x| built.terrain.surface_at(vec2(x, 105.0)));
    assert_eq!(along, [Surface::Road, Surface::Open, Surface::Road]);
    assert!(built.warnings[0].contains("lack nodes"));
}

#[test]
fn later_files_add_to_and_delete_from_earlier_ones() {
    let (mut base, mut woods, mut fields) = (Sheet::default(), Sheet::default(), Sheet::default());
    base.way(&square(100, 200), "natural=scrub");
    base.way(&square(300, 350), "building=yes");
    let base = base.xml().replace("id='-", "id='").replace("ref='-", "ref='");
    woods.way(&square(400, 600), "natural=wood");
    woods.body += "<way id='1' action='delete'><tag k='natural' v='scrub'/></way>";
    // This way has the id -1 too.
    fields.way(&square(700, 900), "landuse=farmland");
    let terrain =
        build(&options(&Shelf::new(), &[&base, &base, &woods.xml(), &fields.xml()])).unwrap().terrain;
    assert_eq!(diagonal(&terrain, [150, 500, 800]), [Surface::Open, Surface::Forest, Surface::Field]);
    assert_eq!(terrain.features().buildings.len(), 1);
}

#[test]
fn the_map_is_named_after_its_chief_place_in_any_encoding() {
    let mut sheet = Sheet::default();
    sheet.node([500, 500], "place=village|name=Au|population=90");
    sheet.node([900, 900], "place=village|name=Höhe|population=1,200");
    sheet.node([2000, 500], "place=city|name=Elsewhere");
    sheet.node([100, 100], "natural=peak|name=Kulm");
    let utf16 = format!("\u{feff}{}", sheet.xml()).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = sheet.xml().chars().map(|letter| letter as u8).collect();
    for bytes in [sheet.xml().into_bytes(), utf16, latin1] {
        let terrain = build(&options(&Shelf::new(), &[bytes])).unwrap().terrain;
        assert_eq!((&*terrain.features().name, terrain.features().places.len()), ("Höhe", 3));
        assert!(terrain.features().attribution[0].contains("OpenStreetMap"));
    }
}

#[test]
fn broken_xml_is_refused_with_its_cause() {
    let cases = [
        ("<osm>\n<node id='1' lat='49.6' lon='9'/>\n", "cut off"),
        ("<osm>\n<node id='1' lat='49.6' lo", "cut off"),
        ("<osm>\n\n<node id='1' lat='49,6' lon='9'/></osm>", "line 3: lat=\"49,6\""),
        ("<osm><remark>runtime error: Query timed out</remark></osm>", "stopped early"),
        ("<osmChange/>", "changes"),
        ("<gpx/>", "not OpenStreetMap"),
        ("You requested too many nodes", "not OpenStreetMap"),
    ];
    for (text, cause) in cases {
        assert_refused(&options(&Shelf::new(), &[text]), &["1.osm", cause]);
    }
}
