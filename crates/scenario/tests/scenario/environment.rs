//! Switches, the start, the weather, obstacles, hazards and stocks.

use defilade_base::{SideId, Tick, vec2};
use defilade_model::{Environment, Models, Stocks, Weather};
use defilade_scenario::{Start, bundled_catalog, from_text};
use defilade_terrain::ObstacleKind;

use crate::mistakes::assert_refused;
use crate::support::{SIDES, in_valley, valley};

const TANK: &str = "units = [{ side = 'blue', name = 'T', type = 'tank', at = [500, 500] }]\n";
/// 2026-06-21T02:30:00Z
const DAWN_S: i64 = 1_782_009_000;

fn read(text: &str) -> Environment {
    in_valley(&format!("{TANK}{text}")).scenario.environment
}

#[test]
fn every_model_is_on_unless_it_is_switched_off() {
    let usual = read("");
    assert_eq!((usual.models, usual.start, usual.harm_points), (Models::ALL, None, 2.0));
    assert_eq!(usual.weather, []);
    assert_eq!(read("communications = false").models, Models { communications: false, ..Models::ALL });
    assert_eq!(read("sustainment = false").models, Models { sustainment: false, ..Models::ALL });
    assert_eq!(read("environment = false").models, Models { environment: false, ..Models::ALL });
    assert_eq!(read("others = false").models, Models { others: false, ..Models::ALL });
}

#[test]
fn the_start_is_read_in_every_form() {
    let forms = [
        "'2026-06-21T04:30:00+02:00'",
        "2026-06-21T04:30:00+02:00",
        "2026-06-21 04:30+02:00",
        "'2026-06-21 02:30Z'",
        "2026-06-20T21:00:00.25-05:30",
    ];
    for form in forms {
        assert_eq!(read(&format!("start = {form}")).start, Some(DAWN_S), "{form}");
    }
    assert_eq!(read("start = 1900-01-01T00:00Z").start, Some(-2_208_988_800));
    assert_eq!(Start::from_utc_s(DAWN_S).unwrap().to_string(), "2026-06-21T02:30:00Z");

    let east_deg = valley().grid().frame.lat_lon(vec2(3000.0, 2000.0)).lon;
    let ahead_s = DAWN_S - read("start = '2026-06-21T02:30'").start.unwrap();
    assert!((ahead_s as f64 - east_deg * 3600.0 / 15.0).abs() < 1.0, "{ahead_s}");
}

#[test]
fn weather_changes_only_in_what_an_entry_says() {
    let kinds = &bundled_catalog().elements.weather;
    assert_eq!(read("weather = 'fog'").weather, [(Tick(0), kinds["fog"])]);

    let environment = read(
        "snow_cm = 12
         mud = 0.5
         weather = [
           { wind_mps = 6, wind_from_deg = 'NE' },
           { at = '30m', kind = 'rain', rain_mm_per_h = 9 },
           { at = '1h', visibility_m = 800 },
         ]",
    );
    let (mut breeze, mut rain) = (Weather::default(), kinds["rain"]);
    (breeze.wind_mps, breeze.wind_from_deg, rain.rain_mm_per_h) = (6.0, 45.0, 9.0);
    let mut murk = rain;
    murk.visibility_m = 800.0;
    assert_eq!(environment.weather, [(Tick(0), breeze), (Tick(1800), rain), (Tick(3600), murk)]);
    assert_eq!((environment.snow_cm, environment.mud), (12.0, 0.5));
}

#[test]
fn obstacles_are_cut_into_pieces_and_known_to_their_makers_friends() {
    let text = format!(
        "{TANK}sides = [{{ name = 'blue' }}, {{ name = 'red' }}, {{ name = 'pink', friendly = ['red'] }}]
         obstacles = [
           {{ kind = 'minefield', side = 'red', points = [[2000, 500], [2000, 900], [2300, 1200]] }},
           {{ kind = 'ditch', width_m = 8, points = [[1000, 500], [1000, 900]] }},
           {{ kind = 'crater', at = [1500, 2000], side = 'red', known_to = ['blue'] }},
         ]"
    );
    let obstacles = from_text(&text, valley()).unwrap().scenario.environment.obstacles;
    let [first, second, ditch, crater] = &obstacles[..] else { panic!("{obstacles:?}") };
    assert_eq!((first.shape.to, second.shape.from), (vec2(2000.0, 900.0), vec2(2000.0, 900.0)));
    let usual = &bundled_catalog().engineering;
    assert_eq!(second.shape.width_m, usual.width_m[&ObstacleKind::Minefield]);
    assert_eq!((second.side, second.mines_per_m), (Some(SideId(1)), usual.mines_per_m));
    assert_eq!(second.known_to, [SideId(1), SideId(2)]);
    assert_eq!((ditch.shape.width_m, ditch.known_to.len(), ditch.mines_per_m), (8.0, 3, 0.0));
    assert_eq!(crater.shape.from.midpoint(crater.shape.to), vec2(1500.0, 2000.0));
    assert_eq!(crater.known_to, [SideId(0)]);
}

