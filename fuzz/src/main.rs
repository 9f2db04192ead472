//! Has libFuzzer drive the target that `DEFILADE_FUZZ` names. `cargo xtask fuzz` builds and runs this.
#![no_main]

use std::panic::{catch_unwind, set_hook};
use std::path::Path;
use std::sync::{LazyLock, Mutex};

use defilade_fuzz::{TARGETS, Target};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("DEFILADE_FUZZ").unwrap_or_default();
    let target = TARGETS.iter().find(|(known, _)| *known == name).expect("DEFILADE_FUZZ names a target").1;
    // libFuzzer would end at the first panic, and starting it again takes longer than thousands of inputs.
    set_hook(Box::new(|panic| {
        let Some(place) = panic.location() else { return };
        let file = Path::new(place.file()).file_stem().unwrap_or_default().to_string_lossy();
        let name = format!("{file}-{}", place.line());
        if !Path::new(&name).exists() {
            eprintln!("{name}: {panic}\n{}", std::backtrace::Backtrace::force_capture());
            *FINDING.lock().expect("no holder panics") = Some(name);
        }
    }));
    target
});
/// The file for an input that has just panicked at a new place.
static FINDING: Mutex<Option<String>> = Mutex::new(None);

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let target = *TARGET;
    let _ = catch_unwind(|| target(input));
    if let Some(name) = FINDING.lock().expect("no holder panics").take() {
        std::fs::write(name, input).expect("the folder of findings can be written");
    }
});
