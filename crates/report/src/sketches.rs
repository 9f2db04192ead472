//! Maps of single answers: routes, positions and fields of fire.

use defilade_analysis::{Area, FieldOfFire, Patch, Position, Recon, Threat};
use defilade_base::{Vec2, math};
use defilade_terrain::{Ground, Terrain};

use crate::Framing;
use crate::plate::{AMBER, BLUE, BROWN, GREEN, PURPLE, Pen, Plate, RED, Sign, Tint};
use crate::sheet::{Content, Sheet};
use crate::space::Rect;
use crate::svg::Rgb;
use crate::words;

const ROUTE_COLORS: [Rgb; 4] = [BLUE, PURPLE, Rgb(0x00838f), BROWN];
/// From the shortest-ranged weapon to the longest.
const BAND_COLORS: [Rgb; 4] = [Rgb(0xb71c1c), Rgb(0xef6c00), AMBER, Rgb(0xf7e04b)];
const DEAD_GROUND: Tint = (Rgb(0x37474f), 0.22);
const DITCH: Pen = Pen::new(GREEN, 4.0);
/// How long a threat's bearing is drawn.
const BEARING_M: f32 = 1500.0;
const MOST_KEYED_ROUTES: usize = 8;

/// A map that answers are drawn on, one after another. It frames itself around them.
pub struct Sketch<'a> {
    terrain: &'a Terrain,
    plate: Plate<'a>,
    /// What must be in the picture.
    subject: Vec<Vec2>,
    routes: usize,
}

impl<'a> Sketch<'a> {
    /// A map with nothing on it but the edits.
    pub fn new(ground: Ground<'a>) -> Self {
        let mut plate = Plate::default();
        draw_edits(&mut plate, ground);
        Self { terrain: ground.terrain, plate, subject: Vec::new(), routes: 0 }
    }

    pub(crate) fn of(terrain: &'a Terrain, plate: Plate<'a>, subject: Vec<Vec2>) -> Self {
        Self { terrain, plate, subject, routes: 0 }
    }

    /// Draws a route with its length and time.
    pub fn route(&mut self, points: &[Vec2], time_s: f32) {
        let pen = Pen::new(ROUTE_COLORS[self.routes % ROUTE_COLORS.len()], 3.2);
        self.routes += 1;
        self.plate.line(points, Pen::new(Rgb::WHITE, 5.5));
        self.plate.line(points, pen);
        if let [first, .., last] = points {
            let before = points[points.len() - 2];
            self.plate.pin(*first, Sign::Dot, pen.color, "");
            self.plate.pin(*last, Sign::Arrow(*last - before), pen.color, "");
            self.plate.pin(math::halfway(points), Sign::Label, pen.color, self.routes.to_string());
        }
        if self.routes <= MOST_KEYED_ROUTES {
            let length = words::length(math::line_length(points));
            self.plate.explain_line(format!("{}: {length}, {:.0} min", self.routes, time_s / 60.0), pen);
        }
        self.subject.extend(points);
    }

    /// Draws a reconnaissance, with the share seen by each of its stops.
    pub fn recon(&mut self, recon: &Recon) {
        self.route(&recon.points, recon.arrivals_s.last().copied().unwrap_or(0.0));
        for stop in &recon.stops[1..] {
            self.plate.pin(stop.at, Sign::Triangle, BLUE, format!("{:.0}%", 100.0 * stop.seen));
        }
        self.plate.explain_sign("Stop, and share seen", Sign::Triangle, BLUE);
    }

    /// Draws positions, numbered in their order.
    pub fn positions(&mut self, positions: &[Position]) {
        for (number, position) in (1..).zip(positions) {
            self.plate.pin(position.at, Sign::Arrow(position.facing), BLUE, format!("{number}"));
        }
        self.plate.explain_sign("Position and facing", Sign::Arrow(Vec2::Y), BLUE);
    }

    /// Draws a bound from the first of two places to the second.
    pub fn bound(&mut self, ends: &[Vec2]) {
        if let &[from, to] = ends {
            self.plate.line(ends, Pen::new(PURPLE, 3.0));
            self.plate.pin(to, Sign::Arrow(to - from), PURPLE, "");
            self.plate.explain_line("Bound", Pen::new(PURPLE, 3.0));
            self.subject.extend(ends);
        }
    }

