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
        _ => return,
    };
    put!(svg, r#"<path d="{icon}" fill="none" stroke="black" stroke-width="1.1" stroke-linejoin="bevel"/>"#);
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
