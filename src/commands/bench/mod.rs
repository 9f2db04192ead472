//! `defilade bench`

mod cases;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use defilade_base::{SideId, Tick};
use defilade_record::{Recording, RunFolder};
use defilade_station::Seeker;
use miette::{IntoDiagnostic, ensure, miette};
use serde::Serialize;
use sysinfo::{
    CpuRefreshKind, MemoryRefreshKind, Pid, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System,
};

use crate::outputs;
use cases::Case;

/// A battle's process is looked at this often.
const SAMPLING: Duration = Duration::from_millis(20);
/// So many moments of a recording are sought, this far apart, around and around.
const SEEKS: u32 = 60;
const SEEK_STRIDE_S: u32 = 4421;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  defilade bench --threads 2
  defilade bench corps --keep bench-files")]
pub struct Args {
    /// The battles to time. Ten brigades take several minutes and some 5 GB
    #[arg(value_enum, value_name = "CASE", default_values = ["crossing", "brigades", "corps"])]
    cases: Vec<Case>,

    /// Keep the maps, scenarios and runs in this new folder [default: a temporary one]
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,

    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

/// One battle, as a whole process.
#[derive(Serialize)]
struct Timing {
    case: &'static str,
    threads: usize,
    entities: usize,
    sim_seconds: u32,
    wall_s: f64,
    peak_gb: f64,
    recording_mb: f64,
    slowest_seek_ms: f64,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        let temporary =
            tempfile::tempdir().map_err(|cause| miette!("cannot make a temporary folder: {cause}"))?;
        let folder = self.keep.as_deref().unwrap_or(temporary.path());
        outputs::claim_folder(folder, false, "benchmark", false)?;
        let show = |line: String| if self.json { Ok(()) } else { outputs::print(line) };
        let (hardware, mut timings) = (hardware()?, Vec::new());
        show(format!("Defilade {} on {hardware}.\n", env!("CARGO_PKG_VERSION")))?;
        show("| Battle | Entities | Threads | Wall time | Times real time | Peak memory | Recording | Slowest seek |".to_owned())?;
        show(format!("|{}", " --- |".repeat(8)))?;
        for (number, &case) in self.cases.iter().enumerate() {
            let (scenario, threads) = (case.prepare(folder)?, rayon::current_num_threads());
            let alone = (case == Case::Brigades && threads > 1).then_some(1);
            for threads in std::iter::once(threads).chain(alone) {
                let run = RunFolder::new(folder.join(format!("run-{}-threads-{threads}", number + 1)));
                let timing = time(case, &scenario, threads, &run)?;
                show(row(&timing))?;
                timings.push(timing);
            }
        }
        if self.json {
            outputs::print_json(&serde_json::json!({ "hardware": hardware, "battles": timings }))
        } else {
            Ok(())
        }
    }
}

fn hardware() -> miette::Result<String> {
    let wanted = RefreshKind::nothing()
        .with_cpu(CpuRefreshKind::nothing())
        .with_memory(MemoryRefreshKind::everything());
    let system = System::new_with_specifics(wanted).into_diagnostic()?;
    Ok(format!(
        "{}, {} cores, {:.0} GB, {} {}",
        system.cpus().first().map_or("an unknown processor", |cpu| cpu.brand().trim()),
        std::thread::available_parallelism().map_or(1, usize::from),
        system.total_memory() as f64 / 1e9,
        std::env::consts::OS,
        std::env::consts::ARCH,
    ))
}

/// In the Python package the process is Python's, and the program the script that it has been given.
fn own_program() -> miette::Result<PathBuf> {
    let is_program = |path: &PathBuf| path.file_stem().is_some_and(|name| name == "defilade");
    let (process, script) = (std::env::current_exe().into_diagnostic()?, std::env::args_os().nth(1));
    Ok(script.map(PathBuf::from).filter(is_program).unwrap_or(process))
}

fn time(case: Case, scenario: &Path, threads: usize, folder: &RunFolder) -> miette::Result<Timing> {
    let mut command = Command::new(own_program()?);
    command
        .arg("run")
        .arg("--output")
        .arg(folder.path())
        .args(["--threads", &threads.to_string(), "--"])
        .arg(scenario);
    let (start, mut system, mut peak) = (Instant::now(), System::new().into_diagnostic()?, 0);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().into_diagnostic()?;
    let status = loop {
        if let Some(status) = child.try_wait().into_diagnostic()? {
            break status;
        }
        let (pid, wanted) =
            (Pid::from_u32(child.id()), ProcessRefreshKind::nothing().with_memory().without_tasks());
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
        peak = system.process(pid).map_or(peak, |process| process.memory().max(peak));
        std::thread::sleep(SAMPLING);
    };
    let wall_s = start.elapsed().as_secs_f64();
    ensure!(
        status.success(),
        "the battle failed ({status}); add --keep DIR, and run its scenario to see why"
    );

    let recording = Recording::open(folder).into_diagnostic()?;
    Ok(Timing {
        case: case.title(),
        threads,
        entities: recording.entities().len(),
        sim_seconds: recording.end().0,
        wall_s,
        peak_gb: peak as f64 / 1e9,
        recording_mb: std::fs::metadata(folder.recording()).into_diagnostic()?.len() as f64 / 1e6,
        slowest_seek_ms: 1000.0 * slowest_seek(recording, folder)?.as_secs_f64(),
    })
}

/// Seeks as the station's review does, in the truth and in the first side's picture by turns.
fn slowest_seek(recording: Recording, folder: &RunFolder) -> miette::Result<Duration> {
    let (end, setup) = (recording.end(), defilade_scenario::load(&folder.scenario())?);
    let seeker = Seeker::new(recording, &setup);
    let seek = |number: u32| {
        let start = Instant::now();
        std::hint::black_box(
            seeker.view(Tick(number * SEEK_STRIDE_S % (end.0 + 1)), (number % 2 == 1).then_some(SideId(0))),
        );
        start.elapsed()
    };
    Ok((0..SEEKS).map(seek).max().unwrap_or_default())
}

fn row(timing: &Timing) -> String {
    let Timing { case, threads, entities, sim_seconds, wall_s, peak_gb, recording_mb, slowest_seek_ms } =
        timing;
    let speed = f64::from(*sim_seconds) / wall_s;
    format!(
        "| {case} | {entities} | {threads} | {wall_s:.1} s | {speed:.0} | {peak_gb:.2} GB | {recording_mb:.1} MB | {slowest_seek_ms:.0} ms |"
    )
}
