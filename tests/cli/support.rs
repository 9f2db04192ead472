//! Running the binary in a folder of its own.

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, ChildStderr, Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A battle that takes a moment.
pub const TANKS: &str = "terrain = { size_km = 3, seed = 3, style = 'plain', cell_m = 20 }
time_limit = '20m'
sides = [{ name = 'blue', commander = 'rush' }, { name = 'red', commander = 'rush' }]
objectives = [{ kind = 'occupy', at = [1500, 1500] }]
units = [
  { side = 'blue', name = 'A', type = 'tank-platoon', at = [400, 1500] },
  { side = 'red', name = 'R', type = 'tank-platoon', at = [2600, 1500] },
]
";

/// An empty folder that commands run in.
pub struct Desk {
    folder: TempDir,
    variables: Vec<(String, String)>,
    /// The words that come before the program's name.
    wrapper: Vec<String>,
}

impl Desk {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), variables: Vec::new(), wrapper: Vec::new() }
    }

    /// With [`TANKS`] as `tanks.toml`.
    pub fn with_tanks() -> Self {
        let desk = Self::new();
        desk.write("tanks.toml", TANKS);
        desk
    }

    /// Sets a variable of the environment, for the commands that follow.
    pub fn set(&mut self, name: &str, value: &str) {
        self.variables.push((name.to_owned(), value.to_owned()));
    }

    /// Has another program start the commands that follow.
    #[cfg(target_os = "linux")]
    pub fn wrap(&mut self, words: &[&str]) {
        self.wrapper = words.iter().map(|&word| word.to_owned()).collect();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs a command that must succeed, and gives its standard output. Words are split at spaces.
    pub fn run(&self, line: &str) -> String {
        let output = self.attempt(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Runs a command that must be refused with a message that holds all of `mentions`.
    pub fn refuse(&self, line: &str, mentions: &[&str]) {
        let output = self.attempt(line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{line}: {message}");
        assert!(
            mentions.iter().all(|words| message.contains(words)),
            "{line}: {mentions:?} not in {message}"
        );
    }

    /// The state hash that a `run` or a `resume` ends with.
    pub fn hash(&self, line: &str) -> Value {
        serde_json::from_str::<Value>(&self.run(&format!("{line} --json"))).unwrap()["state_hash"].take()
    }

    /// Starts a command, and waits until it has said `words` on standard error.
    pub fn start(&self, line: &str, words: &str) -> Running {
        let mut running = Running::of(self.command(line).stdout(Stdio::null()));
        running.wait_for(words);
        running
    }

    /// Starts a command, and gives the first line of its standard output.
    pub fn start_for_a_line(&self, line: &str) -> (Running, String) {
        let (mut running, mut first) =
            (Running::of(self.command(line).stdout(Stdio::piped())), String::new());
        BufReader::new(running.child.stdout.as_mut().unwrap()).read_line(&mut first).unwrap();
        (running, first)
    }

    pub fn attempt(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut words = self.wrapper.iter().map(String::as_str).chain([env!("CARGO_BIN_EXE_defilade")]);
        let mut command = Command::new(words.next().unwrap());
        command.args(words.chain(line.split_whitespace())).envs(self.variables.clone());
        command.current_dir(self.folder.path()).stdin(Stdio::null());
        command
    }
}

/// Waits for what is bound to come about.
#[track_caller]
pub fn wait_until(mut is_so: impl FnMut() -> bool) {
    for _ in 0..6000 {
        if is_so() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    panic!("it has not come about");
}

/// A command that runs beside the test, and is killed with it.
pub struct Running {
    child: Child,
    said: BufReader<ChildStderr>,
}

impl Running {
    fn of(command: &mut Command) -> Self {
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        Self { said: BufReader::new(child.stderr.take().unwrap()), child }
    }

    pub fn wait_for(&mut self, words: &str) {
        let mut text = String::new();
        while !text.contains(words) {
            assert!(self.said.read_line(&mut text).unwrap() > 0, "it ended without `{words}`: {text}");
        }
    }

    /// Sends it the signal of a name, and gives how it ends.
    #[cfg(unix)]
    pub fn signal(mut self, name: &str) -> std::process::ExitStatus {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self.child.wait().unwrap()
    }

    /// Waits until it has ended well, and gives the rest of its standard error.
    pub fn finish(mut self) -> String {
        let mut text = String::new();
        self.said.read_to_string(&mut text).unwrap();
        assert!(self.child.wait().unwrap().success(), "{text}");
        text
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
