//! The station: a server, and the browser application in `web/`, to plan, fight and review battles.
//!
//! `http` lets requests in and hands them to the functions in `api`, which is all that a browser can do. Each open
//! battle is a `game` on a thread of its own, and a seat is sent only what `view` makes of its picture.

mod api;
mod atlas;
mod fault;
mod game;
mod hall;
mod http;
mod review;
mod view;
mod workspace;

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use fault::Fault;
use game::table::Table;
use hall::Hall;
pub use review::Seeker;
use workspace::Workspace;

/// Where a station listens, and where it keeps its files.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The only folder that it reads and writes for a request.
    pub workspace: PathBuf,
    /// The address to listen on.
    pub bind: IpAddr,
    /// The port; 0 for any that is free.
    pub port: u16,
    /// The names that it answers to, besides `localhost` and its addresses.
    pub host_names: Vec<String>,
    /// How many threads each battle uses; 0 for one a core.
    pub threads: usize,
}

impl Options {
    /// On loopback, at any free port.
    pub fn new(workspace: impl Into<PathBuf>) -> Self {
        let bind = Ipv4Addr::LOCALHOST.into();
        Self { workspace: workspace.into(), bind, port: 0, host_names: Vec::new(), threads: 0 }
    }
}

/// A station that has its port, and has yet to answer.
pub struct Station {
    hall: Arc<Hall>,
    listener: TcpListener,
    address: SocketAddr,
    host_names: Vec<String>,
    runtime: tokio::runtime::Runtime,
}

impl Station {
    /// Takes the port, and opens or makes the workspace.
    pub fn bind(options: &Options) -> Result<Self, Fault> {
        let wanted = SocketAddr::new(options.bind, options.port);
        let cannot = |cause| Fault::bad(format!("cannot listen on {wanted}: {cause}"));
        let listener = TcpListener::bind(wanted).map_err(cannot)?;
        let address = listener.local_addr().map_err(cannot)?;
        let hall = Arc::new(Hall::new(Workspace::open(&options.workspace)?, options.threads)?);
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
        let station = Self { hall, listener, address, host_names: options.host_names.clone(), runtime };
        station.hall.set_origins(station.public_origins());
        Ok(station)
    }

    /// Sets up a battle in its lobby, and has the host's page open there.
    pub fn offer(&self, setup: defilade_scenario::Setup) -> Result<(), Fault> {
        let table = Table::for_one(&setup.scenario, None)?;
        self.hall.feature(self.hall.start(setup, table)?);
        Ok(())
    }

    /// Has the host's page open at the run in `folder`. One from outside the workspace is copied into it.
    pub fn offer_run(&self, folder: &Path) -> Result<(), Fault> {
        let battle = self.hall.workspace.adopt_run(folder)?;
        self.hall.session(&battle)?;
        self.hall.feature(battle);
        Ok(())
    }

    /// Joins the battle that was last offered to a DIS exercise, for as long as the station runs. Gives its site
    /// and application.
    pub fn join_exercise(&self, profile: &defilade_dis::Profile) -> Result<[u16; 2], Fault> {
        let (battle, profile) =
            (self.hall.featured().ok_or_else(|| Fault::bad("no battle has been offered"))?, profile.clone());
        self.hall.session(&battle)?.ask(move |game| game.join_exercise(&profile))
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The key of whoever started it. It stays the same for a workspace.
    pub fn host_key(&self) -> &str {
        self.hall.host_key()
    }

    /// The host's link.
    pub fn link(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{address}/#key={}", self.host_key())
    }

    /// Answers requests until `stop` is ready. Then it saves every open battle.
    pub fn serve(self, stop: impl Future<Output = ()>) -> Result<(), Fault> {
        let gate = http::Gate::new(self.address, &self.host_names);
        let served = self.runtime.block_on(http::serve(self.listener, self.hall.clone(), gate, stop));
        self.runtime.shutdown_background();
        self.hall.close()?;
        Ok(served?)
    }

    /// A `stop` for [`serve`](Self::serve). From this call on, Ctrl+C or a request to end only makes it ready.
    pub fn interruption(&self) -> Result<impl Future<Output = ()> + use<>, Fault> {
        let _within = self.runtime.enter();
        #[cfg(unix)]
        let (mut ctrl_c, mut end) = {
            use tokio::signal::unix::{SignalKind, signal};
            (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
        };
        #[cfg(windows)]
        let (mut ctrl_c, mut end) =
            (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?);
        Ok(async move {
            tokio::select! {
                _ = ctrl_c.recv() => (),
                _ = end.recv() => (),
            }
        })
    }

    /// How other machines reach it: by the names that it has been given, and at the addresses that it listens on.
    fn public_origins(&self) -> Vec<String> {
        let (bound, port) = (self.address.ip(), self.address.port());
        let addresses = if bound.is_unspecified() { addresses_like(bound) } else { vec![bound] };
        let public = addresses.into_iter().filter(|ip| !ip.is_loopback());
        let named = self.host_names.iter().map(|name| format!("http://{name}:{port}"));
        named.chain(public.map(|ip| format!("http://{}", SocketAddr::new(ip, port)))).collect()
    }
}

/// This machine's addresses of the same family as `like`.
fn addresses_like(like: IpAddr) -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let addresses = interfaces.iter().filter(|one| one.is_oper_up()).map(if_addrs::Interface::ip);
    addresses.filter(|ip| ip.is_ipv4() == like.is_ipv4()).collect()
}

/// Makes a run that a station has played fit to be resumed without one: the orders that were given since its clock
/// last moved go into its recording. Any other run is left as it is.
pub fn settle_run(folder: &Path) -> Result<(), Fault> {
    game::Game::settle(&defilade_record::RunFolder::new(folder))
}

/// Whether the browser application was built in. It needs npm when the crate is built.
pub fn has_browser_application() -> bool {
    http::has_page()
}

/// The API's OpenAPI document.
pub fn openapi() -> serde_json::Value {
    api::routes().document()
}
