//! The thread that sends. It plays each tick out over the tick's length, and sends an entity whenever what others
//! reckon of it has gone too far wrong.

use std::collections::{HashMap, VecDeque};
use std::mem::Discriminant;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use defilade_dis::net::Outlet;
use defilade_dis::{EntityState, Message, Profile, Tag, wire};

use super::Status;

/// The thread wakes this often, and sends no more PDUs than this each time, so as not to flood a receiver.
const SLICE: Duration = Duration::from_millis(4);
const MOST_IN_SLICE: usize = 80;
/// Everything is looked at once in this long.
const SWEEP_S: f64 = 0.1;
/// When a tick is this late, entities stop where they are.
const LATE_S: f64 = 0.5;
/// Entities are first sent within this long.
const ENTRANCE_S: f64 = 0.5;

/// Gives false when its client has gone, or cannot keep up.
type Tap = Box<dyn FnMut(&Message) -> bool + Send>;

/// One tick.
pub(super) struct Frame {
    /// By the wall clock; 0 while the battle stands still.
    pub length_s: f64,
    /// What has changed. Entities are as at the tick's start, with the rates that bring them to its end.
    pub states: Vec<Message>,
    /// In order.
    pub shots: Vec<Message>,
}

enum Job {
    Show(Frame, Instant),
    Send(Message),
    Tap(u16, Tap, Vec<Message>),
    Relay(Vec<(Option<u16>, Message)>),
}

#[derive(Default)]
struct Counts {
    sent: AtomicU64,
    taps: AtomicUsize,
    failure: OnceLock<String>,
}

pub(super) struct Sender {
    /// None once it is closed.
    running: Option<(mpsc::Sender<Job>, JoinHandle<()>)>,
    counts: Arc<Counts>,
}

impl Sender {
    pub fn start(outlet: Outlet, profile: &Profile) -> Result<Self, String> {
        let ((jobs, queue), counts) = (mpsc::channel(), Arc::<Counts>::default());
        let now = Instant::now();
        let mouth = Mouth {
            outlet,
            heading: profile.heading(),
            taps: Vec::new(),
            counts: counts.clone(),
            epoch: (now, wire::unix_s()),
        };
        let stage = Stage {
            mouth,
            profile: profile.clone(),
            slots: Vec::new(),
            places: HashMap::new(),
            shots: VecDeque::new(),
            cursor: 0,
            swept_s: 0.0,
        };
        let thread = std::thread::Builder::new().name("dis-out".to_owned()).spawn(move || stage.run(&queue));
        Ok(Self { running: Some((jobs, thread.map_err(|cause| format!("cannot send: {cause}"))?)), counts })
    }

    fn post(&self, job: Job) {
        // The thread ends only when this closes it.
        if let Some((jobs, _)) = &self.running {
            let _ = jobs.send(job);
        }
    }

    pub fn show(&self, frame: Frame) {
        self.post(Job::Show(frame, Instant::now()));
    }

    pub fn send(&self, message: Message) {
        self.post(Job::Send(message));
    }

    /// Has all that is sent go to a WebLVC client too. It is first told how things stand, with the entities of `others`.
    pub fn tap(&self, client: u16, tap: Tap, others: Vec<Message>) {
        self.counts.taps.fetch_add(1, Relaxed);
        self.post(Job::Tap(client, tap, others));
    }

    pub fn has_taps(&self) -> bool {
        self.counts.taps.load(Relaxed) > 0
    }

    /// Tells the WebLVC clients what has come from others.
    pub fn relay(&self, messages: Vec<(Option<u16>, Message)>) {
        if !messages.is_empty() {
            self.post(Job::Relay(messages));
        }
    }

    pub fn count(&self, status: &mut Status) {
        status.sent = self.counts.sent.load(Relaxed);
        status.notices.extend(self.counts.failure.get().cloned());
    }

    pub fn close(&mut self) {
        if let Some((jobs, thread)) = self.running.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}

impl Drop for Sender {
    fn drop(&mut self) {
        self.close();
    }
}

/// Where messages go out. Its times are seconds since it was made.
struct Mouth {
    outlet: Outlet,
    heading: wire::Heading,
    taps: Vec<(u16, Tap)>,
    counts: Arc<Counts>,
    epoch: (Instant, f64),
}

impl Mouth {
    fn seconds(&self, moment: Instant) -> f64 {
        moment.saturating_duration_since(self.epoch.0).as_secs_f64()
    }

