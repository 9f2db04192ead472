//! The short names of a template's subunits.

use std::collections::BTreeMap;

use defilade_model::catalog::Organization;
use defilade_model::{Branch, Echelon};

/// Hands out the labels of one unit's subunits: letters for companies, `Sct`, `Eng` and the like for
/// specialists, and numbers for the rest. Each series counts by itself.
#[derive(Default)]
pub struct Labels(BTreeMap<&'static str, usize>);

impl Labels {
    /// The label of the next subunit of `parent`.
    pub fn next(&mut self, parent: &Organization, subunit: &Organization) -> String {
        let series = match subunit.branch {
            branch if branch == parent.branch => None,
            Branch::Reconnaissance => Some("Sct"),
            Branch::AntiTank => Some("AT"),
            Branch::Transport => Some("Trn"),
            Branch::Artillery => Some("Arty"),
            Branch::Aviation => Some("Avn"),
            Branch::AirDefense => Some("AD"),
            Branch::Engineer => Some("Eng"),
            Branch::Signal => Some("Sig"),
            Branch::Supply => Some("Sup"),
            Branch::Maintenance => Some("Mnt"),
            Branch::Medical => Some("Med"),
            Branch::Chemical => Some("Chem"),
            Branch::Decoy => Some("Dcy"),
            _ => None,
        };
        match series {
            Some(series) => match self.count(series) {
                1 => series.to_owned(),
                number => format!("{series}{number}"),
            },
            None if subunit.echelon == Echelon::Company => letter(self.count("letters")),
            None => self.count("numbers").to_string(),
        }
    }

    fn count(&mut self, series: &'static str) -> usize {
        *self.0.entry(series).and_modify(|count| *count += 1).or_insert(1)
    }
}

/// `A` for 1, up to `Z`, and then `A2`, `B2` and so on.
pub fn letter(number: usize) -> String {
    let letter = char::from(b'A' + ((number - 1) % 26) as u8);
    if number <= 26 { letter.to_string() } else { format!("{letter}{}", number.div_ceil(26)) }
}
