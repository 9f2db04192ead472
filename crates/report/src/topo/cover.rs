//! Land cover that has cells but no outlines.
//!
//! Each pixel takes the surface that weighs most among the four cells around it. That rounds the cells'
//! corners, and the lead over the next surface tells how far away the edge between them is.

use defilade_base::Vec2;
use defilade_terrain::{CoverLayer, Surface, Terrain};
use resvg::tiny_skia::{Pixmap, PixmapMut};

use super::marks::tile_pixels;
use super::scenery::DETAIL_M_PER_PT;
use super::style::{self, COVERS};
use crate::view::View;

const EDGE_PT: f32 = 0.6;
const BANK_PT: f32 = 0.85;

/// A terrain's raster cover in one view.
pub(super) struct CellCover<'a> {
    terrain: &'a Terrain,
    layer: &'a CoverLayer,
    view: View,
    px_per_pt: f32,
    /// Between the places where the layer is read: a cell, or a pixel if that is larger.
    step_m: f32,
    step_px: f32,
    /// By surface code: a tile of its pattern, and the color of its outline.
    inks: Vec<(Pixmap, Option<[u8; 3]>)>,
}

impl<'a> CellCover<'a> {
    /// `None` for a terrain without such cover.
    pub fn new(terrain: &'a Terrain, view: View, px_per_pt: f32) -> Option<Self> {
        let layer = terrain.features().cover.as_ref()?;
        let (detailed, m_per_px) = (view.m_per_pt < DETAIL_M_PER_PT, view.m_per_pt / px_per_pt);
        let ink = |&surface: &Surface| {
            let cover = COVERS.iter().find(|cover| cover.surface == surface);
            let (fill, detail) =
                (cover.map_or(style::OPEN_GROUND, |cover| cover.fill), cover.filter(|_| detailed));
            let pattern = detail.and_then(|cover| cover.pattern).unwrap_or_default();
            (tile_pixels(fill, pattern, px_per_pt), detail.and_then(|cover| Some(cover.edge?.bytes())))
        };
        let (step_m, inks) = (terrain.grid().cell_m.max(m_per_px), Surface::ALL.iter().map(ink).collect());
        Some(Self { terrain, layer, view, px_per_pt, step_m, step_px: step_m / m_per_px, inks })
    }

    /// Paints all but water on `strip`, whose first row is row `top` of the picture.
    pub fn paint_land(&self, strip: &mut PixmapMut<'_>, top: usize) {
        self.each_pixel(strip, top, |pixel, [col, row], around| {
            let fill = |surface: Surface| {
                let tile = &self.inks[surface as usize].0;
                let side = tile.width() as usize;
                let start = 4 * (row % side * side + col % side);
                [0, 1, 2].map(|channel| tile.data()[start + channel])
            };
            let around = around.map(|(index, weight)| (self.layer.at(index).surface, weight));
            let Some((first, lead)) = heaviest(&around, None) else { return };
            blend(pixel, fill(first), 1.0);
            if let Some((second, weight)) = heaviest(&around, Some(first)) {
                let edge_px = (lead - weight) / 2.0 * self.step_px;
                blend(pixel, fill(second), 0.5 - edge_px);
                // Woods outrank fields, so that a shared edge has one color.
                let outlines = [first.max(second), first.min(second)];
                if let Some(ink) = outlines.into_iter().find_map(|surface| self.inks[surface as usize].1) {
                    let width_px = EDGE_PT * self.px_per_pt;
                    blend(
                        pixel,
                        ink,
                        (width_px / 2.0 + 0.5 - edge_px).min(width_px).min(self.step_px * weight),
                    );
                }
            }
        });
    }

    /// Paints the water that no mapped land lies over. It comes after the relief, so it has no contours.
    pub fn paint_water(&self, strip: &mut PixmapMut<'_>, top: usize) {
        let is_water = |index: usize| {
            self.layer.at(index).surface == Surface::Water
                && matches!(
                    self.terrain.surfaces()[index],
                    Surface::Water | Surface::Stream | Surface::Ford | Surface::Bridge
                )
        };
        self.each_pixel(strip, top, |pixel, _, around| {
            let wet = around.map(|(index, _)| is_water(index));
            if !wet.contains(&false) {
                blend(pixel, style::WATER.bytes(), 1.0);
            } else if wet.contains(&true) {
                let share: f32 =
                    around.iter().zip(wet).map(|(&(_, weight), wet)| weight * f32::from(wet)).sum();
                let inside_px = (share - 0.5) * self.step_px;
                // A bank fits within the cells that it is worked out from.
                let bank_px = (BANK_PT * self.px_per_pt).min(self.step_px / 2.0 - 0.25);
                blend(
                    pixel,
                    style::WATER_LINE.bytes(),
                    (inside_px + bank_px + 0.5).min(self.step_px * share),
                );
                blend(pixel, style::WATER.bytes(), inside_px + 0.5);
            }
        });
    }

    /// Gives `paint` each pixel on the map, its column and row, and the four cells around it with their weights.
    fn each_pixel(
        &self,
        strip: &mut PixmapMut<'_>,
        top: usize,
        paint: impl Fn(&mut [u8; 4], [usize; 2], [(usize, f32); 4]),
    ) {
        let (grid, width) = (self.terrain.grid(), strip.width() as usize);
        for (row, pixels) in (top..).zip(strip.data_mut().chunks_mut(4 * width)) {
            for (col, pixel) in pixels.as_chunks_mut().0.iter_mut().enumerate() {
                let at = self.view.place((Vec2::new(col as f32, row as f32) + 0.5) / self.px_per_pt);
                if !grid.contains(at) {
                    continue;
                }
                let scaled = at / self.step_m - 0.5;
                let southwest = scaled.floor();
                let around = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| {
                    let node = southwest + corner;
                    let cell = grid.cell_at((node + 0.5) * self.step_m);
                    (grid.index(cell), (1.0 - (scaled - node).abs()).element_product())
                });
                paint(pixel, [col, row], around);
            }
        }
    }
}

/// The surface other than `except` with the most weight in all, and that weight.
fn heaviest(around: &[(Surface, f32); 4], except: Option<Surface>) -> Option<(Surface, f32)> {
    let total =
        |surface| around.iter().filter(|(own, _)| *own == surface).map(|(_, weight)| weight).sum::<f32>();
    let surfaces = around.iter().map(|&(surface, _)| surface).filter(|&surface| Some(surface) != except);
    surfaces.map(|surface| (surface, total(surface))).max_by(|a, b| a.1.total_cmp(&b.1))
}

fn blend(pixel: &mut [u8; 4], ink: [u8; 3], share: f32) {
    let share = share.clamp(0.0, 1.0);
    for (channel, ink) in pixel.iter_mut().zip(ink) {
        *channel = (f32::from(*channel) * (1.0 - share) + f32::from(ink) * share + 0.5) as u8;
    }
}
