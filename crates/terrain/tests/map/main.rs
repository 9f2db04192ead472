//! What features become on the grid, where movers can go, and the terrain file.

mod ditches;
mod interiors;
mod stored;

use defilade_base::{Draws, Vec2, vec2};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{
    Area, Cell, Edits, Mobility, MobilityClass, MobilityTable, Polygon, RoadClass, Structure, Surface,
    Terrain,
};

fn tracked() -> &'static Mobility {
    MobilityTable::bundled().of(MobilityClass::Tracked)
}

/// Whether dry cells, also diagonal neighbors, join the west edge to the east edge.
fn leaks(map: &Terrain) -> bool {
    let grid = map.grid();
    let mut reached = vec![false; grid.cell_count()];
    let mut open: Vec<Cell> = (0..grid.rows).map(|row| Cell { col: 0, row }).collect();
    while let Some(cell) = open.pop() {
        let index = grid.index(cell);
        if map.ground().cross_country(tracked(), index) > 0.0 && !std::mem::replace(&mut reached[index], true)
        {
            open.extend(grid.cells_in_box(grid.center(cell) - grid.cell_m, grid.center(cell) + grid.cell_m));
        }
    }
    (0..grid.rows).any(|row| reached[grid.index(Cell { col: grid.cols - 1, row })])
}

#[test]
fn a_river_is_watertight_at_any_angle_and_cell_even_beside_a_road() {
    let mut draws = Draws::new(1, "rivers");
    for cell_m in [5.0, 10.0, 30.0, 100.0].repeat(10) {
        let line: Vec<(f32, f32)> =
            (0..8).map(|bend| (draws.between(300.0, 700.0), bend as f32 * 200.0 - 150.0)).collect();
        let bank: Vec<(f32, f32)> = line.iter().map(|&(x, y)| (x + 12.0, y)).collect();
        let map = Sketch::new(1000.0, 1000.0)
            .cell(cell_m)
            .river(&line)
            .road(RoadClass::Street, Structure::Ground, &bank)
            .build();
        assert!(!leaks(&map), "{cell_m} m cells, {line:?}");
        let road = &map.features().roads[0].points;
        assert!(
            road.windows(2).all(|leg| map.ground().can_move(tracked(), leg[0], leg[1])),
            "the road is not lost"
        );
    }
    assert!(
        !leaks(&Sketch::new(1000.0, 500.0).river(&[(200.0, 0.0), (700.0, 500.0)]).build()),
        "through cells' corners"
    );
}

#[test]
fn a_bridge_carries_at_any_cell_size_until_it_is_dropped() {
    for cell_m in [5.0, 10.0, 100.0] {
        let map = Sketch::new(1000.0, 600.0).cell(cell_m).river(&[(505.0, 0.0), (505.0, 600.0)]);
        let map = map.road_with_bridge((0.0, 310.0), (1000.0, 310.0), 505.0).build();
        let crosses =
            |edits: &Edits, y: f32| map.edited(edits).can_move(tracked(), vec2(350.0, y), vec2(650.0, y));
        let mut edits = Edits::default();
        assert!(crosses(&edits, 310.0) && !crosses(&edits, 325.0));
        assert_eq!(map.surface_at(vec2(505.0, 310.0)), Surface::Bridge);
        edits.drop_bridge(map.bridges_near(vec2(505.0, 310.0), 10.0)[0]);
        assert!(!crosses(&edits, 310.0));
    }
}

#[test]
fn a_narrow_street_stays_open_between_houses_that_stay_solid() {
    let map = Sketch::new(300.0, 300.0)
        .cell(30.0)
        .building((50.0, 100.0), (250.0, 140.0))
        .building((50.0, 148.0), (250.0, 190.0));
    let map = map
        .building((12.0, 22.0), (14.0, 24.0))
        .road(RoadClass::Street, Structure::Ground, &[(0.0, 144.0), (300.0, 144.0)])
        .build();
    let passes = |y: f32| map.ground().can_move(tracked(), vec2(5.0, y), vec2(295.0, y));
    assert!(passes(144.0) && !passes(130.0) && !passes(23.0) && passes(26.0));
}

#[test]
fn a_stream_and_a_ford_slow_but_do_not_stop() {
    let map = Sketch::new(1000.0, 600.0)
        .stream(&[(205.0, 0.0), (205.0, 600.0)])
        .river(&[(505.0, 0.0), (505.0, 600.0)]);
    let map = map.road(RoadClass::Track, Structure::Ground, &[(300.0, 305.0), (700.0, 305.0)]).build();
    let share = |x: f32| map.ground().going(tracked(), vec2(x, 305.0)).share;
    assert!([205.0, 505.0].iter().all(|&x| share(x) > 0.0 && share(x) < share(100.0) / 2.0));
    assert!(map.ground().can_move(tracked(), vec2(100.0, 305.0), vec2(900.0, 305.0)));
    let structures: Vec<Structure> = map.features().roads.iter().map(|road| road.structure).collect();
    assert_eq!(structures, [Structure::Ground, Structure::Ford, Structure::Ground]);
}

#[test]
fn roads_are_cut_to_the_map_and_split_where_they_meet() {
    let map = Sketch::new(400.0, 400.0)
        .road(RoadClass::Primary, Structure::Ground, &[(-500.0, 200.0), (200.0, 200.0), (900.0, 200.0)])
        .road(RoadClass::Track, Structure::Ground, &[(200.0, 50.0), (200.0, 200.0)])
        .road(RoadClass::Track, Structure::Bridge, &[(300.0, 150.0), (300.0, 250.0)])
        .build();
    assert_eq!((map.features().roads.len(), map.road_graph().junctions().len()), (4, 6));
    assert!(map.road_graph().junctions().iter().all(|&at| map.grid().contains(at)));
}

#[test]
fn a_clearing_stays_open() {
    let mut sketch = Sketch::new(400.0, 400.0);
    let mut shape = Polygon::rectangle(vec2(-50.0, 50.0), vec2(350.0, 350.0));
    shape.rings.extend(Polygon::rectangle(vec2(150.0, 150.0), vec2(250.0, 250.0)).rings);
    sketch.features.areas.push(Area { surface: Surface::Forest, canopy_m: 20, shape });
    let map = sketch.build();
    assert_eq!(map.surfaces().iter().filter(|&&surface| surface == Surface::Forest).count(), 35 * 30 - 100);
    assert_eq!(map.surface_at(Vec2::splat(200.0)), Surface::Open);
}

#[test]
fn a_terrain_file_holds_the_map_exactly_and_damage_is_noticed() {
    let map = Sketch::new(900.0, 1500.0).heights(|at| at.x * at.y / 300.0 - 420.3).area(
        Surface::Forest,
        (0.0, 0.0),
        (300.0, 300.0),
    );
    let map = map
        .building((500.0, 500.0), (520.0, 510.0))
        .road_with_bridge((0.0, 700.0), (900.0, 700.0), 450.0)
        .build();
    let mut bytes = map.to_bytes();
    let read = Terrain::from_bytes(&bytes).unwrap();
    assert!(
        read.grid() == map.grid() && read.heights() == map.heights() && read.features() == map.features()
    );
    assert!(read.surfaces() == map.surfaces() && read.canopy() == map.canopy());

    assert!(Terrain::from_bytes(&bytes[..bytes.len() / 2]).unwrap_err().contains("cut off"));
    assert!(Terrain::from_bytes(b"lat,lon\n50,11\n").unwrap_err().contains("not a Defilade terrain"));
    bytes[200] ^= 1;
    assert!(Terrain::from_bytes(&bytes).unwrap_err().contains("damaged"));
}
