//! What the estimate says, in sentences and tables.

use std::collections::BTreeSet;

use defilade_analysis::{
    Avenue, Chokepoint, DangerKind, Direction, Estimate, Fields, KeyKind, KeyTerrain, Landform, Layer,
    ObstacleKind, Score, Shelter, Trafficability,
};
use defilade_base::{Vec2, math};
use defilade_terrain::{Ground, PlaceKind, Terrain};

use crate::words;

/// A table lists no more than this; the files have the rest.
pub(super) const MOST_ROWS: usize = 15;
/// A village this near to an avenue is on it.
const VIA_M: f32 = 450.0;

pub(super) struct Table {
    pub title: String,
    /// Each heading, and whether its column holds text and not figures.
    pub columns: Vec<(&'static str, bool)>,
    pub rows: Vec<Vec<String>>,
}

type Text = (Vec<String>, Vec<Table>);

pub(super) struct Findings<'a> {
    terrain: &'a Terrain,
    estimate: &'a Estimate,
}

impl<'a> Findings<'a> {
    pub fn new(ground: Ground<'a>, estimate: &'a Estimate) -> Self {
        Self { terrain: ground.terrain, estimate }
    }

    /// Where the enemy is taken to be: beyond the objective, or else in the east.
    pub fn enemy_direction(&self) -> Direction {
        Direction::of(self.estimate.mission.direction.map_or(Vec2::X, |[from, to]| to - from))
    }

    pub fn situation(&self) -> String {
        let (size_km, heights) =
            (self.terrain.grid().size_m() / 1000.0, self.terrain.heights().iter().copied());
        let extremes_m = [heights.clone().fold(f32::MAX, f32::min), heights.fold(f32::MIN, f32::max)];
        let [low_m, high_m] = extremes_m.map(|height_m| height_m.round() as i32);
        let ground =
            format!("{:.1} × {:.1} km, from {low_m} to {high_m} m above the sea.", size_km.x, size_km.y);
        let class = self.estimate.mission.class.name();
        let Some([from, to]) = self.estimate.mission.direction else {
            return format!("{ground} For {class} movement.");
        };
        let (distance, way) = (words::length(from.distance(to)), self.enemy_direction().name());
        format!(
            "{ground} For {class} movement from {} to {}, {distance} to the {way}.",
            self.place(from),
            self.place(to)
        )
    }

    /// The first sentence under each heading.
    pub fn summary(&self) -> Vec<(&'static str, String)> {
        let all = [
            ("Observation", self.observation()),
            ("Cover and concealment", self.cover()),
            ("Obstacles", self.obstacles()),
            ("Key terrain", self.key_terrain()),
            ("Avenues", self.avenues()),
        ];
        all.into_iter().map(|(heading, (mut paragraphs, _))| (heading, paragraphs.swap_remove(0))).collect()
    }

    pub fn observation(&self) -> Text {
        let (sight, forms) = (self.estimate.scores.layer(Score::LineOfSight), &self.estimate.landforms);
        let best = self.estimate.key_terrain.iter().find(|key| key.kind == KeyKind::Height);
        let view = best.map_or("No height overlooks the ways".to_owned(), |key| {
            format!("The best view of the ways is from {}, {}", key.name, self.whereabouts(key.at))
        });
        let mut paragraphs = vec![format!(
            "{view}. {} of the ground is closed in and sees next to nothing.",
            share_of(&sight, |score| score < 0.05)
        )];
        let longest = |forms: &[Landform], noun: &str| {
            let form = forms.iter().max_by_key(|form| math::line_length(&form.line) as u32)?;
            let [from, to] = [form.line[0], form.line[form.line.len() - 1]].map(|end| self.place(end));
            let (length, relief_m) = (words::length(math::line_length(&form.line)), form.relief_m);
            Some(format!(
                "The longest {noun} runs {length} from {from} to {to}, with {relief_m:.0} m of relief."
            ))
        };
        let shapes: Vec<String> = [longest(&forms.ridges, "ridge"), longest(&forms.valleys, "valley")]
            .into_iter()
            .flatten()
            .collect();
        paragraphs.push(if shapes.is_empty() {
            "The ground has no ridges or valleys.".to_owned()
        } else {
            shapes.join(" ")
        });

        let rows = self.estimate.fields_of_fire.iter().map(|Fields { at, patches: fields, .. }| {
            let km2 = |dead: bool| {
                fields
                    .iter()
                    .filter(|patch| patch.class.is_dead == dead)
                    .fold(0.0, |sum, patch| sum + patch.area_m2 / 1e6)
            };
            let reach_m =
                fields.iter().filter(|patch| !patch.class.is_dead).flat_map(|patch| &patch.shape.rings[0]);
            let longest = words::length(reach_m.map(|corner| corner.distance(*at)).fold(0.0, f32::max));
            vec![
                self.place(*at) + if self.is_wooded(*at) { ", among trees" } else { "" },
                self.grid(*at),
                format!("{:.1} km²", km2(false)),
                percent(km2(true) / (km2(true) + km2(false))),
                longest,
            ]
        });
        let columns = vec![
            ("From", true),
            ("Grid", true),
            ("Seen", false),
            ("Dead ground", false),
            ("Longest shot", false),
        ];
        (paragraphs, table("Fields of fire", columns, rows.collect()))
    }

