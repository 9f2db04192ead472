//! Land cover that has no outlines.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::Surface;

/// What covers a cell of a [`CoverLayer`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CoverClass {
    /// The surface.
    pub surface: Surface,
    /// The height of its foliage.
    pub canopy_m: u8,
}

/// Land cover cell by cell, as a classified raster gives it. All mapped features lie over it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CoverLayer {
    classes: Vec<CoverClass>,
    cells: ByteBuf,
}

impl CoverLayer {
    /// A layer whose `cells`, row by row from the south, each hold an index into `classes`. A cell with any
    /// other number is open ground.
    pub fn new(classes: Vec<CoverClass>, cells: Vec<u8>) -> Self {
        Self { classes, cells: cells.into() }
    }

    /// The kinds of cover in it.
    pub(crate) fn classes(&self) -> &[CoverClass] {
        &self.classes
    }

    /// What covers the cell at `index` of the map's layers.
    #[inline]
    pub fn at(&self, index: usize) -> CoverClass {
        let class = self.cells.get(index).and_then(|&class| self.classes.get(usize::from(class)));
        class.copied().unwrap_or_default()
    }
}
