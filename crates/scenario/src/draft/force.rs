//! The size of one side.

use std::fmt;
use std::str::FromStr;

use defilade_base::math;
use defilade_model::Echelon;

use crate::bundled_catalog;
use crate::catalog::Strengths;
use crate::reading::suggest;
use crate::resolve::letter;

/// As many as one entry of a scenario can count.
const MOST_UNITS: u32 = 1000;

/// Some units of one bundled organization, written `company` or `5xdivision`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Force {
    pub(super) template: String,
    pub(super) count: u32,
}

impl Force {
    /// Its vehicles and soldiers.
    pub(crate) fn entities(&self) -> u64 {
        Strengths::new(&bundled_catalog()).of(&self.template, self.count.into())
    }

    /// About how far its formation reaches from side to side: a fit to the bundled organizations, from
    /// 700 m for a company to 9 km for a division.
    pub(super) fn extent_m(&self) -> f32 {
        45.0 * math::pow(self.entities() as f32, 0.58)
    }

    /// The name of one of its units, counting from 1.
    pub(super) fn unit_name(&self, number: usize) -> String {
        let echelon = bundled_catalog().organizations[&self.template].echelon;
        if echelon == Echelon::Company { letter(number) } else { number.to_string() }
    }

    /// As a sentence has it: "a blue tank company".
    pub(super) fn in_words(&self, side: &str) -> String {
        let template = self.template.replace('-', " ").replace("anti tank", "anti-tank");
        match (self.count, template.strip_suffix('y')) {
            (1, _) => format!("a {side} {template}"),
            (count, Some(stem)) => format!("{count} {side} {stem}ies"),
            (count, None) => format!("{count} {side} {template}s"),
        }
    }
}

impl FromStr for Force {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_lowercase();
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let (digits, template) = match rest.trim_start().strip_prefix(['x', '×']) {
            Some(template) if rest.len() < text.len() => (&text[..text.len() - rest.len()], template.trim()),
            _ => ("1", text.as_str()),
        };
        let catalog = bundled_catalog();
        if !catalog.organizations.contains_key(template) {
            let nearest = suggest(template, catalog.organizations.keys());
            return Err(format!("write an organization, as company or 3xbrigade; {nearest}"));
        }
        match digits.parse() {
            Ok(count @ 1..=MOST_UNITS) => Ok(Self { template: template.to_owned(), count }),
            _ => Err(format!(
                "the limit is 1 to {MOST_UNITS} units a side, and {} entities in all",
                crate::MOST_ENTITIES
            )),
        }
    }
}

impl fmt::Display for Force {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.count {
            1 => f.write_str(&self.template),
            count => write!(f, "{count}x{}", self.template),
        }
    }
}
