//! `defilade play` as a process, and a client of it.

use serde_json::{Value, json};
use ureq::Agent;

use crate::support::{Desk, Running};

pub struct Server {
    #[cfg_attr(not(unix), expect(dead_code, reason = "only signals are sent to it"))]
    pub process: Running,
    origin: String,
    host_key: String,
    agent: Agent,
}

impl Server {
    pub fn start(desk: &Desk, workspace: &str) -> Self {
        let (process, line) =
            desk.start_for_a_line(&format!("play --no-open --port 0 --workspace {workspace}"));
        let (origin, key) = line.split_whitespace().last().unwrap().split_once("/#key=").unwrap();
        let agent = Agent::config_builder().proxy(None).http_status_as_error(false).build().into();
        Self { process, origin: origin.to_owned(), host_key: key.to_owned(), agent }
    }

    /// Gives the key of its one seat.
    pub fn begin_battle(&self) -> String {
        let battle = self.post(&self.host_key, "battles", json!({ "scenario": "platoon-attack" })).unwrap();
        battle["seats"][0]["key"].as_str().unwrap().to_owned()
    }

    /// The answer, or the refusal.
    pub fn post(&self, key: &str, route: &str, body: Value) -> Result<Value, String> {
        let request = self.agent.post(format!("{}/api/{route}", self.origin));
        let mut answer =
            request.header("Authorization", format!("Bearer {key}")).send(body.to_string()).unwrap();
        let text = answer.body_mut().read_to_string().unwrap();
        if answer.status().is_success() { Ok(serde_json::from_str(&text).unwrap()) } else { Err(text) }
    }

    pub fn situation(&self, seat: &str) -> Value {
        let request = self.agent.get(format!("{}/api/battle", self.origin));
        let answer = request.header("Authorization", format!("Bearer {seat}")).call().unwrap();
        serde_json::from_reader(answer.into_body().into_reader()).unwrap()
    }

    #[track_caller]
    pub fn time(&self, seat: &str) -> u64 {
        let situation = self.situation(seat);
        situation["frame"]["view"]["time"].as_u64().unwrap_or_else(|| panic!("{situation}"))
    }
}
