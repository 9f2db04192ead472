//! Radio nets. Each headquarters has one with the units directly below it, and a message crosses one at a time.

mod links;
mod propagation;

use std::collections::VecDeque;

use defilade_base::{Draws, Tick, math};
use defilade_model::catalog::Signals;
use defilade_model::{ArmsEvent, Precedence, Report, Setting};
use serde::{Deserialize, Serialize};

use crate::comms::Message;
use crate::groups::Group;
use crate::{GroupId, World};
use links::{Link, WIRED_DB};

/// Links are worked out this often, and fade in and out by spells of that length.
const RENEWAL_S: u32 = 20;
const SPELL_S: u32 = 5;
/// A link this many times the fading below what is needed never gets anything through.
const HOPELESS: f32 = 3.0;

/// A message on its way over one link.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Transit {
    message: Message,
    /// The group at the link's lower end.
    link: GroupId,
    /// When the message set out.
    sent: Tick,
}

impl Transit {
    /// Its turn on a net: orders and requests first, then statuses, and contacts last.
    fn rank(&self) -> usize {
        match self.message.report() {
            Some(Report::Contact(_)) => 2,
            Some(Report::Status(_)) => 1,
            _ => 0,
        }
    }

    fn is_stale(&self, rules: &Signals, now: Tick) -> bool {
        let life_s = match (&self.message, self.message.report()) {
            (_, Some(Report::Contact(_))) => rules.contact_life_s,
            (_, Some(Report::Request(_) | Report::Correction(_))) => rules.request_life_s,
            (Message::Order { order, .. }, _)
                if order.task.mission().is_some_and(|mission| mission.pooled) =>
            {
                rules.request_life_s
            }
            _ => u32::MAX,
        };
        now.since(self.sent) > life_s
    }

    /// Whether it leaves no use for an `older` one.
    fn outdates(&self, older: &Self) -> bool {
        match (&self.message, &older.message, self.message.report(), older.message.report()) {
            (Message::Order { order, .. }, Message::Order { order: old, .. }, ..) => {
                order.unit == old.unit
                    && order.alone == old.alone
                    && order.task.mission().is_some_and(|mission| mission.precedence == Precedence::Replace)
            }
            (new, old, Some(Report::Status(status)), Some(Report::Status(before))) => {
                status.unit == before.unit && new.destination() == old.destination()
            }
            _ => false,
        }
    }
}

/// The traffic of one headquarters.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Net {
    /// By rank.
    queues: [VecDeque<Transit>; 3],
    /// What it may still send, or if negative has sent too much.
    credit_bits: i64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Nets {
    /// By group.
    links: Vec<Link>,
    /// Those of the sides' commanders, and then by group.
    nets: Vec<Net>,
    /// By group: what waits for its link to come back, and how many messages have been given up and not told of.
    held: Vec<Vec<Transit>>,
    lost: Vec<u32>,
    /// What has been sent, each with the time of its arrival.
    in_flight: Vec<(Tick, Transit)>,
}

/// The chance that a link carries in one spell: `1 / (1 + exp(-margin / fading))`.
fn carrying_chance(rules: &Signals, margin_db: f32) -> f32 {
    if margin_db < -HOPELESS * rules.fading_db {
        0.0
    } else {
        1.0 / (1.0 + math::exp(-margin_db / rules.fading_db))
    }
}

impl World {
    /// Puts a message on the net over which it goes next. One for a group is now with `holder`, or with the side's
    /// commander.
    pub(crate) fn transmit(&mut self, message: Message, holder: Option<GroupId>, sent: Tick) {
        let link = match message {
            Message::Up { from, .. } => from,
            Message::Down { to, .. } | Message::Order { to, .. } | Message::Flood { to, .. } => {
                let chain = self.chain_of_command(to);
                chain.take_while(|&group| Some(group) != holder).last().unwrap_or(to)
            }
        };
        let transit = Transit { message, link, sent };
        self.net_of(link).queues[transit.rank()].push_back(transit);
    }

    fn net_of(&mut self, link: GroupId) -> &mut Net {
        let (info, sides) = (self.groups[link.index()].info, self.track_books.len());
        self.nets.nets.resize_with(sides + self.groups.len(), Net::default);
        &mut self.nets.nets[info.parent.map_or(info.side.index(), |parent| sides + parent.index())]
    }

    /// Works every net for one second. Gives the messages that have got where they are going, each with when it set out.
    pub(crate) fn work_nets(&mut self, setting: &Setting) -> Vec<(Message, Tick)> {
        let (now, groups) = (self.now, self.groups.len());
        self.nets.held.resize_with(groups, Vec::new);
        self.nets.lost.resize(groups, 0);
        if now.is_turn(RENEWAL_S, 0) || self.nets.links.len() < groups {
            self.renew_links(setting);
            self.tell_losses();
        }
        if now.is_turn(SPELL_S, 0) {
            (0..groups).for_each(|link| self.retry(setting, GroupId::at(link)));
        }
        for index in 0..self.nets.nets.len() {
            if self.nets.nets[index].queues.iter().any(|queue| !queue.is_empty()) {
                self.work_net(setting, index);
            }
        }
        let mut arrived = Vec::new();
        for (_, Transit { message, link, sent }) in
            self.nets.in_flight.extract_if(.., |(due, _)| *due <= now).collect::<Vec<_>>()
        {
            if message.destination().is_none_or(|to| to == link) {
                arrived.push((message, sent));
            } else {
                self.transmit(message, Some(link), sent);
            }
        }
        arrived
    }

