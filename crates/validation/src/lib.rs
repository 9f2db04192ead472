//! The real engine on set-ups whose answers are known from theory.

mod attrition;
mod fairness;
mod iwo_jima;
mod physics;
mod range;
mod theory;

use serde::Serialize;

/// A mean over random battles passes within this many of its standard errors. Chance alone goes beyond
/// that once in 2,000.
const STANDARD_ERRORS: f64 = 3.5;

/// One known answer beside the engine's.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Case {
    /// What is measured.
    pub name: String,
    /// What the theory gives.
    pub expected: f64,
    /// What the engine gives.
    pub measured: f64,
    /// How far apart the two may be.
    pub tolerance: f64,
    /// How many battles were fought for it.
    pub battles: usize,
    /// Whether they are within that.
    pub passed: bool,
}

impl Case {
    fn new(name: impl Into<String>, expected: f64, measured: f64, tolerance: f64, battles: usize) -> Self {
        let passed = (measured - expected).abs() <= tolerance;
        Self { name: name.into(), expected, measured, tolerance, battles, passed }
    }

    fn of_mean(name: impl Into<String>, expected: f64, values: &[f64]) -> Self {
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let variance = values.iter().map(|one| (one - mean) * (one - mean)).sum::<f64>() / (count - 1.0);
        Self::new(name, expected, mean, STANDARD_ERRORS * (variance / count).sqrt(), values.len())
    }

    /// Each value is 1 for yes and 0 for no, or a half for a draw.
    fn of_chance(name: impl Into<String>, expected: f64, values: &[f64]) -> Self {
        let count = values.len() as f64;
        let tolerance = STANDARD_ERRORS * (expected * (1.0 - expected) / count).sqrt();
        Self::new(name, expected, values.iter().sum::<f64>() / count, tolerance, values.len())
    }
}

/// Fights every set-up, and calls `done` with each case as it is measured. The small set-ups get `runs` battles each,
/// and the large ones a share of that.
pub fn validate(runs: u32, mut done: impl FnMut(&Case)) -> Result<Vec<Case>, String> {
    type Trial = fn(u32) -> Result<Vec<Case>, String>;
    const TRIALS: [Trial; 9] = [
        attrition::square_law,
        attrition::linear_law,
        attrition::equal_shooters,
        attrition::duel,
        |_| iwo_jima::engel(),
        physics::detection,
        |_| physics::walking(),
        |_| physics::knife_edge(),
        fairness::mirror,
    ];
    let mut cases = Vec::new();
    for trial in TRIALS {
        cases.extend(trial(runs)?.into_iter().inspect(&mut done));
    }
    Ok(cases)
}
