//! Keeping a battle of the command line in step with the wall clock, and with an exercise's manager.

use std::time::{Duration, Instant};

use defilade_dis::{Profile, Request};
use defilade_exercise::Exercise;

use defilade_model::Control;
use defilade_scenario::Setup;
use indicatif::ProgressBar;
use miette::IntoDiagnostic;

use crate::interruption::Interruption;
use crate::network::{self, Crier, DisFlags};

/// A battle that has fallen further behind than this does not hurry to catch up.
const MOST_BEHIND: Duration = Duration::from_millis(500);
/// How often a battle that waits attends to its link, and how often it reports on that.
const NAP: Duration = Duration::from_millis(50);
const REPORTING: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct PaceFlags {
    /// Run at this many times real time [default: as fast as it can; with DIS, 1]
    #[arg(long, value_name = "X", value_parser = speed)]
    speed: Option<f64>,

    #[command(flatten)]
    dis: DisFlags,
}

/// Reads a multiple of real time.
pub fn speed(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().trim_end_matches(['x', 'X', '×']).parse().ok();
    number.filter(|speed| (0.01..=10_000.0).contains(speed)).ok_or("give a number from 0.01 to 10000")
}

impl PaceFlags {
    pub fn pace(&self) -> miette::Result<Pace> {
        let profile = self.dis.profile()?;
        Ok(Pace {
            speed: self.speed.or(profile.as_ref().map(|_| 1.0)),
            is_held: profile.as_ref().is_some_and(|profile| profile.wait_for_start),
            profile,
            due: Instant::now(),
            reported: Instant::now(),
            crier: Crier::default(),
        })
    }
}

pub struct Pace {
    pub profile: Option<Profile>,
    speed: Option<f64>,
    is_held: bool,
    due: Instant,
    reported: Instant,
    crier: Crier,
}

impl Pace {
    /// Refuses a profile that cannot work, before a folder is made or cleared for the battle.
    pub fn check(&self, setup: &Setup) -> miette::Result<()> {
        self.profile.iter().try_for_each(|profile| network::check(profile, setup))
    }

    /// Joins the exercise, if there is one, and starts the clock.
    pub fn begin(&mut self, exercise: &mut Exercise) -> miette::Result<()> {
        if let Some(profile) = &self.profile {
            let link = exercise.join(profile).into_diagnostic()?;
            link.set_speed(self.speed.unwrap_or(1.0));
            network::announce(profile, link.status().address);
        }
        if self.is_held {
            eprintln!("Waiting for a Start PDU, as `defilade dis start` sends.");
        }
        self.due = Instant::now();
        Ok(())
    }

    /// Waits until the next tick is due, or the user has had enough.
    pub fn wait(
        &mut self,
        exercise: &mut Exercise,
        interruption: &Interruption,
        bar: &ProgressBar,
    ) -> miette::Result<()> {
        let Some(speed) = self.speed else { return Ok(()) };
        loop {
            self.attend(exercise, bar)?;
            let left = if self.is_held { NAP } else { self.due.saturating_duration_since(Instant::now()) };
            if left.is_zero() || interruption.has_come() {
                break;
            }
            std::thread::sleep(left.min(NAP));
        }
        let now = Instant::now();
        self.due =
            self.due.max(now.checked_sub(MOST_BEHIND).unwrap_or(now)) + Duration::from_secs_f64(1.0 / speed);
        Ok(())
    }

    /// Says what is left to say of the link.
    pub fn end(&mut self, exercise: &mut Exercise) {
        if let Some((link, _)) = exercise.link() {
            link.close();
            let status = link.status();
            self.crier.news(&status).iter().for_each(|line| eprintln!("{line}"));
            eprintln!("{}", network::account(&status));
        }
    }

    fn attend(&mut self, exercise: &mut Exercise, bar: &ProgressBar) -> miette::Result<()> {
        let Some((link, battle)) = exercise.link() else { return Ok(()) };
        let (request, mut lines) = (link.attend(battle), Vec::new());
        if self.reported.elapsed() >= REPORTING {
            (lines, self.reported) = (self.crier.news(&link.status()), Instant::now());
        }
        let (now, was_held) = (battle.now(), self.is_held);
        self.is_held = request.map_or(was_held, |request| request == Request::Freeze);
        match request {
            Some(Request::Start) if was_held => {
                lines.push(format!("Started at {now}."));
                self.due = Instant::now();
            }
            Some(Request::Freeze) if !was_held => {
                lines.push(format!("Stopped at {now}, until a Start PDU comes."));
                link.hold(battle);
                exercise.flush().into_diagnostic()?;
            }
            Some(Request::End) => {
                lines.push(format!("Ended by a Stop PDU at {now}."));
                exercise.submit(Control::End.into());
            }
            _ => {}
        }
        lines.iter().for_each(|line| bar.suspend(|| eprintln!("{line}")));
        Ok(())
    }
}