    fn say(&mut self, message: &Message, now_s: f64) {
        self.tell_clients(None, message);
        let encode = || self.heading.encode(message, self.epoch.1 + now_s);
        let Some(datagram) = (!self.outlet.is_empty()).then(encode).flatten() else { return };
        match self.outlet.send(&datagram) {
            Ok(()) => drop(self.counts.sent.fetch_add(1, Relaxed)),
            Err(cause) => drop(self.counts.failure.set(cause)),
        }
    }

    fn tell_clients(&mut self, from: Option<u16>, message: &Message) {
        let before = self.taps.len();
        self.taps.retain_mut(|(client, tap)| Some(*client) == from || tap(message));
        self.counts.taps.fetch_sub(before - self.taps.len(), Relaxed);
    }
}

/// An entity, a unit, an emitter or a radio.
struct Slot {
    truth: Message,
    /// When that held, and the length of its tick.
    since_s: f64,
    lasts_s: f64,
    /// What the others were last told, and when.
    told: Option<(Message, f64)>,
    /// When it is next sent whatever it does.
    due_s: f64,
}

impl Slot {
    fn at(&self, now_s: f64) -> Message {
        let Message::Entity(state) = &self.truth else { return self.truth.clone() };
        Message::Entity(EntityState { motion: self.motion_at(state, now_s), ..state.clone() })
    }

    fn motion_at(&self, state: &EntityState, now_s: f64) -> defilade_dis::Motion {
        let (age_s, most_s) = (now_s - self.since_s, self.lasts_s + LATE_S);
        if age_s <= most_s { state.motion.after(age_s) } else { state.motion.after(most_s).halted() }
    }

    /// Whether nothing more need be said of it.
    fn is_over(&self) -> bool {
        match &self.truth {
            Message::Entity(state) => state.appearance.is_gone,
            Message::Emission(emission) => !emission.is_on,
            Message::Transmitter(radio) => !radio.is_on,
            Message::Aggregate(unit) => {
                unit.entities.is_empty() && unit.aggregates.is_empty() && !unit.is_aggregated()
            }
            _ => true,
        }
    }

    fn is_due(&self, profile: &Profile, now_s: f64) -> bool {
        let Some((told, told_s)) = &self.told else { return now_s >= self.due_s && !self.is_over() };
        let has_news = match (&self.truth, told) {
            (Message::Entity(state), Message::Entity(told)) => {
                let (truth, reckoned) = (self.motion_at(state, now_s), told.motion.after(now_s - told_s));
                let most = profile.threshold_deg.to_radians();
                let slews = state.turret.into_iter().flatten().zip(told.turret.into_iter().flatten());
                let has_strayed = truth.at.distance(reckoned.at) > profile.threshold_m
                    || truth.attitude.angle_between(reckoned.attitude) > most
                    || slews.into_iter().any(|(now, then)| f64::from(now - then).abs() > most);
                state.appearance != told.appearance || (has_strayed && !state.appearance.is_gone)
            }
            (Message::Emission(now), Message::Emission(told)) => now.is_on != told.is_on,
            (Message::Transmitter(now), Message::Transmitter(told)) => {
                (now.is_on, now.is_sending) != (told.is_on, told.is_sending)
            }
            (Message::Aggregate(now), Message::Aggregate(told)) => {
                now.entities != told.entities || now.is_aggregated() != told.is_aggregated()
            }
            _ => false,
        };
        has_news || (now_s >= self.due_s && !self.is_over())
    }
}

struct Stage {
    mouth: Mouth,
    profile: Profile,
    slots: Vec<Slot>,
    places: HashMap<(Discriminant<Message>, Tag), usize>,
    /// Each with the time at which it is due.
    shots: VecDeque<(f64, Message)>,
    /// The next slot to look at, and the time up to which slots have had their turn.
    cursor: usize,
    swept_s: f64,
}

/// A share from 0 to 1 that spreads any run of numbers evenly.
fn phase(index: usize) -> f64 {
    (index as f64 * 0.618_033_988_75).fract()
}

impl Stage {
    fn run(mut self, queue: &Receiver<Job>) {
        loop {
            match queue.try_recv() {
                Ok(job) => self.take(job),
                Err(TryRecvError::Empty) => {
                    self.sweep(self.mouth.seconds(Instant::now()));
                    std::thread::sleep(SLICE);
                }
                Err(TryRecvError::Disconnected) => return self.withdraw(),
            }
        }
    }

