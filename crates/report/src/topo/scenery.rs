//! Land cover, water and buildings.

use defilade_base::math;
use defilade_terrain::{Surface, Terrain, WaterwayKind};

use super::marks::{Marks, Pen};
use super::style::{self, COVERS};
use crate::space::Rect;

/// Patterns and outlines are left out at smaller scales than this.
pub(super) const DETAIL_M_PER_PT: f32 = 12.0;

pub(super) fn land(marks: &mut Marks, terrain: &Terrain) {
    let detailed = marks.view.m_per_pt < DETAIL_M_PER_PT;
    let tiles =
        COVERS.map(|cover| cover.pattern.filter(|_| detailed).map(|tile| marks.tile(cover.fill, tile)));
    for area in terrain.features().areas.iter().filter(|area| area.surface != Surface::Water) {
        let Some(path) = marks.area_path(&area.shape) else { continue };
        let Some(index) = COVERS.iter().position(|cover| cover.surface == area.surface) else {
            marks.fill(path, style::OPEN_GROUND);
            continue;
        };
        let edge = COVERS[index].edge.filter(|_| detailed).map(|color| (path.clone(), color));
        match tiles[index] {
            Some(tile) => marks.pattern(path, tile),
            None => marks.fill(path, COVERS[index].fill),
        }
        if let Some((path, color)) = edge {
            marks.stroke(path, Pen::new(color, 0.6));
        }
    }
}

/// All banks go under all water, so that a river runs into a lake without a seam.
pub(super) fn water(marks: &mut Marks, terrain: &Terrain) {
    let (features, m_per_pt) = (terrain.features(), marks.view.m_per_pt);
    let lakes = features.areas.iter().filter(|area| area.surface == Surface::Water);
    let lakes: Vec<_> = lakes.filter_map(|lake| marks.area_path(&lake.shape)).collect();
    let mut wide = Vec::new();
    for way in &features.waterways {
        let least_pt = match way.kind {
            WaterwayKind::River => (4.4 - m_per_pt / 15.0).max(2.2),
            WaterwayKind::Stream if m_per_pt > 90.0 => continue,
            WaterwayKind::Stream => (1.4 - m_per_pt / 25.0).max(0.7),
        };
        let Some(path) = marks.line_path(&way.points) else { continue };
        let width_pt = (way.width_m / m_per_pt).clamp(least_pt, 2000.0);
        if width_pt > 3.0 {
            wide.push((path.clone(), width_pt - 1.8));
        }
        marks.stroke(path, Pen::new(style::WATER_LINE, width_pt));
    }
    for lake in &lakes {
        marks.stroke(
            lake.clone(),
            Pen::new(style::WATER_LINE, if m_per_pt < DETAIL_M_PER_PT { 1.7 } else { 1.0 }),
        );
    }
    for (path, width_pt) in wide {
        marks.stroke(path, Pen::new(style::WATER, width_pt));
    }
    for lake in lakes {
        marks.fill(lake, style::WATER);
    }
}

/// A building too small for an outline darkens its pixel, so that towns keep their shape at any scale.
pub(super) fn buildings(marks: &mut Marks, terrain: &Terrain) {
    let m_per_px = marks.view.m_per_pt / marks.px_per_pt;
    for building in &terrain.features().buildings {
        let (low, high) = building.footprint.bounds();
        let bounds = Rect { low, high };
        let size_px = bounds.size() / m_per_px;
        if size_px.max_element() >= 1.6 {
            if let Some(path) = marks.area_path(&building.footprint) {
                marks.fill(path, style::BUILDING);
            }
        } else if marks.view.shows(bounds.center()) {
            let share = math::pow(size_px.element_product(), 0.6).min(1.0) * 0.8;
            marks.speck(bounds.center(), style::BUILDING, share);
        }
    }
}
