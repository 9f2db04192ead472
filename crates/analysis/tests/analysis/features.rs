//! Landforms, going, shelter, danger and sight.

use defilade_analysis::{Area, DangerKind, Direction, KeyKind, ObstacleKind, Shelter, Trafficability};
use defilade_base::{Draws, math, vec2};
use defilade_terrain::{Ditch, MobilityClass, RoadClass, Structure, Surface};

use crate::shapes::*;

#[test]
fn flat_ground_has_no_landforms_no_cover_and_no_key_terrain() {
    let estimate = Land::new(plain()).estimate(None);
    assert_eq!(estimate.landforms, Default::default());
    assert!(
        estimate.key_terrain.is_empty() && estimate.chokepoints.is_empty() && estimate.obstacles.is_empty()
    );
    assert!(
        Direction::ALL.iter().all(|&way| estimate
            .horizons
            .shelters(way)
            .values()
            .iter()
            .all(|by| !by.conceals()))
    );
    assert_eq!(estimate.danger_areas.len(), 1);
}

#[test]
fn the_smallest_map_is_analyzed() {
    for (width_m, cell_m) in [(2.0, 1.0), (20.0, 10.0), (3000.0, 1000.0)] {
        let sketch =
            defilade_terrain::sketch::Sketch::new(width_m, width_m).cell(cell_m).heights(|at| 0.05 * at.x);
        let estimate = Land::new(sketch).estimate(Some([vec2(0.0, 0.0), vec2(width_m, width_m)]));
        assert!(estimate.landforms.ridges.is_empty() && !estimate.avenues.is_empty());
    }
}

#[test]
fn a_ridge_has_one_line_along_its_top_and_a_military_crest_on_each_shoulder() {
    let land = Land::new(ridge());
    let forms = land.analyst().landforms(&land.survey());
    let points = || forms.ridges.iter().flat_map(|ridge| &ridge.line);
    assert!(points().all(|at| (at.x - 1500.0).abs() < 25.0), "{:?}", forms.ridges);
    assert!(forms.ridges.iter().map(|ridge| math::line_length(&ridge.line)).sum::<f32>() > 2400.0);
    assert!(forms.valleys.is_empty());

    assert_eq!(forms.military_crests.len(), 2);
    for crest in &forms.military_crests {
        assert!(math::line_length(crest) > 2400.0);
        assert!(crest.iter().all(|at| (60.0..280.0).contains(&(at.x - 1500.0).abs())), "{crest:?}");
    }
}

#[test]
fn a_valley_has_a_line_that_runs_downhill_a_floor_and_two_edges() {
    let land = Land::new(plain().heights(|at| {
        100.0 + 0.01 * at.y + (0.15 * ((at.x - 1500.0).abs() - 200.0)).max(0.01 * (at.x - 1500.0).abs())
    }));
    let forms = land.analyst().landforms(&land.survey());
    let main = &forms.valleys[0];
    assert!(
        main.line[0].y > main.line.last().unwrap().y + 2000.0
            && main.line.iter().all(|at| (at.x - 1500.0).abs() < 30.0)
    );
    assert!(forms.ridges.is_empty() && forms.valley_floors.iter().any(|floor| floor.shape.contains(MIDDLE)));
    let edges = || forms.valley_edges.iter().flatten();
    assert!(edges().all(|at| (150.0..260.0).contains(&(at.x - 1500.0).abs())), "{:?}", forms.valley_edges);
    assert!(edges().any(|at| at.x < 1500.0) && edges().any(|at| at.x > 1500.0));
}

#[test]
fn a_cone_is_key_terrain_with_one_slope_class_and_neither_ridge_nor_valley() {
    let estimate =
        Land::new(cone().heights(|at| 100.0 + (150.0 - 0.15 * at.distance(MIDDLE)).max(0.0))).estimate(None);
    assert_eq!((estimate.landforms.ridges, estimate.landforms.valleys), Default::default());
    let top = &estimate.key_terrain[0];
    assert!(top.kind == KeyKind::Height && top.shape.contains(MIDDLE) && top.is_decisive, "{top:?}");
    assert!(top.name.starts_with("Hill 24"));

    let slopes = estimate.slope_classes.patches(Some);
    let side = slopes.iter().find(|patch| patch.shape.contains(vec2(2000.0, 1500.0))).unwrap();
    assert_eq!((side.class.from_percent, side.class.to_percent), (10.0, Some(20.0)));
    assert!((side.area_m2 / 3.14e6 - 1.0).abs() < 0.03);
}