    fn take(&mut self, job: Job) {
        let now_s = self.mouth.seconds(Instant::now());
        match job {
            Job::Show(frame, start) => self.show(frame, self.mouth.seconds(start)),
            Job::Send(message) => self.mouth.say(&message, now_s),
            Job::Relay(all) => all.iter().for_each(|(from, message)| self.mouth.tell_clients(*from, message)),
            Job::Tap(client, mut tap, others) => {
                let own = self.slots.iter().filter(|slot| !slot.is_over()).map(|slot| slot.at(now_s));
                for message in own.chain(others) {
                    tap(&message);
                }
                self.mouth.taps.push((client, tap));
            }
        }
    }

    fn show(&mut self, frame: Frame, since_s: f64) {
        let lasts_s = frame.length_s;
        for truth in frame.states {
            let next = self.slots.len();
            let place = *self.places.entry((std::mem::discriminant(&truth), truth.origin())).or_insert(next);
            match self.slots.get_mut(place) {
                Some(slot) => (slot.truth, slot.since_s, slot.lasts_s) = (truth, since_s, lasts_s),
                None => {
                    let due_s = since_s + ENTRANCE_S * phase(next);
                    self.slots.push(Slot { truth, since_s, lasts_s, told: None, due_s });
                }
            }
        }
        let gap_s = frame.length_s / frame.shots.len().max(1) as f64;
        self.shots.extend((0..).map(|number| since_s + gap_s * f64::from(number)).zip(frame.shots));
    }

    /// Sends the shots that are due, and looks at as many slots as have their turn.
    fn sweep(&mut self, now_s: f64) {
        let mut sent = 0;
        while let Some((_, shot)) =
            self.shots.pop_front_if(|(due_s, _)| *due_s <= now_s && sent < MOST_IN_SLICE)
        {
            self.mouth.say(&shot, now_s);
            sent += 1;
        }
        self.swept_s = self.swept_s.max(now_s - SWEEP_S);
        while self.swept_s < now_s && sent < MOST_IN_SLICE && !self.slots.is_empty() {
            self.swept_s += SWEEP_S / self.slots.len() as f64;
            self.cursor = (self.cursor + 1) % self.slots.len();
            let slot = &mut self.slots[self.cursor];
            if slot.is_due(&self.profile, now_s) {
                let message = slot.at(now_s);
                self.mouth.say(&message, now_s);
                // The first heartbeat comes early, so that they do not all come together.
                let share = if slot.told.is_none() { 1.0 - 0.8 * phase(self.cursor) } else { 1.0 };
                slot.due_s = now_s + share * self.profile.heartbeat_s - SWEEP_S;
                slot.told = Some((message, now_s));
                sent += 1;
            }
        }
    }

    /// Sends the shots that are left, and the last word of every entity that the others know of. It is frozen, not
    /// deactivated, or a peer that ends a moment later would find the field empty and take every objective.
    fn withdraw(mut self) {
        let known = self.slots.iter().filter(|slot| slot.told.is_some());
        let last_words = known.filter_map(|slot| match (&slot.truth, &slot.told) {
            (Message::Entity(state), Some((Message::Entity(told), _))) => {
                let mut state = state.clone();
                state.motion = state.motion.after(slot.lasts_s).halted();
                state.appearance.is_frozen = true;
                (!state.appearance.is_gone || state.appearance != told.appearance)
                    .then_some(Message::Entity(state))
            }
            _ => None,
        });
        let shots = std::mem::take(&mut self.shots).into_iter().map(|(_, shot)| shot);
        let all: Vec<Message> = shots.chain(last_words).collect();
        for slice in all.chunks(MOST_IN_SLICE) {
            let now_s = self.mouth.seconds(Instant::now());
            slice.iter().for_each(|message| self.mouth.say(message, now_s));
            std::thread::sleep(SLICE);
        }
    }
}
