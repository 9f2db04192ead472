//! What the PNGs show, and where.

use defilade_base::{Tick, Vec2, vec2};
use defilade_report::{Framing, Sequence, battle_png, sequence_png, terrain_png};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{CoverClass, CoverLayer, Surface};
use resvg::tiny_skia::Pixmap;

use crate::rout::{BLUE, RED, SMOKE_AT, rout};
use crate::script::{END, Script, vale};

/// A close-up 1,100 pixels wide has its middle here.
const MIDDLE_PX: (u32, u32) = (550, 442);

pub fn close_up(center: Vec2) -> Framing {
    Framing::new(1100).unwrap().around(center, 300.0).unwrap()
}

pub fn middle(png: &[u8]) -> [u8; 3] {
    let pixel = Pixmap::decode_png(png).unwrap().pixel(MIDDLE_PX.0, MIDDLE_PX.1).unwrap();
    [pixel.red(), pixel.green(), pixel.blue()]
}

#[test]
fn a_close_up_has_its_subject_in_the_middle() {
    let terrain = vale("Aubach");
    let [river, wood, road] = [vec2(2002.0, 550.0), vec2(850.0, 1750.0), vec2(1250.0, 1001.0)]
        .map(|center| middle(&terrain_png(&terrain, close_up(center))));
    assert!(river[2] > river[1] && river[1] > river[0], "{river:?}");
    assert!(wood[1] > wood[0] && wood[0] > wood[2], "{wood:?}");
    assert!(road[0] > 240 && road[2] < 180, "{road:?}");
}

#[test]
fn cover_without_outlines_is_drawn_as_areas_are_and_beneath_them() {
    let sketch = || Sketch::new(3000.0, 2000.0).area(Surface::Field, (1800.0, 200.0), (2200.0, 600.0));
    let outlined = sketch()
        .area(Surface::Forest, (0.0, 0.0), (1500.0, 2000.0))
        .area(Surface::Water, (1500.0, 1000.0), (3000.0, 2000.0))
        .build();
    let mut celled = sketch();
    let classes = [Surface::Forest, Surface::Water].map(|surface| CoverClass { surface, canopy_m: 0 });
    let cells = (0..300 * 200).map(|index| u8::from(index % 300 >= 150)).collect();
    celled.features.cover = Some(CoverLayer::new(classes.into(), cells));
    let celled = celled.build();
    let colors = |terrain| {
        [vec2(850.0, 1250.0), vec2(2250.0, 1450.0), vec2(2050.0, 450.0)]
            .map(|center| middle(&terrain_png(terrain, close_up(center))))
    };
    let [wood, lake, field] = colors(&celled);
    assert_eq!([wood, lake, field], colors(&outlined));
    assert!(wood != lake && lake != field);
}

#[test]
fn a_tank_is_drawn_where_it_was_at_the_time() {
    let terrain = vale("Aubach");
    let recording = Script::victory(&["blue", "red"]).record(&terrain);
    let at = |time, place| middle(&battle_png(&terrain, &recording, time, close_up(place)));
    assert_eq!(at(Tick(100), vec2(950.0, 1000.0)), [0x12, 0x53, 0xc4]);
    assert!(at(Tick(0), vec2(950.0, 1000.0))[0] > 200);
    assert_eq!(at(Tick(0), vec2(3100.0, 1100.0)), [0xc8, 0x1a, 0x1a]);
    let wreck = at(END, vec2(3100.0, 1100.0));
    assert!(wreck[1] > 0x40, "{wreck:?}");
}

#[test]
fn a_side_named_red_is_red_even_when_it_comes_first() {
    let terrain = vale("Aubach");
    let recording = Script::new(&["red", "blue"]).record(&terrain);
    assert_eq!(
        middle(&battle_png(&terrain, &recording, Tick(0), close_up(vec2(550.0, 1000.0)))),
        [0xc8, 0x1a, 0x1a]
    );
}

