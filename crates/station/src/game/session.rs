//! The thread that one battle lives on. Requests are carried out there between its ticks.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::Game;
use crate::fault::{Answer, Fault};
use crate::hall::lock;

/// Requests take no longer than this between two ticks, so that a flood of them cannot stop the clock.
const MOST_BUSY: Duration = Duration::from_millis(50);

/// None ends the thread.
type Job = Option<Box<dyn FnOnce(&mut Game) + Send>>;

pub struct Session {
    jobs: Sender<Job>,
    thread: Mutex<Option<JoinHandle<bool>>>,
    last_used: Mutex<Instant>,
}

impl Session {
    /// Waits until `make` has made the game. It has `threads` of its own, which no picture or analysis can take.
    pub fn spawn(threads: usize, make: impl FnOnce() -> Answer<Game> + Send + 'static) -> Answer<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(Fault::internal)?;
        let ((jobs, queue), (report, made)) = (mpsc::channel(), mpsc::channel());
        let thread = std::thread::Builder::new().name("battle".to_owned()).spawn(move || {
            pool.install(move || match make() {
                Ok(game) => {
                    let _ = report.send(Ok(()));
                    work(game, &queue)
                }
                Err(fault) => {
                    let _ = report.send(Err(fault));
                    false
                }
            })
        })?;
        made.recv().map_err(|_| Fault::internal("the battle could not be opened"))??;
        Ok(Self { jobs, thread: Mutex::new(Some(thread)), last_used: Mutex::new(Instant::now()) })
    }

    /// Has the battle's thread do something before its next tick, and waits for that.
    pub fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Game) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        *lock(&self.last_used) = Instant::now();
        let (reply, answer) = mpsc::channel();
        let sent = self.jobs.send(Some(Box::new(move |game| drop(reply.send(job(game))))));
        sent.map_err(|_| Fault::new(503, "the battle has just been closed; try again"))?;
        answer.recv().map_err(|_| Fault::internal("the battle failed at this request"))?
    }

    pub fn has_ended(&self) -> bool {
        lock(&self.thread).as_ref().is_none_or(JoinHandle::is_finished)
    }

    pub fn last_used(&self) -> Instant {
        *lock(&self.last_used)
    }

    /// Saves the battle, and waits until its thread has let go of the folder. Gives whether all is saved.
    pub fn close(&self) -> bool {
        let _ = self.jobs.send(None);
        lock(&self.thread).take().is_none_or(|thread| thread.join().unwrap_or(false))
    }
}

/// Gives whether the battle was saved in the end.
fn work(mut game: Game, queue: &Receiver<Job>) -> bool {
    loop {
        let first = match queue.recv_timeout(game.time_to_spare()) {
            Ok(job) => Some(job),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(None),
        };
        let start = Instant::now();
        let more = std::iter::from_fn(|| (start.elapsed() < MOST_BUSY).then(|| queue.try_recv().ok())?);
        for job in first.into_iter().chain(more) {
            let Some(job) = job else { return game.put_away() };
            // Whoever asked is told of a failure by the reply that does not come.
            let _ = catch_unwind(AssertUnwindSafe(|| job(&mut game)));
        }
        if catch_unwind(AssertUnwindSafe(|| game.carry_on())).is_err() {
            // Its state may be half changed, so nothing more is saved. The folder is whole up to the last autosave.
            return false;
        }
    }
}
