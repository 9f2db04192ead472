//! Developer commands, run as `cargo xtask COMMAND`.

mod fuzz;
mod manual;
mod notices;
mod peers;
mod python;
mod release;
mod shell;
mod trial;
mod venv;
mod web;

use std::process::ExitCode;

use shell::{Outcome, both, command, finish, run, with_clippy};

const USAGE: &str = "\
usage: cargo xtask COMMAND

  test           run the formatters' checks, the linters, every test, the peers, the wheel, and the stories in Chromium
  release        make the archive and the wheel, and prove each way to install; or take only the steps that are named
  manual         run every command of the manual at its full length
  types          write the station's TypeScript types anew from the Rust ones
  bench-station  measure the station with two brigades and 14 seats
  battles N      fight N seeded random battles under the checkers, or with A..B those of some seeds
  fuzz MINUTES   fuzz each parser for so long, or only the targets that are named after the minutes";

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match words.as_slice() {
        [word] if word == "test" => test(),
        [word] if word == "manual" => release::manual(),
        [word] if word == "types" => web::types(),
        [word] if word == "bench-station" => web::bench(),
        [word, seeds] if word == "battles" => battles(seeds),
        [word, minutes, targets @ ..]
            if word == "fuzz"
                && let Ok(minutes @ 1..) = minutes.parse() =>
        {
            fuzz::fuzz(minutes, targets)
        }
        [word, steps @ ..] if word == "release" => release::release(steps),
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

fn test() -> Outcome {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if run("cargo", &format!("{subcommand} --version")).is_err() {
            run("rustup", &format!("component add {component}"))?;
        }
    }
    run("cargo", "fmt --all --check")?;
    if run("cargo", "deny --version").is_ok() {
        run("cargo", "deny --workspace --locked check licenses")?;
    } else {
        eprintln!("skipped: the check of licenses needs cargo-deny");
    }
    both(
        || finish(with_clippy(&mut command("cargo", "test --workspace --all-targets --locked --no-run"))),
        || {
            web::prepare()
                .and_then(|()| peers::prepare())
                .and_then(|()| python::prepare())
                .and_then(|()| manual::prepare())
        },
    )?;
    finish(with_clippy(&mut command("cargo", "test --workspace --locked --no-fail-fast")))?;
    both(|| peers::test().and_then(|()| python::test()).and_then(|()| manual::test()), web::stories)
}

fn battles(seeds: &str) -> Outcome {
    if !seeds.splitn(2, "..").all(|number| number.parse::<u64>().is_ok()) {
        return Err(format!("`{seeds}` is neither a count nor a range of seeds, as 1000 or 17..18"));
    }
    let arguments = "test --locked -p defilade-engine --test engine random -- --nocapture";
    finish(command("cargo", arguments).env("DEFILADE_BATTLES", seeds))
}
