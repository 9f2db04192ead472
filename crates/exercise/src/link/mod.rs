//! A battle's link to other simulators, over DIS and WebLVC.
//!
//! All that a link hears becomes inputs, which are recorded, so a networked battle replays exactly. One thread only
//! receives, and another spreads each tick's PDUs over the tick's length. The battle waits for neither.

mod describe;
mod guests;
mod import;
mod inbox;
mod sender;
mod shots;
mod signals;
mod status;

use std::collections::BTreeMap;
use std::time::Instant;

use defilade_base::{EntityId, UnitId};
use defilade_dis::{
    Collision, Earth, Forces, Management, Mapping, Message, Profile, Request, Tag, net, wire,
};
use defilade_engine::Battle;
use defilade_model::{Event, Outside};

pub use import::Capture;
pub use inbox::Port;
pub use status::{Peer, Status};

use describe::Describer;
use guests::Guests;
use inbox::{Arrival, Inbox};
use sender::{Frame, Sender};

/// Entities are numbered up from 1 and units down from the top, and this is where they would meet.
const MOST_ENTITIES: usize = 55_000;
const HIGHEST_NUMBER: usize = 65_533;
/// A request for a time further off than this is carried out at once, for the clocks cannot be alike.
const LONGEST_WAIT_S: f64 = 3600.0;
/// One collision of two entities is answered once in this long.
const COLLISION_S: f64 = 5.0;
/// No more collisions than this are heeded in that time, and no more requests than that wait.
const MOST_COLLISIONS: usize = 1000;
const MOST_REQUESTS: usize = 100;

/// What a profile comes to in one battle.
struct Terms {
    profile: Profile,
    earth: Earth,
    mapping: Mapping,
    forces: Forces,
}

impl Terms {
    fn new(profile: &Profile, battle: &Battle) -> Result<Self, String> {
        let scenario = battle.scenario().ok_or("this battle was resumed without its scenario")?;
        Ok(Self {
            earth: Earth { frame: battle.setting().terrain.grid().frame, geoid_m: profile.geoid_m },
            mapping: Mapping::new(&battle.setting().catalog, profile)?,
            forces: Forces::new(scenario, profile)?,
            profile: profile.clone(),
        })
    }

    fn tag(&self, number: usize) -> Tag {
        [self.profile.site, self.profile.application, number as u16]
    }

    /// None for an entity that has no number left.
    fn entity_tag(&self, id: EntityId) -> Option<Tag> {
        (id.index() < MOST_ENTITIES).then(|| self.tag(id.index() + 1))
    }

    fn unit_tag(&self, unit: UnitId) -> Option<Tag> {
        (unit.index() < HIGHEST_NUMBER - MOST_ENTITIES).then(|| self.tag(HIGHEST_NUMBER - unit.index()))
    }

    /// The battle's own entity that has a tag.
    fn own_entity(&self, battle: &Battle, tag: Tag) -> Option<EntityId> {
        let id = EntityId::at(usize::from(tag[2]).checked_sub(1)?);
        let is_own = tag[..2] == self.profile.address() && id.index() < battle.world().entity_count();
        (is_own && !battle.world().is_outside(id)).then_some(id)
    }
}

/// A battle's link to other simulators.
pub struct Link {
    terms: Terms,
    opened: Instant,
    speed: f64,
    inbox: Inbox,
    sender: Sender,
    guests: Guests,
    describer: Describer,
    /// What managers have asked, each with when it is due by the wall clock, the soonest first.
    requests: Vec<(Request, f64)>,
    /// When each pair last collided.
    collisions: BTreeMap<(Tag, Tag), f64>,
    is_held: bool,
}

impl Link {
    /// Opens the profile's sockets, if it names any, or says why it cannot.
    pub fn open(profile: &Profile, battle: &Battle) -> Result<Self, String> {
        let (terms, opened) = (Terms::new(profile, battle)?, Instant::now());
        if battle.world().entity_count() > MOST_ENTITIES {
            return Err(format!("one DIS application can number no more than {MOST_ENTITIES} entities"));
        }
        let interface = profile.interface.as_deref();
        let outlet = net::Outlet::open(&profile.send, interface, profile.ttl)?;
        let socket = profile.listen.as_deref().map(|address| net::listen(address, interface)).transpose()?;
        Ok(Self {
            inbox: Inbox::open(socket, profile, outlet.ports())?,
            sender: Sender::start(outlet, profile)?,
            guests: Guests::new(battle),
            describer: Describer::default(),
            terms,
            opened,
            speed: 1.0,
            requests: Vec::new(),
            collisions: BTreeMap::new(),
            is_held: false,
        })
    }

    /// Says how many times real time the battle runs at. Velocities on the wire are by the wall clock.
    pub fn set_speed(&mut self, speed: f64) {
        self.speed = speed;
    }

    /// A way in and out for one WebLVC client.
    pub fn port(&mut self, deliver: impl FnMut(&Message) -> bool + Send + 'static) -> Port {
        let port = self.inbox.port();
        let others = self.guests.present(self.seconds(Instant::now()));
        self.sender.tap(port.number(), Box::new(deliver), others);
        port
    }