    pub fn cover(&self) -> Text {
        let from = self.enemy_direction();
        let shelters = self.estimate.horizons.shelters(from);
        let mut paragraphs = vec![format!(
            "From the {}, {} of the ground is covered from direct fire, {} more is only concealed, and {} is exposed.",
            from.name(),
            share_of(&shelters, Shelter::covers),
            share_of(&shelters, |shelter| shelter == Shelter::Trees),
            share_of(&shelters, |shelter| !shelter.conceals()),
        )];
        let open = self.estimate.danger_areas.iter().filter(|patch| patch.class.kind == DangerKind::Open);
        paragraphs.extend(open.max_by(|a, b| a.area_m2.total_cmp(&b.area_m2)).and_then(|largest| {
            let middle = math::centroid(largest.shape.rings[0].iter().copied())?;
            let (km2, width) = (largest.area_m2 / 1e6, words::length(largest.class.width_m));
            Some(format!(
                "The largest open danger area, around {}, covers {km2:.1} km² and is up to {width} across.",
                self.place(middle)
            ))
        }));
        (paragraphs, Vec::new())
    }

    pub fn obstacles(&self) -> Text {
        let estimate = self.estimate;
        let shares = |layer: &Layer<Trafficability>| {
            [Trafficability::Go, Trafficability::SlowGo, Trafficability::NoGo]
                .map(|wanted| share_of(layer, |going| going == wanted))
        };
        let own = estimate.trafficability.iter().filter(|(class, _)| *class == estimate.mission.class);
        let going = own.map(|(class, layer)| {
            let [go, slow, none] = shares(layer);
            format!(
                "For {} movement {go} of the ground is Go, {slow} Slow-Go and {none} No-Go.",
                class.name()
            )
        });
        let mut first: Vec<String> = going.collect();
        let mut rivers: Vec<(&str, u32)> = Vec::new();
        for name in estimate.chokepoints.iter().filter_map(|point| point.river.as_deref()) {
            match rivers.iter_mut().find(|river| river.0 == name) {
                Some(river) => river.1 += 1,
                None => rivers.push((name, 1)),
            }
        }
        first.extend(
            rivers
                .iter()
                .take(2)
                .map(|&(name, count)| format!("The {name} has {}.", words::count(count, "crossing"))),
        );

        let mut kinds: Vec<(ObstacleKind, f32)> = Vec::new();
        for patch in &estimate.obstacles {
            match kinds.iter_mut().find(|kind| kind.0 == patch.class.kind) {
                Some(kind) => kind.1 += patch.area_m2 / 1e6,
                None => kinds.push((patch.class.kind, patch.area_m2 / 1e6)),
            }
        }
        kinds.sort_by(|a, b| b.1.total_cmp(&a.1));
        kinds.retain(|kind| kind.1 >= 0.05);
        let causes = words::list(
            kinds.iter().map(|(kind, km2)| format!("{} ({km2:.1} km²)", kind.name().replace('_', " "))),
        );
        let mut paragraphs = vec![first.join(" ")];
        paragraphs.extend((!causes.is_empty()).then(|| format!("Movement is hindered by {causes}.")));

        let classes = estimate
            .trafficability
            .iter()
            .map(|(class, layer)| [&[words::capitalized(class.name())][..], &shares(layer)].concat());
        let mut tables = table(
            "Going",
            vec![("Mover", true), ("Go", false), ("Slow-Go", false), ("No-Go", false)],
            classes.collect(),
        );
        tables.extend(self.chokepoints("Crossings", |point| point.kind.is_crossing()));
        (paragraphs, tables)
    }

