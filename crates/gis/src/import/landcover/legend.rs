//! What the codes of a land-cover product mean.

use std::sync::LazyLock;

use defilade_terrain::{CoverClass, Surface};
use serde::Deserialize;

/// What the codes of a land-cover product mean.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Legend {
    name: String,
    title: String,
    pub(super) credit: String,
    /// The codes of pixels without data.
    pub(super) voids: Vec<u16>,
    classes: Vec<Class>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Class {
    codes: Vec<u16>,
    surface: Surface,
    canopy_m: Option<u8>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    legends: Vec<Legend>,
}

impl Legend {
    /// The legends that come with the product.
    pub fn all() -> &'static [Self] {
        static FILE: LazyLock<File> = LazyLock::new(|| {
            toml::from_str(include_str!("../../../data/legends.toml")).expect("the bundled legends are valid")
        });
        &FILE.legends
    }

    /// The legend of that name, if there is one.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().iter().find(|legend| legend.name == name)
    }

    /// What users call it, such as `worldcover`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The product that it belongs to.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// What a code stands for, if the legend has it.
    pub(crate) fn class(&self, code: u16) -> Option<CoverClass> {
        let class = self.classes.iter().find(|class| class.codes.contains(&code))?;
        Some(CoverClass {
            surface: class.surface,
            canopy_m: class.canopy_m.unwrap_or(class.surface.usual_canopy_m()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_code_has_two_meanings() {
        for legend in Legend::all() {
            let codes: Vec<_> =
                legend.classes.iter().flat_map(|class| &class.codes).chain(&legend.voids).collect();
            let distinct: std::collections::BTreeSet<_> = codes.iter().collect();
            assert_eq!(distinct.len(), codes.len(), "{}", legend.name);
        }
    }
}
