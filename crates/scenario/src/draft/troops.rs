//! The quality and doctrine of one side.

use std::collections::BTreeMap;

use crate::bundled_catalog;
use crate::reading::suggest;

/// What a side's people are like, by names in the bundled catalog. What is left out is as usual.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Troops {
    /// One of its profiles.
    pub quality: Option<String>,
    /// One of its doctrines.
    pub doctrine: Option<String>,
}

impl Troops {
    /// The bundled quality that `text` names.
    pub fn read_quality(text: &str) -> Result<String, String> {
        named(text, "quality", &bundled_catalog().profiles)
    }

    /// The bundled doctrine that `text` names.
    pub fn read_doctrine(text: &str) -> Result<String, String> {
        named(text, "doctrine", &bundled_catalog().doctrines)
    }
}

/// The entry of `known` that `text` names, in any case.
pub(super) fn named<T>(text: &str, noun: &str, known: &BTreeMap<String, T>) -> Result<String, String> {
    let found = known.keys().find(|name| name.eq_ignore_ascii_case(text.trim()));
    found.cloned().ok_or_else(|| format!("there is no {noun} `{text}`; {}", suggest(text, known.keys())))
}
