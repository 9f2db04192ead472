//! Fuzzing the parsers with libFuzzer, through the targets in `fuzz/`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::shell::{Outcome, command, entries, failure, finish, host, root, target, with_clippy};

/// What `cargo fuzz` passes, less the sanitizers. Those need a nightly compiler, and no code of ours is unsafe.
const COVERAGE: &str = "--cfg fuzzing -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";
/// One input may take 20 s and 2 GB.
const SEARCH: [&str; 3] = ["-timeout=20", "-rss_limit_mb=2048", "-print_final_stats=1"];

/// Fuzzes each target that is named, or else all, for so many minutes on a core of its own.
pub fn fuzz(minutes: u32, named: &[String]) -> Outcome {
    let known: Vec<String> = entries(&root().join("fuzz/seeds")).iter().map(|path| name_of(path)).collect();
    if let Some(unknown) = named.iter().find(|name| !known.contains(name)) {
        return Err(format!("there is no target `{unknown}`; the targets are {}", known.join(", ")));
    }
    let names = if named.is_empty() { &known } else { named };
    let program = build()?;
    let (waiting, failures) = (Mutex::new(names.iter()), Mutex::new(Vec::new()));
    let next = || waiting.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZeroUsize::get) {
            scope.spawn(|| {
                let failed: Vec<_> = std::iter::from_fn(next)
                    .filter_map(|name| search(&program, name, minutes).err())
                    .collect();
                failures.lock().expect("no job panics").extend(failed);
            });
        }
    });
    let failures = failures.into_inner().expect("no job panics");
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n")) }
}

fn build() -> Result<PathBuf, String> {
    // With a target named, build scripts are left without the flags.
    let host = host()?;
    let mut build =
        command("cargo", "build --locked --profile fuzz -p defilade-fuzz --features libfuzzer --target");
    finish(with_clippy(build.arg(&host)).env("RUSTFLAGS", COVERAGE))?;
    Ok(target().join(host).join("fuzz/defilade-fuzz"))
}

fn search(program: &Path, name: &str, minutes: u32) -> Outcome {
    let folder = target().join("fuzzing").join(name);
    let (corpus, found, log) = (folder.join("corpus"), folder.join("found"), folder.join("log.txt"));
    [&corpus, &found].into_iter().try_for_each(|path| fs::create_dir_all(path).map_err(failure(path)))?;
    let (output, end) = (
        fs::File::create(&log).map_err(failure(&log))?,
        Instant::now() + Duration::from_mins(minutes.into()),
    );
    let findings = || entries(&found).iter().filter(|path| !name_of(path).starts_with("slow-unit")).count();
    // An input that takes too long or too much ends the fuzzer, which then goes on from its corpus.
    while let left_s @ 1.. = end.saturating_duration_since(Instant::now()).as_secs() {
        let (mut fuzzer, before) = (Command::new(program), findings());
        fuzzer.args(SEARCH).arg(format!("-max_total_time={left_s}"));
        fuzzer.arg(&corpus).arg(root().join("fuzz/seeds").join(name)).current_dir(&found);
        fuzzer.env("DEFILADE_FUZZ", name).env("RAYON_NUM_THREADS", "1");
        let ended = finish(fuzzer.stderr(output.try_clone().map_err(failure(&log))?));
        if findings() == before {
            ended.map_err(|cause| format!("{cause}; see {}", log.display()))?;
        }
    }
    let told = String::from_utf8_lossy(&fs::read(&log).map_err(failure(&log))?).into_owned();
    let counts = told.lines().filter_map(|line| line.strip_prefix("stat::number_of_executed_units: "));
    eprintln!("{name}: {} inputs", counts.filter_map(|count| count.parse::<u64>().ok()).sum::<u64>());
    match findings() {
        0 => Ok(()),
        count => Err(format!(
            "{name}: {count} findings are in {}, and their causes in the log beside it",
            found.display()
        )),
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
