//! Developer commands, run as `cargo xtask COMMAND`.

use std::path::Path;
use std::process::{Command, ExitCode};

const USAGE: &str = "\
usage: cargo xtask COMMAND

  test         check formatting, run clippy with warnings denied, and run every test
  battles N    fight N seeded random battles under the checkers, or with A..B those of some seeds";

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match words.as_slice() {
        [word] if word == "test" => test(),
        [word, seeds] if word == "battles" => battles(seeds),
        _ => Err(USAGE.to_owned()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

fn test() -> Result<(), String> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if run("cargo", &format!("{subcommand} --version")).is_err() {
            run("rustup", &format!("component add {component}"))?;
        }
    }
    run("cargo", "fmt --all --check")?;
    run("cargo", "clippy --workspace --all-targets --locked -- -D warnings")?;
    run("cargo", "test --workspace --locked --no-fail-fast")
}

fn battles(seeds: &str) -> Result<(), String> {
    if !seeds.splitn(2, "..").all(|number| number.parse::<u64>().is_ok()) {
        return Err(format!("`{seeds}` is neither a count nor a range of seeds, as 1000 or 17..18"));
    }
    let arguments = "test --locked -p defilade-engine --test engine random -- --nocapture";
    run_with(&[("DEFILADE_BATTLES", seeds)], "cargo", arguments)
}

fn run(program: &str, arguments: &str) -> Result<(), String> {
    run_with(&[], program, arguments)
}

fn run_with(variables: &[(&str, &str)], program: &str, arguments: &str) -> Result<(), String> {
    eprintln!("$ {program} {arguments}");
    let status = Command::new(program)
        .args(arguments.split(' '))
        .envs(variables.iter().copied())
        .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))
        .status()
        .map_err(|cause| format!("cannot start {program}: {cause}"))?;
    if status.success() { Ok(()) } else { Err(format!("`{program} {arguments}` failed ({status})")) }
}
