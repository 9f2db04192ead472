//! Running the binary in a folder of its own.

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, ChildStderr, Output, Stdio};

use assert_cmd::Command;
use tempfile::TempDir;

/// An empty folder that commands run in.
pub struct Desk(TempDir, Vec<(String, String)>);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap(), Vec::new())
    }

    /// Sets a variable of the environment, for the commands that follow.
    pub fn set(&mut self, name: &str, value: &str) {
        self.1.push((name.to_owned(), value.to_owned()));
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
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

    /// Starts a command, and waits until it has said `words` on standard error.
    pub fn start(&self, line: &str, words: &str) -> Running {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_defilade"));
        command
            .current_dir(self.0.path())
            .args(line.split_whitespace())
            .stdout(Stdio::null())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut running = Running { said: BufReader::new(child.stderr.take().unwrap()), child };
        running.wait_for(words);
        running
    }

    pub fn attempt(&self, line: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_defilade"));
        command
            .envs(self.1.clone())
            .current_dir(self.0.path())
            .args(line.split_whitespace())
            .output()
            .unwrap()
    }
}

/// A command that runs beside the test, and is killed with it.
pub struct Running {
    child: Child,
    said: BufReader<ChildStderr>,
}

impl Running {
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
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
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
