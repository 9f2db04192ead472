//! The sketch of a plan: what its commander believed, and who is to go where.

use std::collections::BTreeMap;

use defilade_base::Vec2;
use defilade_model::Role;

use super::OperationOrder;
use crate::Framing;
use crate::plate::{AMBER, BLUE, BROWN, GREEN, PURPLE, Pen, Plate, RED, Sign};
use crate::sketches::{self, Sketch};
use crate::space::Rect;
use crate::svg::Rgb;

const ZONE: Pen = Pen::new(Rgb::GRAY, 0.9).faint(0.6);
const FRONT: Pen = Pen::new(RED, 2.0).dashed();
const OBJECTIVE: Pen = Pen::new(Rgb::INK, 2.0);

/// How the way to a mission is drawn, and what the key calls it.
fn style(role: Role) -> (&'static str, Pen) {
    match role {
        _ if role.assaults() => ("Attack", Pen::new(BLUE, 4.0)),
        Role::Fix | Role::Feint => ("Fix or feint", Pen::new(PURPLE, 2.8)),
        Role::Reconnoiter | Role::Screen => ("Scout or screen", Pen::new(GREEN, 2.0).dashed()),
        Role::Reserve | Role::Withdraw => ("Reserve", Pen::new(BROWN, 2.2).dashed()),
        _ => ("Secure or defend", Pen::new(Rgb(0x00838f), 2.8)),
    }
}

impl OperationOrder<'_> {
    /// What must be in the picture.
    fn subject(&self) -> Vec<Vec2> {
        let estimate = &self.scheme.estimate;
        let rims = estimate
            .objectives
            .iter()
            .flat_map(|one| [one.at - 2.0 * one.radius_m, one.at + 2.0 * one.radius_m]);
        let ways = self.scheme.assignments.iter().flat_map(|one| one.way.iter().copied());
        rims.chain(ways).chain(estimate.enemies.iter().map(|one| one.at)).collect()
    }

    pub(crate) fn window(&self) -> Rect {
        sketches::window(self.terrain, self.subject())
    }

    pub(crate) fn plate(&self) -> Plate<'static> {
        let (estimate, mut plate, mut pens) = (&self.scheme.estimate, Plate::default(), BTreeMap::new());
        for zone in &estimate.zones {
            plate.line(&[&zone.corners[..], &zone.corners[..1]].concat(), ZONE);
        }
        plate.line(&estimate.front, FRONT);
        for stake in &estimate.objectives {
            plate.circle(stake.at, stake.radius_m, OBJECTIVE);
            plate.pin(stake.at + Vec2::Y * stake.radius_m, Sign::Label, Rgb::INK, stake.name.to_uppercase());
        }
        for one in &self.scheme.assignments {
            let ([first, .., before, last] | [first @ before, last]) = &one.way[..] else { continue };
            let (meaning, pen) = style(one.role);
            plate.line(&one.way, Pen::new(Rgb::WHITE, pen.width_pt + 2.0).faint(0.8));
            plate.line(&one.way, pen);
            let facing = one.toward.map_or(*last - *before, |toward| toward - *last);
            let label = format!("{} {}", self.name(one.unit), one.role.name());
            plate.pin(*last, Sign::Arrow(facing), pen.color, label);
            if first.distance(*last) > self.window().size().x / 20.0 {
                plate.pin(*first, Sign::Dot, pen.color, self.name(one.unit));
            }
            pens.insert(meaning, pen);
        }
        pens.into_iter().for_each(|(meaning, pen)| plate.explain_line(meaning, pen));
        let enemies: Vec<Vec2> = estimate.enemies.iter().map(|one| one.at).collect();
        let signs = [
            (&self.scheme.fires, "Preparatory fire", Sign::Triangle, AMBER),
            (&enemies, "Enemy, as believed", Sign::Diamond, RED),
            (&estimate.likely, "Likely position", Sign::Dot, RED),
            (&estimate.civilians, "Civilians", Sign::Dot, GREEN),
        ];
        for (places, meaning, sign, color) in signs.into_iter().filter(|sign| !sign.0.is_empty()) {
            places.iter().for_each(|&at| plate.pin(at, sign, color, ""));
            plate.explain_sign(meaning, sign, color);
        }
        for (meaning, pen) in [("Objective", OBJECTIVE), ("Front line", FRONT), ("Zone", ZONE)] {
            plate.explain_line(meaning, pen);
        }
        // These come last, so that they give way to every other label.
        for zone in &estimate.zones {
            plate.pin(zone.corners.iter().sum::<Vec2>() / 4.0, Sign::Label, Rgb::GRAY, zone.name.clone());
        }
        plate
    }

    /// The sketch, as the bytes of a PNG file.
    pub fn sketch_png(&self, framing: Framing) -> Vec<u8> {
        let title = format!("Plan of {}. {}", self.author(), self.gist());
        Sketch::of(self.terrain, self.plate(), self.subject()).png(&title, framing)
    }
}