    pub fn key_terrain(&self) -> Text {
        let keys = &self.estimate.key_terrain;
        let ways =
            if self.estimate.avenues.is_empty() { "the traffic across the map" } else { "the avenues" };
        let effect = |key: &KeyTerrain| match key.kind {
            KeyKind::Height => format!("overlooks {} of {ways}", percent(key.commands)),
            _ => match self.estimate.avenues.len() as f32 {
                0.0 => format!("carries {} of {ways}", percent(key.commands)),
                1.0 => "carries the only avenue".to_owned(),
                count => format!("carries {} of the {count} avenues", (key.commands * count).round()),
            },
        };
        let sentence = |kind: KeyKind| {
            let key = keys.iter().find(|key| key.kind == kind)?;
            let place = if kind == KeyKind::Junction {
                String::new()
            } else {
                format!(", {},", self.whereabouts(key.at))
            };
            Some(format!(
                "{}{place} {}{}.",
                key.name,
                effect(key),
                if key.is_decisive { ", and is decisive" } else { "" }
            ))
        };
        let sentences: Vec<String> = [KeyKind::Height, KeyKind::Crossing, KeyKind::Pass, KeyKind::Junction]
            .into_iter()
            .filter_map(sentence)
            .collect();
        let first = if sentences.is_empty() {
            "No ground gives its holder a marked advantage.".to_owned()
        } else {
            sentences.join(" ")
        };
        let rows = (1..).zip(keys).map(|(number, key)| {
            vec![
                format!("K{number}"),
                key.name.clone(),
                self.whereabouts(key.at),
                self.grid(key.at),
                words::capitalized(&effect(key)),
            ]
        });
        let columns = vec![("", true), ("Name", true), ("Where", true), ("Grid", true), ("Why", true)];
        (vec![first], table("Key terrain", columns, rows.collect()))
    }

    pub fn avenues(&self) -> Text {
        let estimate = self.estimate;
        let first = match (estimate.mission.direction, estimate.avenues.first()) {
            (None, _) => {
                "No start and objective were given, so there are corridors but no avenues.".to_owned()
            }
            (_, None) => format!(
                "There is no way for {} movement from the start to the objective.",
                estimate.mission.class.name()
            ),
            (_, Some(best)) => self.best_avenue(best),
        };
        let rows = (1..).zip(&estimate.avenues).map(|(number, avenue)| {
            let passed = (1..).zip(&estimate.chokepoints).filter(|(_, point)| avenue.uses(point));
            let length_m = avenue.route.length_m.max(1.0);
            vec![
                format!("{number}"),
                words::capitalized(&self.via(avenue)),
                passed.map(|(number, _): (u32, _)| format!("C{number}")).collect::<Vec<_>>().join(", "),
                words::length(length_m),
                format!("{:.0} min", avenue.route.time_s / 60.0),
                words::length(avenue.width_m),
                percent(avenue.cramped_m / length_m),
                percent(avenue.exposed_m / length_m),
            ]
        });
        let texts = ["", "Course", "Chokepoints"].map(|heading| (heading, true));
        let figures =
            ["Length", "Time", "Width", "Too narrow", "Seen from objective"].map(|heading| (heading, false));
        let mut tables = table("Avenues", [&texts[..], &figures].concat(), rows.collect());
        tables.extend(self.chokepoints("Chokepoints", |_| true));
        let sites = (1..).zip(&estimate.minefield_sites).map(|(number, site)| {
            let closes = site.closes.map_or("An avenue".to_owned(), |kind| format!("A {}", kind.name()));
            let width = words::length(site.ends[0].distance(site.ends[1]));
            vec![format!("M{number}"), closes, self.whereabouts(site.at()), self.grid(site.at()), width]
        });
        let columns = vec![("", true), ("Closes", true), ("Where", true), ("Grid", true), ("Front", false)];
        tables.extend(table("Likely minefields", columns, sites.collect()));

        let km = estimate.corridors.iter().fold(0.0, |sum, corridor| sum + corridor.length_m() / 1000.0);
        let widest = estimate.corridors.iter().max_by(|a, b| a.width_m.total_cmp(&b.width_m)).map(|widest| {
            let (width, place) =
                (words::length(widest.width_m), self.whereabouts(widest.line[widest.line.len() / 2]));
            format!("The mobility corridors run {km:.0} km in all. The widest, {place}, is {width} across.")
        });
        ([first].into_iter().chain(widest).collect(), tables)
    }

    fn best_avenue(&self, best: &Avenue) -> String {
        let short = best.short_m.map_or(String::new(), |short_m| {
            format!(
                "The objective cannot be reached, and the avenues end {} from it. ",
                words::length(short_m)
            )
        });
        let which = match self.estimate.avenues.len() {
            1 => "The only avenue".to_owned(),
            count => format!("The best of {count} avenues"),
        };
        let (length, time) = (words::length(best.route.length_m), words::duration(best.route.time_s as u32));
        let room = best.echelon.as_ref().map_or("It is mostly in file".to_owned(), |echelon| {
            let (share, frontage) =
                (percent(best.cramped_m / best.route.length_m.max(1.0)), self.estimate.mission.frontage_m);
            let width = words::length(best.width_m);
            format!(
                "It is typically {width} wide, room for a {echelon}, and {share} of it is under {}",
                words::length(frontage)
            )
        });
        let passed = self.estimate.chokepoints.iter().filter(|point| best.uses(point));
        let neck = passed.min_by(|a, b| a.width_m.total_cmp(&b.width_m)).map_or(String::new(), |point| {
            let (kind, width_m) = (point.kind.name(), point.width_m.round());
            format!(" Its narrowest chokepoint is a {kind} {width_m} m wide, {}.", self.whereabouts(point.at))
        });
        format!("{short}{which} runs {length} {}, and takes {time} unopposed. {room}.{neck}", self.via(best))
    }

