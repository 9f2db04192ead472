//! `defilade dis record` and `defilade dis replay`

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use defilade_base::Tick;
use defilade_dis::net::{self, Outlet};
use defilade_dis::{capture, wire};
use miette::{IntoDiagnostic, miette};

use crate::interruption::Interruption;
use crate::{network, outputs, pacing};

/// How soon a recorder notices that its time is up.
const NAP: Duration = Duration::from_millis(100);
/// No more datagrams than this wait to be written.
const MOST_WAITING: usize = 100_000;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  defilade dis record --listen 0.0.0.0:3000 -o exercise.pcap")]
pub struct Record {
    /// The address to listen on, or the multicast group
    #[arg(long, value_name = "HOST:PORT", default_value = network::USUAL_SEND)]
    listen: String,
    /// The address of the network interface for multicast
    #[arg(long, value_name = "ADDRESS")]
    interface: Option<String>,
    /// Stop after this long, as 90s or 20m [default: at Ctrl+C]
    #[arg(long = "for", value_name = "TIME")]
    length: Option<Tick>,
    /// The pcap file
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace that file
    #[arg(long)]
    force: bool,
}

impl Record {
    pub fn run(self) -> miette::Result<()> {
        outputs::check_format(&self.output, &["pcap"])?;
        outputs::claim(&self.output, self.force)?;
        let socket =
            net::listen(&self.listen, self.interface.as_deref()).map_err(|cause| miette!("{cause}"))?;
        let own = socket.set_read_timeout(Some(NAP)).and_then(|()| socket.local_addr()).into_diagnostic()?;
        let mut writer = capture::Writer::create(&self.output).into_diagnostic()?;
        let interruption = Interruption::default();
        interruption.watch()?;
        eprintln!(
            "Recording {} into {}. Ctrl+C stops, and the file is whole.",
            self.listen,
            self.output.display()
        );
        let end = self.length.map(|length| Instant::now() + Duration::from_secs(length.0.into()));
        let (queue, caught) = mpsc::sync_channel(MOST_WAITING);
        // The socket has a thread of its own, so that a slow disk loses nothing.
        std::thread::spawn(move || {
            let mut buffer = vec![0; net::DATAGRAM_BYTES];
            while !interruption.has_come() && end.is_none_or(|end| Instant::now() < end) {
                let Ok((length, from)) = socket.recv_from(&mut buffer) else { continue };
                if queue.send((wire::unix_s(), from, buffer[..length].to_vec())).is_err() {
                    return;
                }
            }
        });
        let mut count = 0_u64;
        while let Ok(first) = caught.recv() {
            for (unix_s, from, datagram) in std::iter::once(first).chain(caught.try_iter().take(MOST_WAITING))
            {
                writer.add(Duration::from_secs_f64(unix_s), from, own, &datagram).into_diagnostic()?;
                count += 1;
            }
            writer.flush().into_diagnostic()?;
        }
        outputs::print(format_args!("Datagrams recorded: {count}."))
    }
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  defilade dis replay exercise.pcap --send 127.0.0.1:3001 --speed 2")]
pub struct Replay {
    /// A pcap or pcapng file
    file: PathBuf,
    /// Where to: a machine, a multicast group or a broadcast address; may be repeated
    #[arg(long, value_name = "HOST:PORT", default_value = network::USUAL_SEND)]
    send: Vec<String>,
    /// The address of the network interface for multicast
    #[arg(long, value_name = "ADDRESS")]
    interface: Option<String>,
    /// Replay at this many times the pace of the capture
    #[arg(long, value_name = "X", value_parser = pacing::speed, default_value = "1")]
    speed: f64,
}

impl Replay {
    pub fn run(self) -> miette::Result<()> {
        let outlet =
            Outlet::open(&self.send, self.interface.as_deref(), 1).map_err(|cause| miette!("{cause}"))?;
        let (mut first, mut count, mut outcome) = (None, 0_u64, Ok(()));
        let warning = capture::read(&self.file, |time, datagram| {
            if !wire::split(datagram).0.is_empty() {
                let (began, start) = *first.get_or_insert((time, Instant::now()));
                std::thread::sleep(
                    time.saturating_sub(began).div_f64(self.speed).saturating_sub(start.elapsed()),
                );
                (outcome, count) = (outlet.send(datagram), count + 1);
            }
            outcome.is_ok()
        });
        if let Some(warning) = warning.into_diagnostic()? {
            eprintln!("warning: {}: {warning}", self.file.display());
        }
        outcome.map_err(|cause| miette!("{cause}"))?;
        miette::ensure!(count > 0, "{}: it holds no DIS", self.file.display());
        outputs::print(format_args!("Datagrams sent: {count}."))
    }
}
