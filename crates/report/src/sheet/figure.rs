//! A plate over its ground, as a figure of a page.

use defilade_terrain::Terrain;
use resvg::tiny_skia::Pixmap;

use super::inset::{self, PX_PER_PT};
use crate::plate::Plate;
use crate::svg::{self, Document, put};
use crate::topo::Topo;
use crate::view::View;

pub(crate) struct Figure {
    pub title: String,
    pub map: Document,
    pub key: Document,
}

/// A view with its ground painted, which several plates are laid over.
pub(crate) struct Base<'a> {
    pub topo: Topo<'a>,
    ground: Pixmap,
}

impl<'a> Base<'a> {
    pub fn new(terrain: &'a Terrain, view: View) -> Self {
        let topo = Topo::new(terrain, view);
        Self { ground: topo.paint(PX_PER_PT), topo }
    }

    fn under(&self, plate: &Plate<'_>, id: &str, names: bool) -> svg::Svg {
        let mut pixmap = self.ground.clone();
        plate.paint(&mut pixmap, self.topo.view, PX_PER_PT);
        let mut svg = inset::image(&pixmap, self.topo.view, id);
        put!(svg, "{}", plate.lettering(&self.topo, names));
        svg
    }

    pub fn figure(&self, id: &str, title: impl Into<String>, plate: &Plate<'_>) -> Figure {
        Figure {
            title: title.into(),
            map: inset::map(&self.topo, &self.under(plate, id, true)),
            key: inset::key(&plate.key),
        }
    }

    pub fn small(&self, id: &str, plate: &Plate<'_>) -> Document {
        self.under(plate, id, false).document(self.topo.view.size_pt())
    }
}
