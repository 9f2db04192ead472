//! The supporting arms and the environment: vignettes, and paired runs that print what they measured.

mod air;
mod engineers;
mod fires;
mod others;
mod radio;
mod sustainment;
mod weather;

use defilade_model::ArmsEvent;

use crate::paired::assert_less_in;

const RUNS: u64 = 40;

fn assert_less(what: &str, better: impl Fn(u64) -> f32 + Sync, worse: impl Fn(u64) -> f32 + Sync) {
    assert_less_in(RUNS, what, better, worse);
}

fn is_shell(event: &ArmsEvent) -> bool {
    matches!(event, ArmsEvent::IndirectFire { .. })
}
