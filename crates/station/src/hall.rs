//! All that a station holds: its workspace, its keys, and the battles that are open.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use base64::Engine;
use defilade_base::files;
use defilade_exercise::Exercise;
use defilade_record::RunFolder;
use defilade_scenario::Setup;
use subtle::ConstantTimeEq;

use crate::atlas::Atlas;
use crate::fault::{Answer, Fault};
use crate::game::session::Session;
use crate::game::table::{SeatId, Table};
use crate::game::{Game, Parts};
use crate::workspace::{self, Shelf, Workspace};

/// Beyond this many open battles, those that nobody watches are closed. They open again on demand.
const MOST_OPEN: usize = 4;
const KEY_BYTES: usize = 24;

/// Whose key a request came with.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Caller {
    Host,
    Seat { battle: String, seat: SeatId },
}

pub struct Hall {
    pub workspace: Workspace,
    pub atlas: Atlas,
    threads: usize,
    host_key: String,
    /// By battle: each seat's key.
    keys: Mutex<BTreeMap<String, Vec<(SeatId, String)>>>,
    sessions: Mutex<BTreeMap<String, Arc<Session>>>,
    /// Held while a battle is opened, closed or deleted, which can take seconds.
    opening: Mutex<()>,
    featured: Mutex<Option<String>>,
    origins: Mutex<Vec<String>>,
}

/// A lock, whatever became of the last thread that held it. No lock here guards a half-made change.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// 192 random bits, fit for an address.
pub fn new_key() -> Answer<String> {
    let mut bytes = [0; KEY_BYTES];
    getrandom::fill(&mut bytes).map_err(|cause| Fault::internal(format!("cannot draw a key: {cause}")))?;
    Ok(base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(bytes))
}

impl Hall {
    pub fn new(workspace: Workspace, threads: usize) -> Answer<Self> {
        let path = workspace.root().join("host.key");
        let is_key = |text: &String| {
            text.len() >= 32 && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
        };
        let host_key = match files::read_text(&path).ok().map(|text| text.trim().to_owned()).filter(is_key) {
            Some(key) => key,
            None => {
                new_key().and_then(|key| workspace::write_private(&path, key.as_bytes()).map(|()| key))?
            }
        };
        let (keys, sessions, opening, featured, origins) = Default::default();
        let hall = Self {
            workspace,
            atlas: Atlas::default(),
            threads,
            host_key,
            keys,
            sessions,
            opening,
            featured,
            origins,
        };
        for battle in hall.workspace.list(Shelf::Runs) {
            match hall.workspace.run(&battle).map(|folder| Table::read(&folder)) {
                Ok(Ok(Some(table))) => hall.enroll(&battle, &table),
                Ok(Err(fault)) => eprintln!("warning: the links to the battle {battle} do not work: {fault}"),
                _ => {}
            }
        }
        Ok(hall)
    }

    pub fn host_key(&self) -> &str {
        &self.host_key
    }

    /// Whose `key` is. How long that takes does not depend on how much of a key is right.
    pub fn identify(&self, key: &str) -> Option<Caller> {
        let is = |known: &str| bool::from(known.as_bytes().ct_eq(key.as_bytes()));
        if is(&self.host_key) {
            return Some(Caller::Host);
        }
        lock(&self.keys).iter().find_map(|(battle, seats)| {
            let (seat, _) = seats.iter().find(|(_, known)| is(known))?;
            Some(Caller::Seat { battle: battle.clone(), seat: *seat })
        })
    }

    /// Makes the keys of a table's seats the only ones to that battle.
    pub fn enroll(&self, battle: &str, table: &Table) {
        let seats = table.seats.iter().map(|seat| (seat.id, seat.key.clone())).collect();
        lock(&self.keys).insert(battle.to_owned(), seats);
    }

    /// The battle that the command line named.
    pub fn featured(&self) -> Option<String> {
        lock(&self.featured).clone().filter(|battle| self.workspace.run(battle).is_ok())
    }

