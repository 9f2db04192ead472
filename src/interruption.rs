//! Ctrl+C, or a request to end, while something is being recorded.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use miette::IntoDiagnostic;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// The number of the signal that has come, or 0.
#[derive(Default)]
pub struct Interruption(Arc<AtomicUsize>);

impl Interruption {
    /// From now on the first signal is only noted. A second ends the process at once.
    pub fn watch(&self) -> miette::Result<()> {
        let is_second = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, is_second.clone()).into_diagnostic()?;
            flag::register(signal, is_second.clone()).into_diagnostic()?;
            flag::register_usize(signal, self.0.clone(), signal as usize).into_diagnostic()?;
        }
        Ok(())
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
    }

    /// Ends the process as the signal would have, if one has come, so that a script that started it stops too.
    pub fn pass_on(&self) -> miette::Result<()> {
        match self.0.load(Ordering::Relaxed) {
            0 => Ok(()),
            signal => low_level::emulate_default_handler(signal as i32).into_diagnostic(),
        }
    }
}