#[test]
fn a_saddle_has_a_ridge_over_it_and_a_draw_down_each_side() {
    let mut land = Land::new(saddle());
    // These draws are short, and drain less than the usual tenth of a square kilometer.
    land.rules = defilade_analysis::Rules::with("landforms.valley_catchment_km2 = 0.04").unwrap();
    let forms = land.analyst().landforms(&land.survey());
    for y in [500.0, 1000.0, 1500.0, 2000.0] {
        let passes =
            |leg: &[defilade_base::Vec2]| math::distance_to_segment(vec2(1500.0, y), leg[0], leg[1]) < 30.0;
        assert!(forms.ridges.iter().any(|ridge| ridge.line.windows(2).any(passes)), "{:?}", forms.ridges);
    }
    let draws = || forms.valleys.iter().flat_map(|valley| &valley.line);
    assert!(draws().all(|at| (at.y - 1500.0).abs() < 150.0), "{:?}", forms.valleys);
    assert!(draws().any(|at| at.x < 1200.0) && draws().any(|at| at.x > 1800.0), "{:?}", forms.valleys);
}

#[test]
fn going_depends_on_the_mover_and_the_rules_and_roads_cut_through() {
    let sketch = plain()
        .heights(|at| 100.0 + 0.25 * (at.y - 2500.0).max(0.0))
        .area(Surface::Forest, (1000.0, 1000.0), (2000.0, 2000.0))
        .area(Surface::Forest, (400.0, 400.0), (440.0, 440.0))
        .road(RoadClass::Track, Structure::Ground, &[(900.0, 1210.0), (2100.0, 1210.0)]);
    let mut land = Land::new(sketch);
    let going = |land: &Land, class| {
        let layer = land.analyst().trafficability(&land.survey(), class);
        [MIDDLE, vec2(1500.0, 1210.0), vec2(420.0, 420.0), vec2(1500.0, 2800.0)].map(|at| layer.at(at))
    };
    use Trafficability::*;
    assert_eq!(going(&land, TRACKED), [NoGo, Go, Go, Go]);
    assert_eq!(going(&land, MobilityClass::Wheeled), [NoGo, Go, Go, SlowGo]);
    assert_eq!(going(&land, MobilityClass::Foot), [Go; 4]);
    let obstacles = land.analyst().obstacles(&land.survey(), TRACKED);
    assert!(
        obstacles.len() == 1
            && obstacles[0].class.kind == ObstacleKind::Forest
            && obstacles[0].area_m2 == 1e6
    );
    assert!(obstacles[0].shape.rings[0].len() <= 20, "simplified: {:?}", obstacles[0].shape);

    land.rules =
        defilade_analysis::Rules::with("going = { no_go_below = 0.1, tracked.no_go_slope_percent = 20 }")
            .unwrap();
    land.edits.dig(Ditch::new(vec2(1500.0, 1100.0), vec2(1500.0, 1300.0)));
    assert_eq!(going(&land, TRACKED), [SlowGo, NoGo, Go, NoGo]);
}

#[test]
fn outlines_tile_the_map_and_match_their_cells() {
    let mut draws = Draws::new(1, "woods");
    let mut sketch = plain();
    for _ in 0..120 {
        let (x, y) = (draws.between(0.0, 2900.0), draws.between(0.0, 2900.0));
        let surface = [Surface::Forest, Surface::Orchard, Surface::Water, Surface::Open][draws.index(4)];
        sketch =
            sketch.area(surface, (x, y), (x + draws.between(20.0, 500.0), y + draws.between(20.0, 500.0)));
    }
    let land = Land::new(sketch);
    let layer = land.analyst().trafficability(&land.survey(), TRACKED);
    let patches = layer.patches(Some);
    let (mut once, mut right) = (0, 0);
    for at in (0..3000).map(|_| vec2(draws.uniform(), draws.uniform()) * 3000.0) {
        let holders: Vec<_> = patches.iter().filter(|patch| patch.shape.contains(at)).collect();
        once += usize::from(holders.len() == 1);
        right += usize::from(holders.first().is_some_and(|patch| patch.class == layer.at(at)));
    }
    assert!(once == 3000 && right >= 2940, "{once} {right}");
}