    /// Draws the rim of an area of our own.
    pub fn area(&mut self, area: Area, meaning: &str) {
        let pen = Pen::new(BLUE, 1.6).dashed();
        self.plate.circle(area.center, area.radius_m, pen);
        self.plate.explain_line(meaning, pen);
        self.subject.extend([area.center - area.radius_m, area.center + area.radius_m]);
    }

    /// Draws threats. A bearing is drawn from `near`.
    pub fn threats(&mut self, threats: &[Threat], near: Vec2) {
        let pen = Pen::new(RED, 2.0).dashed();
        for &threat in threats {
            let at = match threat {
                Threat::Area(Area { center, radius_m }) => {
                    self.plate.circle(center, radius_m, pen);
                    self.subject.extend([center - radius_m, center + radius_m]);
                    center
                }
                Threat::Bearing(degrees) => {
                    let end = self.terrain.grid().clamp(near + math::heading_of(degrees) * BEARING_M, 0.0);
                    self.plate.line(&[near, end], pen);
                    end
                }
                Threat::Place(at) => at,
                _ => continue,
            };
            self.plate.pin(at, Sign::Diamond, RED, "");
            self.subject.push(at);
        }
        if !threats.is_empty() {
            self.plate.explain_sign("Threat", Sign::Diamond, RED);
        }
    }

    /// Draws fields of fire, and the places that they are from.
    pub fn fields_of_fire(&mut self, places: &[Vec2], fields: &[Patch<FieldOfFire>]) {
        draw_fields(&mut self.plate, fields);
        places.iter().for_each(|&at| self.plate.pin(at, Sign::Triangle, BLUE, ""));
        self.subject.extend(fields.iter().flat_map(|patch| <[Vec2; 2]>::from(patch.shape.bounds())));
    }

    /// The picture, as the bytes of a PNG file.
    pub fn png(self, title: &str, framing: Framing) -> Vec<u8> {
        let sheet = Sheet::new(self.terrain, framing, window(self.terrain, self.subject.iter().copied()));
        let (view, mut plate) = (sheet.topo.view, self.plate);
        let (overlay, key) = (plate.lettering(&sheet.topo, true), std::mem::take(&mut plate.key));
        let content = Content { title, subtitle: &self.terrain.features().name, overlay, key };
        sheet.png_over(&content, |pixmap, px_per_pt| plate.paint(pixmap, view, px_per_pt))
    }
}

/// A well-shaped piece of the map that holds `subject`, or the whole map if that is empty.
pub(crate) fn window(terrain: &Terrain, subject: impl IntoIterator<Item = Vec2>) -> Rect {
    let size_m = terrain.grid().size_m();
    let Some(bounds) = Rect::bounding(subject) else { return Rect::from_origin(size_m) };
    let size = bounds.size() + 0.12 * bounds.size().max_element() + 200.0;
    Rect::around(bounds.center(), size.max(Vec2::new(1.2 * size.y, 0.6 * size.x))).moved_into(size_m)
}

pub(crate) fn draw_fields(plate: &mut Plate<'_>, fields: &[Patch<FieldOfFire>]) {
    let mut bands: Vec<&FieldOfFire> = fields.iter().map(|patch| &patch.class).collect();
    bands.sort_by(|a, b| a.range_m.total_cmp(&b.range_m));
    bands.dedup_by_key(|band| band.range_m);
    let tint = |range_m: f32| {
        let band = bands.partition_point(|band| band.range_m < range_m);
        (BAND_COLORS[band.min(BAND_COLORS.len() - 1)], 0.55)
    };
    for patch in fields {
        plate.area(&patch.shape, if patch.class.is_dead { DEAD_GROUND } else { tint(patch.class.range_m) });
    }
    for band in &bands {
        plate.explain_tint(format!("Seen, to {}", words::length(band.range_m)), tint(band.range_m));
    }
    plate.explain_tint("Dead ground", DEAD_GROUND);
}

pub(crate) fn draw_edits(plate: &mut Plate<'_>, ground: Ground<'_>) {
    ground.edits.ditches().iter().for_each(|ditch| plate.line(&[ditch.from, ditch.to], DITCH));
    if !ground.edits.ditches().is_empty() {
        plate.explain_line("Anti-tank ditch", DITCH);
    }
    let bridges = || ground.edits.dropped_bridges().map(|bridge| ground.terrain.road(bridge).points[0]);
    bridges().for_each(|at| plate.pin(at, Sign::Diamond, GREEN, ""));
    if bridges().next().is_some() {
        plate.explain_sign("Bridge down", Sign::Diamond, GREEN);
    }
}