    fn chokepoints(&self, title: &str, wanted: fn(&Chokepoint) -> bool) -> Vec<Table> {
        let rows = (1..).zip(&self.estimate.chokepoints).filter(|(_, point)| wanted(point)).map(
            |(number, point): (u32, _)| {
                let kind = words::capitalized(point.kind.name());
                let what = point.river.as_ref().map_or(kind.clone(), |river| format!("{kind}, {river}"));
                let (width, traffic) = (format!("{} m", point.width_m.round()), percent(point.traffic));
                vec![
                    format!("C{number}"),
                    what,
                    self.whereabouts(point.at),
                    self.grid(point.at),
                    width,
                    traffic,
                ]
            },
        );
        let columns = vec![
            ("", true),
            ("What", true),
            ("Where", true),
            ("Grid", true),
            ("Width", false),
            ("Traffic", false),
        ];
        table(title, columns, rows.collect())
    }

    /// `by A, B and C`, in the order that they are passed.
    fn via(&self, avenue: &Avenue) -> String {
        let points = &avenue.route.points;
        let is_end =
            |at: Vec2| [points[0], points[points.len() - 1]].iter().any(|end| end.distance(at) < 1.5 * VIA_M);
        let places = self.terrain.features().places.iter();
        let mut passed: Vec<_> = places
            .filter(|place| {
                place.kind <= PlaceKind::Peak && !is_end(place.at) && avenue.passes(place.at, VIA_M)
            })
            .collect();
        passed.sort_by_key(|place| (0..points.len()).min_by_key(|&at| points[at].distance(place.at) as u32));
        let names = words::list(
            passed.iter().step_by(passed.len().div_ceil(4).max(1)).map(|place| place.name.clone()),
        );
        format!("by {}", if names.is_empty() { self.place(math::halfway(points)) } else { names })
    }

    fn is_wooded(&self, at: Vec2) -> bool {
        self.terrain.canopy()[self.terrain.grid().index(self.terrain.grid().cell_at(at))] > 0
    }

    fn whereabouts(&self, at: Vec2) -> String {
        words::whereabouts(self.terrain, at)
    }

    fn place(&self, at: Vec2) -> String {
        self.whereabouts(at).trim_start_matches("at ").to_owned()
    }

    fn grid(&self, at: Vec2) -> String {
        let place = self.terrain.grid().frame.lat_lon(at);
        place.mgrs(3).unwrap_or_else(|| place.to_string())
    }
}

/// A sentence on the bridges that are down and one on the ditches, if there are any.
pub(super) fn edits(ground: Ground<'_>) -> Vec<String> {
    let place = |at: Vec2| words::whereabouts(ground.terrain, at);
    let bridges: BTreeSet<String> = ground
        .edits
        .dropped_bridges()
        .map(|bridge| place(math::halfway(&ground.terrain.road(bridge).points)))
        .collect();
    let ditches: BTreeSet<String> =
        ground.edits.ditches().iter().map(|ditch| place(ditch.from.midpoint(ditch.to))).collect();
    let kinds =
        [("Bridges are taken to be down", bridges), ("Anti-tank ditches are taken to be dug", ditches)];
    let told = kinds.into_iter().filter(|kind| !kind.1.is_empty());
    told.map(|(words, places)| format!("{words} {}.", words::list(places))).collect()
}

/// The table, or nothing if it has no rows.
fn table(title: &str, columns: Vec<(&'static str, bool)>, mut rows: Vec<Vec<String>>) -> Vec<Table> {
    let all = rows.len();
    rows.truncate(MOST_ROWS);
    let title = if rows.len() < all {
        format!("{title}: the first {} of {all}", rows.len())
    } else {
        title.to_owned()
    };
    (all > 0).then_some(Table { title, columns, rows }).into_iter().collect()
}

fn share_of<T: Copy + Send + Sync>(layer: &Layer<T>, counts: impl Fn(T) -> bool) -> String {
    percent(
        layer.values().iter().filter(|&&value| counts(value)).count() as f32 / layer.values().len() as f32,
    )
}

fn percent(share: f32) -> String {
    format!("{}%", (100.0 * share).round() as u32)
}