    /// Takes in what has been heard, and gives what a manager has asked for, once that is due. Call it now and then
    /// while the battle stands still.
    pub fn attend(&mut self, battle: &Battle) -> Option<Request> {
        self.take_in(battle);
        let is_due = self.requests.first().is_some_and(|(_, due_s)| *due_s <= wire::unix_s());
        is_due.then(|| self.requests.remove(0).0)
    }

    /// Shows the battle as standing still, until its next tick.
    pub fn hold(&mut self, battle: &Battle) {
        if !std::mem::replace(&mut self.is_held, true) {
            let states = self.describer.describe(&self.terms, battle, None);
            self.sender.show(Frame { length_s: 0.0, states, shots: Vec::new() });
        }
    }

    /// Whether anybody could be listening or speaking: it has an address, or a WebLVC client.
    pub(crate) fn has_company(&self) -> bool {
        self.terms.profile.has_addresses() || self.sender.has_taps()
    }

    /// How it is going.
    pub fn status(&self) -> Status {
        let mut status = self.guests.status(&self.terms, self.seconds(Instant::now()));
        self.inbox.count(&mut status);
        self.sender.count(&mut status);
        status
    }

    /// Sends what is left, leaves the battle's entities standing until they time out, and sends nothing more.
    pub fn withdraw(&mut self) {
        self.sender.close();
    }

    /// The same, and stops listening. Dropping a link does so too.
    pub fn close(&mut self) {
        self.withdraw();
        self.inbox.close();
    }

    /// What the other simulators have done since the last tick.
    pub(crate) fn news(&mut self, battle: &Battle) -> Vec<Outside> {
        self.take_in(battle);
        let news = self.guests.news(&self.terms, battle, self.seconds(Instant::now()), self.speed);
        self.sender.relay(self.guests.take_timed_out().map(|message| (None, message)).collect());
        news
    }

    /// Has the tick that was just fought played out over its length.
    pub(crate) fn publish(&mut self, battle: &Battle, events: &[Event]) {
        let (terms, length_s) = (&self.terms, 1.0 / self.speed);
        self.is_held = false;
        self.describer.note_withdrawals(events);
        let states = self.describer.describe(terms, battle, Some(length_s));
        let shots = self.describer.gunnery.describe(terms, battle, events, self.speed);
        self.sender.show(Frame { length_s, states, shots });
    }

    fn seconds(&self, moment: Instant) -> f64 {
        moment.saturating_duration_since(self.opened).as_secs_f64()
    }

    fn take_in(&mut self, battle: &Battle) {
        let now_s = self.seconds(Instant::now());
        self.collisions.retain(|_, last_s| now_s - *last_s < COLLISION_S);
        let mut relayed = Vec::new();
        for Arrival { message, time, stamp_s, client } in self.inbox.drain() {
            let time_s = self.seconds(time);
            match message {
                Message::Management(management) => self.consider(management),
                Message::Collision(collision) if !self.answer_collision(battle, collision, time_s) => {
                    continue;
                }
                _ => {}
            }
            let told = self.guests.hear(&self.terms, message, time_s, stamp_s);
            relayed.extend(told.filter(|_| self.sender.has_taps()).map(|message| (client, message.clone())));
        }
        self.sender.relay(relayed);
    }

    fn consider(&mut self, asked: Management) {
        let [site, application] = self.terms.profile.address();
        let is_for = |field: u16, own: u16| [own, 0, u16::MAX].contains(&field);
        if asked.answer.is_some() || !is_for(asked.to[0], site) || !is_for(asked.to[1], application) {
            return;
        }
        // A single entity cannot be frozen.
        let is_able =
            self.terms.profile.obey && is_for(asked.to[2], 0) && self.requests.len() < MOST_REQUESTS;
        if is_able {
            let now_s = wire::unix_s();
            let due_s = if asked.unix_s - now_s <= LONGEST_WAIT_S { asked.unix_s.max(now_s) } else { now_s };
            self.requests.insert(
                self.requests.partition_point(|(_, other_s)| *other_s <= due_s),
                (asked.request, due_s),
            );
        }
        let answer = Management { from: self.terms.tag(0), to: asked.from, answer: Some(is_able), ..asked };
        self.sender.send(Message::Management(answer));
    }

    /// Has the battle's own entity own up to a collision, as the standard asks. Gives whether it is a new one.
    fn answer_collision(&mut self, battle: &Battle, collision: Collision, time_s: f64) -> bool {
        let Collision { issuer, other, event, .. } = collision;
        let Some(own) = self.terms.own_entity(battle, other) else { return false };
        if self.collisions.len() >= MOST_COLLISIONS
            || self.collisions.insert((issuer, other), time_s).is_some()
        {
            return false;
        }
        let state = battle.world().remote(own);
        let velocity = self.terms.earth.axes(state.at).outward(state.velocity, 0.0) * self.speed;
        self.sender.send(Message::Collision(Collision { issuer: other, other: issuer, event, velocity }));
        true
    }
}