#[test]
fn maps_of_any_shape_are_drawn_at_the_width_asked() {
    for (width_m, height_m, cell_m) in
        [(1.0, 1.0, 0.5), (20.0, 30_000.0, 10.0), (30_000.0, 20.0, 10.0), (9e5, 9e5, 1000.0)]
    {
        let terrain = Sketch::new(width_m, height_m).cell(cell_m).heights(|at| at.x / 100.0 - 20.0).build();
        for framing in
            [Framing::new(401).unwrap(), Framing::new(401).unwrap().around(Vec2::ZERO, 100.0).unwrap()]
        {
            let picture = Pixmap::decode_png(&terrain_png(&terrain, framing)).unwrap();
            assert!(picture.width() == 401 && picture.height() < 800, "{width_m} by {height_m}");
        }
    }
}

#[test]
fn smoke_is_drawn_while_it_lasts() {
    let terrain = vale("Aubach");
    let recording = rout().record(&terrain);
    let [before, during, after] = [407, 460, 470]
        .map(|time_s| middle(&battle_png(&terrain, &recording, Tick(time_s), close_up(SMOKE_AT))));
    assert!(before == after && during[1] + 20 < before[1], "{before:?} {during:?}");
}

#[test]
fn a_sequence_ends_at_its_end_and_fits_on_a_sheet() {
    let times =
        |from, every_s, to| Sequence::new(Tick(from), every_s, Tick(to)).map(|all| all.times().to_vec());
    assert_eq!(times(10, 30, 80).unwrap(), [10, 40, 70, 80].map(Tick));
    assert_eq!(times(5, u32::MAX, 5).unwrap(), [Tick(5)]);
    assert_eq!(times(0, 10, 230).unwrap().len(), 24);
    assert!(times(0, 10, 231).unwrap_err().to_string().contains("11 s or more"));
    assert!(times(0, 0, 10).is_err() && times(11, 1, 10).is_err() && times(0, 1, u32::MAX).is_err());
}

#[test]
fn a_contact_sheet_grows_downward_with_its_frames() {
    let terrain = vale("Aubach");
    let recording = rout().record(&terrain);
    let [few, many] = [200, 27].map(|every_s| {
        let sequence = Sequence::new(Tick(0), every_s, END).unwrap();
        let framing = Framing::new(401).unwrap().following(&recording, BLUE, Tick(0), END);
        Pixmap::decode_png(&sequence_png(&terrain, &recording, &sequence, framing)).unwrap()
    });
    assert!(few.width() == 401 && many.width() == 401 && many.height() > few.height());
}

#[test]
fn a_window_follows_a_unit_and_takes_in_its_targets() {
    let terrain = vale("Aubach");
    let recording = rout().record(&terrain);
    let picture = |unit, from, to| {
        let framing = Framing::new(1100).unwrap().following(&recording, unit, Tick(from), Tick(to));
        Pixmap::decode_png(&battle_png(&terrain, &recording, Tick(to), framing)).unwrap()
    };
    // These windows are twice as wide as high, and 1,012 pixels wide.
    let color = |picture: &Pixmap, [middle, at]: [Vec2; 2], span_m: f32| {
        let point = vec2(550.0, 341.0) + (at - middle) * vec2(1012.0, -1012.0) / span_m;
        let pixel = picture.pixel(point.x as u32, point.y as u32).unwrap();
        [pixel.red(), pixel.green(), pixel.blue()]
    };
    let (blue, red) = ([0x12, 0x53, 0xc4], [0xc8, 0x1a, 0x1a]);
    assert_eq!(color(&picture(BLUE, 0, 100), [vec2(750.0, 1000.0), vec2(1000.0, 1000.0)], 625.0), blue);
    assert_eq!(color(&picture(BLUE, 275, 300), [vec2(2350.0, 1050.0), vec2(3200.0, 1100.0)], 1875.0), red);
    // Its wrecks and its casualty are left out.
    assert_eq!(color(&picture(RED, 500, 510), [vec2(3100.0, 1175.0), vec2(3200.0, 1100.0)], 400.0), red);
}
