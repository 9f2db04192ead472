//! Unit symbols in the manner of APP-6: a frame, a branch icon and an echelon mark.

use defilade_base::{Vec2, vec2};
use defilade_model::{Branch, Echelon, Relation};

use super::sides::Look;
use crate::svg::{Svg, Xy, put};

/// The height of the echelon mark above the frame.
pub(crate) const ECHELON_PT: f32 = 9.0;

/// Half the width and height of a side's frame.
pub(crate) fn half_size(look: &Look) -> Vec2 {
    match look.relation {
        Relation::Friendly => vec2(16.5, 11.0),
        Relation::Hostile => Vec2::splat(17.0),
        Relation::Neutral => Vec2::splat(12.5),
    }
}

/// An empty frame around the origin.
pub(crate) fn frame(svg: &mut Svg, look: &Look) {
    let Vec2 { x, y } = half_size(look);
    let outline = match look.relation {
        Relation::Hostile => format!("M0-{y}L{x} 0 0 {y}-{x} 0z"),
        _ => format!("M-{x}-{y}H{x}V{y}H-{x}z"),
    };
    put!(svg, r#"<path d="{outline}" fill="{}" stroke="black" stroke-width="1.4"/>"#, look.fill);
}

/// A frame with its branch's icon.
pub(crate) fn framed_icon(svg: &mut Svg, look: &Look, branch: Branch) {
    frame(svg, look);
    let half = half_size(look);
    // Diagonals run to a rectangle's corners, and to the middles of a diamond's sides.
    let Vec2 { x, y } = if look.relation == Relation::Hostile { half / 2.0 } else { half };
    let slash = format!("M-{x} {y}L{x}-{y}");
    let cross = format!("{slash}M-{x}-{y}L{x} {y}");
    let track = "M-4.5-4.5h9a4.5 4.5 0 0 1 0 9h-9a4.5 4.5 0 0 1 0-9z";
    let icon = match branch {
        Branch::Armor => track.to_owned(),
        Branch::Mechanized => format!("{cross}{track}"),
        Branch::Motorized => format!("{cross}M0-{0}V{0}", half.y),
        Branch::Infantry => cross,
        Branch::Reconnaissance => slash,
        Branch::AntiTank => format!("M-{x} {y}L0-{}L{x} {y}", half.y),
        Branch::Transport => "M-7 0a7 7 0 0 0 14 0A7 7 0 0 0-7 0H7M0-7V7M-5-5 5 5M-5 5 5-5".to_owned(),
        Branch::Artillery => return solid(svg, "M-3.5 0a3.5 3.5 0 0 0 7 0a3.5 3.5 0 0 0-7 0"),
        Branch::Aviation => return solid(svg, "M-8-4 8 4V-4L-8 4z"),
        Branch::AirDefense => format!("M-{x} {y}Q0-3 {x} {y}"),
        Branch::Engineer => "M-7 3.5v-7h14v7M0-3.5v7".to_owned(),
        Branch::Signal => format!("M-{x}-{y}L0 4.5V-4.5L{x} {y}"),
        Branch::Supply => format!("M-{x} {}H{x}", half.y / 2.0),
        Branch::Maintenance => "M-9-4a4 4 0 0 1 0 8M9-4a4 4 0 0 0 0 8M-5 0H5".to_owned(),
        Branch::Medical => format!("M-{0} 0H{0}M0-{1}V{1}", half.x, half.y),
        Branch::Chemical => {
            solid(svg, "M-7.5-3a2 2 0 0 0 4 0a2 2 0 0 0-4 0M3.5-3a2 2 0 0 0 4 0a2 2 0 0 0-4 0");
            "M-5.5-4.6Q3.5-4.6 4.5 6M5.5-4.6Q-3.5-4.6-4.5 6".to_owned()
        }
        Branch::Decoy => return solid(svg, "M-9.5 0l6-4v8zM-3.5 0l6-4v8zM2.5 0l6-4v8z"),
        Branch::Civilian => "M-2-5a2 2 0 0 0 4 0a2 2 0 0 0-4 0M0-3v5l-3 5M0 2l3 5M-4-1h8".to_owned(),
        _ => return,
    };
    put!(svg, r#"<path d="{icon}" fill="none" stroke="black" stroke-width="1.1" stroke-linejoin="bevel"/>"#);
}

fn solid(svg: &mut Svg, icon: &str) {
    put!(svg, r#"<path d="{icon}"/>"#);
}

/// The mark of an echelon, around `at`.
pub(crate) fn echelon_mark(svg: &mut Svg, at: Vec2, echelon: Echelon) {
    const DOT: &str = "m-.9 0a.9.9 0 0 0 1.8 0a.9.9 0 0 0-1.8 0";
    const BAR: &str = "m0-3v6";
    const CROSS: &str = "m-2.5-3 5 6m0-6-5 6";
    let (stroke, count, pitch_pt) = match echelon {
        Echelon::Team => ("m-3 3 6-6m-5.5 3a2.5 2.5 0 0 0 5 0a2.5 2.5 0 0 0-5 0", 1, 0.0),
        Echelon::Squad => (DOT, 1, 0.0),
        Echelon::Section => (DOT, 2, 5.5),
        Echelon::Platoon => (DOT, 3, 5.5),
        Echelon::Company => (BAR, 1, 0.0),
        Echelon::Battalion => (BAR, 2, 5.0),
        Echelon::Brigade => (CROSS, 1, 0.0),
        Echelon::Division => (CROSS, 2, 7.5),
        Echelon::Corps => (CROSS, 3, 7.5),
    };
    let place = |index: u8| at + vec2((f32::from(index) - f32::from(count - 1) / 2.0) * pitch_pt, 0.0);
    let path: String = (0..count).map(|index| format!("M{}{stroke}", Xy(place(index)))).collect();
    for (color, width_pt) in [("white", 3.8), ("black", 1.7)] {
        put!(
            svg,
            r#"<path d="{path}" fill="none" stroke="{color}" stroke-width="{width_pt}" stroke-linecap="round"/>"#
        );
    }
}

/// A bar around `at` that is filled as far as `strength`, from 0 to 1.
pub(crate) fn strength_bar(svg: &mut Svg, at: Vec2, strength: f32) {
    let color = match strength {
        0.7.. => "#2f9e44",
        0.4.. => "#f2b600",
        _ => "#d9480f",
    };
    let corner = Xy(at - vec2(13.0, 2.0));
    put!(svg, r#"<path d="M{corner}h26v4h-26z" fill="white" stroke="black" stroke-width="1.2"/>"#);
    put!(svg, r#"<path d="M{corner}h26v4h-26z" fill="white"/>"#);
    put!(svg, r#"<path d="M{corner}v4h{:.1}v-4z" fill="{color}"/>"#, 26.0 * strength);
}
