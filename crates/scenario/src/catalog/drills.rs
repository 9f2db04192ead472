//! The drills that come with the product.

use super::plain_name;
use crate::Error;
use crate::reading::suggest;

macro_rules! drills {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../../data/drills/", $name, ".toml"))),)*]
    };
}

/// Each bundled drill's name and file.
pub const BUNDLED_DRILLS: &[(&str, &str)] = drills![
    "air-strike",
    "air-watch",
    "ambush",
    "assault",
    "attack-by-fire",
    "attack",
    "bounding-overwatch",
    "breach",
    "break-away",
    "break-off",
    "call-off",
    "camouflage",
    "clear-buildings",
    "clear-street",
    "contact-attack",
    "contact-evade",
    "contact-halt",
    "contact-retreat",
    "crater",
    "cross",
    "decontaminate",
    "defend",
    "delay",
    "dig-ditch",
    "dig-in",
    "dismount",
    "displace",
    "drop-bridge",
    "evacuate",
    "fall-back",
    "fire-cover",
    "fire-evade",
    "fire-retreat",
    "follow",
    "fortify",
    "hold",
    "illuminate",
    "intercept",
    "lay-bridge",
    "lay-mines",
    "lay-wire",
    "lie-low",
    "lift",
    "mount",
    "mounted-assault",
    "move",
    "occupy",
    "occupy-buildings",
    "pop-smoke",
    "precision-fire",
    "reconnoiter",
    "repair",
    "resupply",
    "retire",
    "return-to-base",
    "road-march",
    "screen",
    "secure",
    "seize-chance",
    "set-down",
    "shell",
    "silence",
    "slip-away",
    "smoke-run",
    "smoke-screen",
    "stand-by",
    "stand-fast",
    "stand-fast-indoors",
    "street-move",
    "support-by-fire",
    "surrender",
    "traveling-overwatch",
    "unload",
    "withdraw",
];

/// The file of the bundled drill of this name.
pub fn bundled_drill(name: &str) -> Result<&'static str, Error> {
    let plain = plain_name(name);
    let found = BUNDLED_DRILLS.iter().find(|(known, _)| *known == plain);
    found.map(|(_, text)| *text).ok_or_else(|| {
        let help = suggest(&plain, BUNDLED_DRILLS.iter().map(|(known, _)| known));
        Error::new(format_args!("there is no bundled drill `{name}`"), Some(help))
    })
}

/// All of them as tables of a catalog file.
pub fn as_catalog_text() -> String {
    let table = |(name, text): &(&str, &str)| {
        let text = text.replace("[subunits]", &format!("[drills.{name}.subunits]"));
        format!("\n[drills.{name}]\n{text}")
    };
    BUNDLED_DRILLS.iter().map(table).collect()
}
