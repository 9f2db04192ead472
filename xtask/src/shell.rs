//! Running other programs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, thread};

pub type Outcome = Result<(), String>;

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// A program with its arguments, which are set apart by spaces, to be run in the workspace's root.
pub fn command(program: &str, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split(' ')).current_dir(root());
    command
}

pub fn run(program: &str, arguments: &str) -> Outcome {
    finish(&mut command(program, arguments))
}

pub fn finish(command: &mut Command) -> Outcome {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    eprintln!("$ {line}");
    let status = command.status().map_err(|cause| format!("cannot start `{line}`: {cause}"))?;
    if status.success() { Ok(()) } else { Err(format!("`{line}` failed ({status})")) }
}

/// What a program that must succeed prints.
pub fn printed(command: &mut Command) -> Result<String, String> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .map_err(|cause| format!("cannot start `{name}`: {cause}"))?;
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    if output.status.success() { Ok(text) } else { Err(format!("`{name}` failed ({})", output.status)) }
}

/// The platform, as Rust names it.
pub fn host() -> Result<String, String> {
    Ok(printed(&mut command("rustc", "--print host-tuple"))?.trim().to_owned())
}

/// What a folder holds, in order. One that is not there holds nothing.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// Words a fault of a file.
pub fn failure(path: &Path) -> impl Fn(std::io::Error) -> String {
    move |cause| format!("{}: {cause}", path.display())
}

/// Does two jobs side by side.
pub fn both(one: impl FnOnce() -> Outcome + Send, other: impl FnOnce() -> Outcome) -> Outcome {
    thread::scope(|scope| {
        let (one, other) = (scope.spawn(one), other());
        one.join().unwrap_or_else(|_| Err("a job panicked".to_owned())).and(other)
    })
}

/// Has clippy compile the workspace's crates, with warnings as errors. This is what `cargo clippy -- -D warnings` sets,
/// and it saves that command's own pass over every library.
pub fn with_clippy(build: &mut Command) -> &mut Command {
    build.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver").env("CLIPPY_ARGS", "-Dwarnings")
}

/// npm, to be run in a folder of the workspace.
pub fn npm(folder: &str, arguments: &str) -> Command {
    let mut npm = command(if cfg!(windows) { "npm.cmd" } else { "npm" }, arguments);
    npm.current_dir(root().join(folder));
    npm
}

pub fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

pub fn binary(profile: &str) -> PathBuf {
    target().join(profile).join(format!("defilade{}", env::consts::EXE_SUFFIX))
}

/// A program by any of its names. Debian's package of the first is installed if there is none and that needs no password.
pub fn find_or_install(names: &[&str]) -> Option<PathBuf> {
    let find = || names.iter().copied().find_map(find_on_path);
    if find().is_none() && find_on_path("apt-get").is_some() && is_root() {
        let mut install = command("apt-get", "install -y -qq --no-install-recommends");
        install.arg(names[0]).env("DEBIAN_FRONTEND", "noninteractive");
        if let Err(cause) = run("apt-get", "update -qq").and_then(|()| finish(&mut install)) {
            eprintln!("{cause}");
        }
    }
    find()
}

fn is_root() -> bool {
    command("id", "-u").output().is_ok_and(|output| output.stdout.trim_ascii() == b"0")
}

fn find_on_path(name: &str) -> Option<PathBuf> {
    let file = format!("{name}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(&file)).find(|path| path.is_file())
}
