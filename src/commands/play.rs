//! `defilade play`

use std::net::IpAddr;
use std::path::PathBuf;

use defilade_record::RunFolder;
use defilade_station::{Options, Station};
use miette::{IntoDiagnostic, miette};

use crate::network::{self, DisFlags};
use crate::outputs;

/// It is tried first, so that links and open pages outlast a restart.
const USUAL_PORT: u16 = 7420;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  defilade play
  defilade play river-crossing
  defilade play runs/river-crossing
  defilade play --bind 192.168.1.20 --workspace course
  defilade play river-crossing --dis-profile exercise.toml")]
pub struct Args {
    /// A scenario to set up, as a file or a bundled name, or the folder of a run to resume or review
    #[arg(value_name = "SCENARIO|DIR")]
    start: Option<PathBuf>,
    /// The folder for maps, scenarios and battles; the station reads and writes nowhere else
    #[arg(long, value_name = "DIR", default_value = "defilade-station")]
    workspace: PathBuf,
    /// The port [default: 7420, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on; give this machine's own to let others join
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    bind: IpAddr,
    /// A name of this machine that others may use in place of its address; may be repeated
    #[arg(long, value_name = "NAME")]
    host_name: Vec<String>,
    /// Only print the link, and open no browser
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    dis: DisFlags,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        // Pictures and analyses run on the global pool, and each battle on one of its own.
        let threads = rayon::current_num_threads();
        rayon::ThreadPoolBuilder::new().num_threads(threads).build_global().into_diagnostic()?;
        let run =
            self.start.as_ref().filter(|path| path.is_dir() && RunFolder::new(path).recording().exists());
        let profile = self.dis.profile()?;
        miette::ensure!(
            profile.is_none() || self.start.is_some(),
            "name the scenario or the run that is to join the DIS exercise"
        );
        let load = |path| network::load_setup(path, profile.as_ref());
        let setup = self.start.as_deref().filter(|_| run.is_none()).map(load).transpose()?;
        match (&profile, &setup, run) {
            (Some(profile), Some(setup), _) => network::check(profile, setup)?,
            (Some(profile), _, Some(run)) => network::check_resumed(
                Some(profile),
                &defilade_scenario::load(&RunFolder::new(run).scenario())?,
            )?,
            _ => {}
        }
        let mut options = Options::new(&self.workspace);
        (options.bind, options.host_names, options.threads) = (self.bind, self.host_name.clone(), threads);
        options.port = self.port.unwrap_or_else(|| {
            std::net::TcpListener::bind((self.bind, USUAL_PORT)).map_or(0, |_| USUAL_PORT)
        });
        let station = Station::bind(&options).into_diagnostic()?;
        setup.into_iter().try_for_each(|setup| station.offer(setup)).into_diagnostic()?;
        run.into_iter().try_for_each(|folder| station.offer_run(folder)).into_diagnostic()?;
        if let Some(profile) = profile {
            network::announce(&profile, station.join_exercise(&profile).into_diagnostic()?);
        }
        let stop = station.interruption().into_diagnostic()?;
        self.announce(&station)?;
        station.serve(stop).map_err(|fault| miette!("{fault}"))?;
        outputs::print("Every battle is saved.")
    }

    fn announce(&self, station: &Station) -> miette::Result<()> {
        let (link, has_page) = (station.link(), defilade_station::has_browser_application());
        outputs::print(format_args!("The station is open: {link}"))?;
        outputs::print(format_args!(
            "Its files are in {}. Ctrl+C saves and stops.",
            self.workspace.display()
        ))?;
        if !has_page {
            eprintln!(
                "warning: only the API works; install Node.js 20.19 or later with npm, and build Defilade again"
            );
        }
        if !self.bind.is_loopback() {
            eprintln!(
                "warning: other machines can connect, and nothing is encrypted; use a network that you trust"
            );
        }
        if has_page && !self.no_open && open::that_detached(&link).is_err() {
            eprintln!("warning: no browser could be started; open the link in one");
        }
        Ok(())
    }
}