#[test]
fn slopes_and_houses_cover_and_trees_only_conceal_each_from_its_own_side() {
    let [north, _, east, _, south, _, west, _] = Direction::ALL;
    let land = Land::new(ridge());
    let horizons = land.analyst().horizons(&land.survey());
    assert_eq!(
        [east, west, north].map(|way| horizons.shelter(vec2(1300.0, 1500.0), way)),
        [Shelter::Slope, Shelter::None, Shelter::None]
    );

    let land = Land::new(
        plain()
            .area(Surface::Forest, (1000.0, 1000.0), (1100.0, 2000.0))
            .building((1900.0, 1400.0), (2100.0, 1440.0)),
    );
    let horizons = land.analyst().horizons(&land.survey());
    let by_wood = [west, east].map(|way| horizons.shelter(vec2(1150.0, 1700.0), way));
    assert!(by_wood == [Shelter::Trees, Shelter::None] && by_wood[0].conceals() && !by_wood[0].covers());
    assert_eq!(
        [south, north].map(|way| horizons.shelter(vec2(2000.0, 1480.0), way)),
        [Shelter::Buildings, Shelter::None]
    );

    let land = Land::new(plain().area(Surface::BuiltUp, (1000.0, 1000.0), (1600.0, 1600.0)));
    assert_eq!(
        land.analyst().horizons(&land.survey()).shelter(vec2(1300.0, 1300.0), west),
        Shelter::Buildings
    );
}

#[test]
fn a_wide_clearing_and_a_road_are_danger_areas_and_a_glade_is_not() {
    let sketch = plain()
        .area(Surface::Forest, (0.0, 0.0), (3000.0, 3000.0))
        .area(Surface::Open, (500.0, 500.0), (1300.0, 1100.0))
        .area(Surface::Open, (2000.0, 500.0), (2150.0, 2500.0))
        .road_with_bridge((0.0, 2800.0), (3000.0, 2800.0), 500.0);
    let land = Land::new(sketch);
    let (areas, lines) =
        (land.analyst().danger_areas(&land.survey()), land.analyst().danger_lines(&land.survey()));
    assert!(
        areas.len() == 1
            && areas[0].shape.contains(vec2(900.0, 800.0))
            && (areas[0].class.width_m - 600.0).abs() <= 40.0
    );
    assert!(lines.len() == 1 && lines[0].kind == DangerKind::Road);
}

#[test]
fn behind_a_ridge_is_dead_ground() {
    let (land, post) = (Land::new(ridge()), vec2(300.0, 1500.0));
    let fields = land.analyst().fields_of_fire(&[post], 2.5, 2.0).unwrap();
    let at = |x: f32| {
        let class = &fields.iter().find(|patch| patch.shape.contains(vec2(x, 1505.0))).unwrap().class;
        (class.weapon.as_str(), class.is_dead)
    };
    assert_eq!(
        [600.0, 1100.0, 1800.0].map(at),
        [("small_arms", false), ("machine_guns", false), ("cannon", true)]
    );

    let profile = land.analyst().profile(&[post, vec2(2700.0, 1500.0)], 2.5, 2.0).unwrap();
    assert!((profile.last().unwrap().distance_m - 2400.0).abs() < 0.1);
    assert!(profile.iter().all(|point| if point.is_dead_ground {
        point.at.x > 1400.0
    } else {
        point.at.x < 1520.0
    }));

    let seen = |x: f32| {
        let areas = [post, vec2(x, 1500.0)].map(|at| Area::new(at, 250.0));
        land.analyst().intervisibility(areas[0], areas[1], 2.5, 2.0).unwrap()
    };
    assert!(seen(900.0).pairs == 1.0 && seen(2000.0).seen == 0.0);
    assert!((0.35..0.65).contains(&seen(1500.0).seen) && seen(1500.0).seeing == 1.0);
}
