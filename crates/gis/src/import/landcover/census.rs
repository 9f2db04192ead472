//! Whether a raster's codes are those of its legend.

use super::Legend;
use super::sample::{NO_CODE, VOID};

/// With a greater share of unknown codes, the legend is wrong.
const MOST_UNKNOWN: f64 = 0.5;
/// Legends share codes, so far fewer show that it is wrong if another legend knows them all.
const MOST_UNKNOWN_BESIDE_A_FIT: f64 = 0.01;
const MOST_LISTED: usize = 6;

/// How many cells have each code, commonest first and without voids.
pub(super) struct Census(Vec<(u16, usize)>);

impl Census {
    pub fn new(codes: &[u16], legend: &Legend) -> Self {
        let mut counts = vec![0; usize::from(VOID) + 1];
        codes.iter().for_each(|&code| counts[usize::from(code)] += 1);
        let present =
            (0..VOID).zip(counts).filter(|(code, count)| *count > 0 && !legend.voids.contains(code));
        let mut counts: Vec<_> = present.collect();
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        Self(counts)
    }

    pub fn codes(&self) -> impl Iterator<Item = u16> {
        self.0.iter().map(|&(code, _)| code)
    }

    /// Why `legend` is wrong, or else any warning about codes that it lacks.
    pub fn judge(&self, legend: &Legend) -> Result<Option<String>, String> {
        let unknown: Vec<_> =
            self.0.iter().copied().filter(|&(code, _)| legend.class(code).is_none()).collect();
        if unknown.is_empty() {
            return Ok(None);
        }
        let cells = |counts: &[(u16, usize)]| counts.iter().map(|&(_, count)| count).sum::<usize>() as f64;
        let share = cells(&unknown) / cells(&self.0);
        let word = |&(code, _): &(u16, usize)| match code {
            NO_CODE => "fractions or numbers out of range".to_owned(),
            _ => code.to_string(),
        };
        let listed: Vec<String> = unknown.iter().take(MOST_LISTED).map(word).collect();
        let finding = format!(
            "{}% of it on the map has codes that the legend `{}` lacks ({}{})",
            (share * 100.0).ceil(),
            legend.name(),
            listed.join(", "),
            if unknown.len() > MOST_LISTED { " and more" } else { "" },
        );
        let knows = |other: &Legend, code| other.class(code).is_some() || other.voids.contains(&code);
        match Legend::all().iter().find(|other| self.codes().all(|code| knows(other, code))) {
            Some(fit) if share > MOST_UNKNOWN_BESIDE_A_FIT && fit.name() != legend.name() => {
                Err(format!("{finding}; its codes fit --legend {}", fit.name()))
            }
            _ if share > MOST_UNKNOWN => {
                Err(format!("{finding}; check --legend, and that the file holds {}", legend.title()))
            }
            _ => Ok(Some(format!("{finding}; they are taken for gaps"))),
        }
    }
}