    pub fn feature(&self, battle: String) {
        *lock(&self.featured) = Some(battle);
    }

    pub fn origins(&self) -> Vec<String> {
        lock(&self.origins).clone()
    }

    pub fn set_origins(&self, origins: Vec<String>) {
        *lock(&self.origins) = origins;
    }

    /// Starts a battle, and gives its name.
    pub fn start(&self, setup: Setup, table: Table) -> Answer<String> {
        self.create(&table.title.clone(), move |folder| {
            let exercise = Exercise::start(&setup, folder.clone())?;
            Ok(Parts { setup, exercise: Some(exercise), recording: None, table })
        })
    }

    /// Makes a new battle's folder, and opens what `fill` puts there. If that fails, the folder goes again.
    pub fn create(
        &self,
        title: &str,
        fill: impl FnOnce(&RunFolder) -> Answer<Parts> + Send + 'static,
    ) -> Answer<String> {
        let _opening = lock(&self.opening);
        let (battle, folder) = self.workspace.new_run(title)?;
        let opened = self.open(&battle, folder.clone(), fill);
        if opened.is_err() {
            let _ = std::fs::remove_dir_all(folder.path());
        }
        opened.map(|_| battle)
    }

    /// A battle, which is opened where it stopped if it is not open.
    pub fn session(&self, battle: &str) -> Answer<Arc<Session>> {
        let known = || lock(&self.sessions).get(battle).cloned().filter(|session| !session.has_ended());
        if let Some(session) = known() {
            return Ok(session);
        }
        let _opening = lock(&self.opening);
        known().map_or_else(
            || {
                let folder = self.workspace.run(battle)?;
                crate::api::files::check_references(&self.workspace, &folder.scenario())?;
                self.open(battle, folder, Parts::resume)
            },
            Ok,
        )
    }

    fn open(
        &self,
        battle: &str,
        folder: RunFolder,
        parts: impl FnOnce(&RunFolder) -> Answer<Parts> + Send + 'static,
    ) -> Answer<Arc<Session>> {
        self.close_idle();
        let name = battle.to_owned();
        let session =
            Arc::new(Session::spawn(self.threads, move || Game::assemble(name, parts(&folder)?, folder))?);
        self.enroll(battle, &session.ask(|game| Ok(game.table.clone()))?);
        lock(&self.sessions).insert(battle.to_owned(), session.clone());
        Ok(session)
    }

    fn close_idle(&self) {
        let mut open: Vec<_> =
            lock(&self.sessions).iter().map(|(name, session)| (name.clone(), session.clone())).collect();
        let excess = (open.len() + 1).saturating_sub(MOST_OPEN);
        open.sort_by_key(|(_, session)| session.last_used());
        let idle =
            open.into_iter().filter(|(_, session)| session.ask(|game| Ok(game.is_idle())).unwrap_or(true));
        for (name, session) in idle.take(excess) {
            lock(&self.sessions).remove(&name);
            session.close();
        }
    }

    /// Closes a battle, and deletes its folder.
    pub fn delete(&self, battle: &str) -> Answer<()> {
        let _opening = lock(&self.opening);
        let folder = self.workspace.run(battle)?;
        lock(&self.keys).remove(battle);
        let session = lock(&self.sessions).remove(battle);
        if let Some(session) = session {
            session.close();
        }
        Ok(std::fs::remove_dir_all(folder.path())?)
    }

    /// Saves and closes every battle.
    pub fn close(&self) -> Answer<()> {
        let _opening = lock(&self.opening);
        let sessions = std::mem::take(&mut *lock(&self.sessions));
        match sessions.values().filter(|session| !session.close()).count() {
            0 => Ok(()),
            _ => {
                Err(Fault::internal("not every battle could be saved; those go on from their last autosave"))
            }
        }
    }
}
