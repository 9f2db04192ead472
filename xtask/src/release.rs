//! Making a release in `target/dist`, and proving each way to install it.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::shell::{Outcome, command, entries, failure, finish, host, printed, run, target};
use crate::trial::{Station, empty_folder, try_out};
use crate::venv::Venv;
use crate::{manual, notices, python};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const STEPS: [&str; 4] = ["git", "archive", "packages", "wheel"];
/// What the archive holds beside the program and the libraries' licenses.
const PAPERS: &str =
    "README.md ARCHITECTURE.md LICENSE-APACHE LICENSE-MIT deny.toml docs schemas python/examples";

/// Takes the steps that are named, or else all.
pub fn release(named: &[String]) -> Outcome {
    if let Some(unknown) = named.iter().find(|name| !STEPS.contains(&name.as_str())) {
        return Err(format!("there is no step `{unknown}`; the steps are {}", STEPS.join(", ")));
    }
    if !printed(&mut command("git", "status --porcelain"))?.is_empty() {
        return Err("a release is made of what is committed; commit or stash your changes".to_owned());
    }
    fs::create_dir_all(dist()).map_err(failure(&dist()))?;
    let mut battles = Vec::new();
    for step in STEPS.into_iter().filter(|step| named.is_empty() || named.iter().any(|name| name == step)) {
        let hash = match step {
            "git" => try_out(&install_from_git()?)?,
            "archive" => archive(&install_from_git()?)?,
            "packages" => packages()?,
            _ => wheel()?,
        };
        battles.push((step, hash));
    }
    battles
        .iter()
        .for_each(|(step, hash)| eprintln!("{step}: served the station, and fought the battle {hash}"));
    if battles.windows(2).any(|pair| pair[0].1 != pair[1].1) {
        return Err("they did not all fight the same battle".to_owned());
    }
    entries(&dist()).iter().for_each(|path| eprintln!("made {}", path.display()));
    Ok(())
}

/// Runs the manual's commands at their full length, with what a release holds.
pub fn manual() -> Outcome {
    manual::test_in_full(&install_from_git()?, &python::build_release(&dist())?)
}

fn dist() -> PathBuf {
    target().join("dist")
}

/// Cargo builds nothing if this commit is what it has installed there.
fn install_from_git() -> Result<PathBuf, String> {
    let (checkout, home) =
        (printed(&mut command("git", "rev-parse --show-toplevel"))?, target().join("installed"));
    let url = format!("file:///{}", checkout.trim().trim_start_matches('/'));
    let commit = printed(&mut command("git", "rev-parse HEAD"))?;
    if !fs::read_to_string(home.join(".crates.toml")).is_ok_and(|installed| installed.contains(commit.trim()))
    {
        // Cargo takes a git checkout for unchanging, and would reuse whatever it has built of any other commit.
        run("cargo", "clean --release --workspace")?;
    }
    let mut install = command("cargo", "install --locked defilade --git");
    install.arg(url).arg("--root").arg(&home).arg("--target-dir").arg(target());
    finish(install.current_dir(std::env::temp_dir()))?;
    Ok(program_in(&home.join("bin")))
}

fn archive(program: &Path) -> Result<String, String> {
    let (name, work, elsewhere) =
        (format!("defilade-{VERSION}-{}", host()?), empty_folder()?, empty_folder()?);
    let (folder, papers) = (work.path().join(&name), work.path().join("papers.tar"));
    finish(command("git", &format!("archive --prefix {name}/ HEAD {PAPERS} --output")).arg(&papers))?;
    unpack(&papers, work.path())?;
    fs::copy(program, program_in(&folder)).map_err(failure(program))?;
    let of_page = Station::start(program, work.path())?.get("/licenses.txt")?;
    let licenses = folder.join("LIBRARIES.txt");
    fs::write(&licenses, notices::of_rust_libraries()? + "\n\n" + &of_page).map_err(failure(&licenses))?;

    let archive = dist().join(format!("{name}.tar.gz"));
    finish(command("tar", "-czf").arg(&archive).arg(&name).current_dir(work.path()))?;
    unpack(&archive, elsewhere.path())?;
    try_out(&program_in(&elsewhere.path().join(name)))
}

/// Builds the program from nothing but the packages, unoptimized, for this proves only that they lack nothing.
fn packages() -> Result<String, String> {
    let (packed, work) = (target().join("package"), empty_folder()?);
    let unpublished = "--exclude xtask --exclude defilade-fuzz --exclude defilade-python";
    finish(&mut command("cargo", &format!("package --locked --no-verify --workspace {unpublished}")))?;
    let (mut build, end) = (command("cargo", "build --bin defilade"), format!("-{VERSION}.crate"));
    for path in entries(&packed) {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let Some(name) = file.strip_suffix(&end) else { continue };
        unpack(&path, work.path())?;
        if name != "defilade" {
            build.arg("--config").arg(format!("patch.crates-io.{name}.path='../{name}-{VERSION}'"));
        }
    }
    let built = target().join("from-packages");
    build
        .arg("--target-dir")
        .arg(&built)
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .env("CARGO_INCREMENTAL", "0");
    finish(build.current_dir(work.path().join(format!("defilade-{VERSION}"))))?;
    let copy = program_in(work.path());
    fs::copy(program_in(&built.join("debug")), &copy).map_err(failure(&copy))?;
    remove_sources(work.path())?;
    try_out(&copy)
}

/// Removes the unpacked packages, so that the program cannot lean on a file of theirs.
fn remove_sources(work: &Path) -> Outcome {
    let mut folders = entries(work).into_iter().filter(|path| path.is_dir());
    folders.try_for_each(|path| fs::remove_dir_all(&path).map_err(failure(&path)))
}

fn wheel() -> Result<String, String> {
    let (home, desk) = (empty_folder()?, empty_folder()?);
    let wheel = python::build_release(&dist())?;
    let programs = Venv::create(home.path())?;
    let python = || Command::new(programs.join("python"));
    finish(python().args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]).arg(wheel))?;
    let script = "import defilade; battle = defilade.Battle('platoon-attack'); battle.step(60); assert battle.time == 60";
    finish(python().args(["-c", script]).current_dir(desk.path()))?;
    try_out(&program_in(&programs))
}

fn unpack(archive: &Path, folder: &Path) -> Outcome {
    finish(command("tar", "-xf").arg(archive).current_dir(folder))
}

fn program_in(folder: &Path) -> PathBuf {
    folder.join(format!("defilade{EXE_SUFFIX}"))
}