    fn work_net(&mut self, setting: &Setting, index: usize) {
        let (rules, mut net) = (&setting.catalog.signals, std::mem::take(&mut self.nets.nets[index]));
        net.credit_bits = net.credit_bits.min(0) + i64::from(rules.net_bits_per_s);
        for (rank, queue) in net.queues.iter_mut().enumerate() {
            let bits = i64::from(if rank == 0 { rules.order_bits } else { rules.report_bits });
            while let Some(transit) = queue.pop_front() {
                let (id, link) = (transit.link, self.nets.links[transit.link.index()]);
                if transit.is_stale(rules, self.now) {
                    self.nets.lost[id.index()] += 1;
                } else if self.is_wiped_out(id) {
                    self.give_up(rules, transit);
                } else if link.margins_db[0] == WIRED_DB {
                    self.nets.in_flight.push((self.now, transit));
                } else if !self.carries(rules, &transit) || self.must_wait(&transit) {
                    self.hold(transit);
                } else if net.credit_bits > 0 {
                    let hops = 1 + u32::from(link.is_relayed);
                    net.credit_bits -= bits * i64::from(hops);
                    let sender = if transit.message.destination().is_some() {
                        self.groups[id.index()].info.parent
                    } else {
                        Some(id)
                    };
                    sender
                        .into_iter()
                        .for_each(|sender| self.groups[sender.index()].affairs.transmitted = Some(self.now));
                    self.nets.in_flight.push((self.now.after(hops * rules.latency_s), transit));
                } else {
                    queue.push_front(transit);
                    break;
                }
            }
        }
        self.nets.nets[index] = net;
    }

    /// Settles a message to or from a unit that is wiped out. Its headquarters takes that from its silence, and knows
    /// no more of where it happened than it knew before.
    fn give_up(&mut self, rules: &Signals, mut transit: Transit) {
        let info = self.groups[transit.link.index()].info;
        match &mut transit.message {
            Message::Up { report: Report::Status(status), .. } => {
                let picture =
                    info.parent.map_or(self.side_picture(info.side), |parent| self.group_picture(parent));
                status.at = picture.friend(status.unit).map_or(status.at, |last| last.at);
                self.nets.in_flight.push((self.now.after(rules.missed_s), transit));
            }
            // The end of its plan follows from its own.
            Message::Up { report: Report::Signal(_), .. } => {
                self.nets.in_flight.push((self.now.after(rules.missed_s), transit))
            }
            Message::Order { .. } => self.nets.lost[transit.link.index()] += 1,
            _ => {}
        }
    }

    /// Whether a group has nobody left, and no unit below it to speak for it.
    fn is_wiped_out(&self, id: GroupId) -> bool {
        let group = &self.groups[id.index()];
        let is_gone = |group: &Group| group.members().is_empty() && !group.is_aboard();
        let is_below = |other: &&Group| self.is_part_of(other.info.unit, group.info.unit);
        is_gone(group) && self.groups[id.index()..].iter().filter(is_below).all(is_gone)
    }

    /// Whether a message's link carries its way in this spell.
    fn carries(&self, rules: &Signals, transit: &Transit) -> bool {
        let way = usize::from(transit.message.destination().is_some());
        let margin_db = self.nets.links[transit.link.index()].margins_db[way];
        let draws = Draws::new(self.seed, "fading").key(self.groups[transit.link.index()].info.key);
        draws.key((self.now.0 / SPELL_S).into()).chance(carrying_chance(rules, margin_db))
    }

    /// Whether an order would overtake one that waits for the same link.
    fn must_wait(&self, transit: &Transit) -> bool {
        let is_order = |transit: &Transit| matches!(transit.message, Message::Order { .. });
        is_order(transit) && self.nets.held[transit.link.index()].iter().any(is_order)
    }

    fn hold(&mut self, transit: Transit) {
        let (held, lost) =
            (&mut self.nets.held[transit.link.index()], &mut self.nets.lost[transit.link.index()]);
        if transit.rank() < 2 {
            *lost += held.extract_if(.., |older| transit.outdates(older)).count() as u32;
        }
        held.push(transit);
    }

    /// Puts what waits for a link back on its net, if the link carries now.
    fn retry(&mut self, setting: &Setting, link: GroupId) {
        let rules = &setting.catalog.signals;
        if self.nets.held[link.index()].is_empty() {
            return;
        }
        let (mut held, is_wiped_out) =
            (std::mem::take(&mut self.nets.held[link.index()]), self.is_wiped_out(link));
        let is_due = |transit: &mut Transit| {
            is_wiped_out || transit.is_stale(rules, self.now) || self.carries(rules, transit)
        };
        let due: Vec<Transit> = held.extract_if(.., is_due).collect();
        self.nets.held[link.index()] = held;
        for transit in due.into_iter().rev() {
            self.net_of(link).queues[transit.rank()].push_front(transit);
        }
    }

    fn tell_losses(&mut self) {
        for index in 0..self.groups.len() {
            let (count, group) = (std::mem::take(&mut self.nets.lost[index]), &self.groups[index]);
            if count > 0 {
                self.tell(group.center, ArmsEvent::MessagesLost { unit: group.info.unit, count });
            }
        }
    }
}
