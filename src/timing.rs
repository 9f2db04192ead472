//! What `--profile` prints.

use defilade_exercise::Timings;

/// Prints the time by phase on standard error, which leaves standard output as it is.
pub fn print(timings: &Timings, sim_seconds: u32) {
    let whole_s: f64 = timings.totals().iter().map(|(_, time)| time.as_secs_f64()).sum();
    let row = |phase: &str, time_s: f64| {
        let per_tick_ms = 1000.0 * time_s / f64::from(sim_seconds.max(1));
        eprintln!("  {phase:<12}{time_s:>9.2}{:>7.1}%{per_tick_ms:>12.3}", 100.0 * time_s / whole_s);
    };
    eprintln!("Wall time by phase, with --threads {}:", rayon::current_num_threads());
    eprintln!("  {:<12}{:>9}{:>8}{:>12}", "phase", "seconds", "share", "ms a tick");
    timings.totals().iter().for_each(|(phase, time)| row(phase, time.as_secs_f64()));
    row("all", whole_s);
}