#[test]
fn a_hazard_is_unknown_and_lasting_unless_it_says_otherwise() {
    let text = "hazards = [
        { at = 'Eastwick', radius_m = 300 },
        { at = [900, 900], radius_m = 50, from = '10m', until = '40m', known_to = ['red'] },
    ]";
    let hazards = read(text).hazards;
    let [(lasting, nobody), (passing, red)] = &hazards[..] else { panic!("{hazards:?}") };
    assert!([Tick(0), Tick(30 * 86_400)].iter().all(|&now| lasting.covers(vec2(4700.0, 2050.0), 0.0, now)));
    assert_eq!((passing.from, passing.until), (Tick(600), Tick(2400)));
    assert_eq!((&nobody[..], &red[..]), (&[][..], &[SideId(1)][..]));
    assert_eq!(read(&format!("others = false\n{text}")).hazards, []);
}

#[test]
fn stocks_are_inherited_key_by_key() {
    let text = "sides = [{ name = 'blue', fuel = 0.5 }, { name = 'red' }]
        units = [
          { side = 'blue', name = 'A', type = 'company', at = [1500, 2000], ammunition = 0.25 },
          { side = 'blue', name = '1/A', fuel = 0 },
          { side = 'red', name = 'R', type = 'tank', at = [5000, 500] },
        ]";
    let scenario = from_text(text, valley()).unwrap().scenario;
    let expected = [("A", 0.5, 0.25), ("2/A", 0.5, 0.25), ("3/1/A", 0.0, 0.25), ("R", 1.0, 1.0)];
    for (name, fuel, ammunition) in expected {
        let index = scenario.units.iter().position(|unit| unit.name == name).unwrap();
        assert_eq!(scenario.environment.stocks[index], Stocks { fuel, ammunition }, "{name}");
    }
}

#[test]
fn mistakes_at_the_top() {
    assert_refused(
        |line| format!("{SIDES}{TANK}{line}\n"),
        &[
            ("others = 'no'", "'no'", "true or false"),
            ("start = '21.06.2026 04:30'", "'21", "2026-06-21T04:30"),
            ("start = '2026-02-30T04:30'", "'2026", "not a date"),
            ("start = 2026-06-21", "2026", "no time of day"),
            ("start = 04:30:00", "04", "no date"),
            ("start = 1815-06-18T11:30:00", "1815", "1900 to 2200"),
            ("weather = 'fogg'", "'fogg'", "mean `fog`"),
            ("[weather]", "[weather]", "[[weather]]"),
            ("weather = [{ kind = 'strom' }]", "'strom'", "mean `storm`"),
            ("weather = [{ at = '30' }]", "'30'", "no unit"),
            ("weather = [{ at = '1h' }, { at = '30m' }]", "'30m'", "in order of time"),
            ("weather = [{ kind = 'fog' }, { kind = 'rain' }]", "{ kind = 'rain'", "later `at`"),
            ("weather = [{ cloud = 80 }]", "80", "from 0 to 1"),
            ("weather = [{ wind_from_deg = 'wets' }]", "'wets'", "mean `west`"),
            ("mud = nan", "nan", "ordinary number"),
            ("snow_cm = -1", "-1", "out of range"),
            ("hazards = [{ at = 'Eastwick' }]", "{", "`radius_m` is missing"),
            (
                "hazards = [{ at = 'Eastwick', radius_m = 90, from = '1h', until = '9m' }]",
                "'9m'",
                "later than",
            ),
        ],
    );
}

#[test]
fn mistakes_in_obstacles() {
    assert_refused(
        |keys| format!("{SIDES}{TANK}obstacles = [{{ {keys} }}]"),
        &[
            ("kind = 'mines'", "'mines'", "`minefield`"),
            ("kind = 'wire'", "{", "`points` is missing"),
            ("kind = 'crater'", "{", "`at` is missing"),
            ("kind = 'wire', at = [900, 900]", "[900", "only a crater"),
            ("kind = 'wire', points = [[900, 900]]", "[[900", "at least 2"),
            ("kind = 'wire', points = [[900, 900], [900, 900]]", "[900", "no length"),
            ("kind = 'wire', points = [[900, 900], [9000, 900]]", "[9000", "off the map"),
            ("kind = 'crater', at = [900, 900], points = ['Eastwick', [900, 900]]", "[900", "both"),
            ("kind = 'crater', at = [900, 900], mines_per_m = 2", "2", "only a minefield"),
            ("kind = 'crater', at = [900, 900], width_m = 0", "0", "out of range"),
            ("kind = 'crater', at = [900, 900], side = 'rde'", "'rde'", "mean `red`"),
        ],
    );
}
