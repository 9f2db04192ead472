//! Trying an installed `defilade` as a new user does: from an empty folder, with nothing else on the path.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::shell::{Outcome, failure, finish};

pub fn empty_folder() -> Result<TempDir, String> {
    tempfile::tempdir().map_err(|cause| format!("cannot make a temporary folder: {cause}"))
}

/// Has it fight a battle and serve the station, and gives the battle's state hash.
pub fn try_out(program: &Path) -> Result<String, String> {
    let folder = empty_folder()?;
    finish(alone(program, folder.path()).args(["run", "platoon-attack", "-o", "battle"]))?;
    let summary = folder.path().join("battle/summary.json");
    let text = std::fs::read_to_string(&summary).map_err(failure(&summary))?;
    let summary: Value =
        serde_json::from_str(&text).map_err(|cause| format!("its summary is no JSON: {cause}"))?;
    check_station(&Station::start(program, folder.path())?)?;
    summary["state_hash"]
        .as_str()
        .map(str::to_owned)
        .ok_or_else(|| "its summary has no state hash".to_owned())
}

fn check_station(station: &Station) -> Outcome {
    let page = station.get("/")?;
    let assets: Vec<&str> = page.split('"').filter(|part| part.starts_with("/assets/")).collect();
    if assets.is_empty() {
        return Err("the station's page has no scripts".to_owned());
    }
    assets.into_iter().try_for_each(|path| station.get(path).map(drop))?;
    if !station.get("/api/library")?.contains("first-exercise") {
        return Err("the station does not offer the first exercise".to_owned());
    }
    eprintln!("The station serves its page and its library.");
    Ok(())
}

fn alone(program: &Path, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).env("PATH", folder).env_remove("CARGO_MANIFEST_DIR");
    command
}

/// A running `defilade play`, which ends with this.
pub struct Station {
    process: Child,
    address: String,
    key: String,
}

impl Station {
    pub fn start(program: &Path, folder: &Path) -> Result<Self, String> {
        let mut play = alone(program, folder);
        let process = play.args(["play", "--no-open", "--port", "0"]).stdout(Stdio::piped()).spawn();
        let mut station =
            Self { process: process.map_err(failure(program))?, address: String::new(), key: String::new() };
        let first =
            station.process.stdout.as_mut().and_then(|printed| BufReader::new(printed).lines().next()?.ok());
        let link = first.as_deref().and_then(|line| line.split_once("http://")?.1.split_once("/#key="));
        let (address, key) = link.ok_or("the station printed no link")?;
        (station.address, station.key) = (address.to_owned(), key.to_owned());
        Ok(station)
    }

    /// HTTP/1.0 needs no library: the answer is all that comes until the socket closes.
    pub fn get(&self, path: &str) -> Result<String, String> {
        let Self { address, key, .. } = self;
        let ask = || {
            let (mut socket, mut answer) = (TcpStream::connect(address)?, Vec::new());
            write!(socket, "GET {path} HTTP/1.0\r\nHost: {address}\r\nAuthorization: Bearer {key}\r\n\r\n")?;
            socket.read_to_end(&mut answer).map(|_| String::from_utf8_lossy(&answer).into_owned())
        };
        let answer = ask().map_err(|cause| format!("the station does not answer for {path}: {cause}"))?;
        match answer.split_once("\r\n\r\n") {
            Some((head, body)) if head.split(' ').nth(1) == Some("200") => Ok(body.to_owned()),
            _ => Err(format!("the station refuses {path}: {answer}")),
        }
    }
}

impl Drop for Station {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
