//! Pictures, and the messages between them. Each step up or down the chain of command takes one tick.

use defilade_base::{SideId, UnitId};
use defilade_model::{Activity, EventKind, Morale, Order, Picture, Report, Setting};
use defilade_terrain::RoadId;
use serde::{Deserialize, Serialize};

use crate::{GroupId, World};

/// How often pictures drop their stale contacts.
const FORGETTING_S: u32 = 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Message {
    /// To the headquarters above `from`.
    Up {
        from: GroupId,
        report: Report,
    },
    /// From a side's commander to one of its groups.
    Down {
        to: GroupId,
        report: Report,
    },
    Order {
        to: GroupId,
        order: Order,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Comms {
    pub(crate) group_pictures: Vec<Picture>,
    side_pictures: Vec<Picture>,
    /// Sent in the last tick.
    arriving: Vec<Message>,
    /// Sent in this one.
    sent: Vec<Message>,
    /// The groups that are told what another unit reports of itself, each with that unit.
    #[serde(default)]
    listeners: Vec<(GroupId, UnitId)>,
}

impl Comms {
    pub(crate) fn new(groups: usize, sides: usize) -> Self {
        Self {
            group_pictures: vec![Picture::default(); groups],
            side_pictures: vec![Picture::default(); sides],
            arriving: Vec::new(),
            sent: Vec::new(),
            listeners: Vec::new(),
        }
    }

    pub(crate) fn end_tick(&mut self) {
        std::mem::swap(&mut self.arriving, &mut self.sent);
    }
}

/// What [`World::communicate`] delivered.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Delivery {
    /// Orders, for the minds of the groups that they reached.
    pub orders: Vec<(GroupId, Order)>,
    /// The reports that changed a side's picture.
    pub side_reports: Vec<(SideId, Report)>,
}

impl World {
    /// What a side's commander believes.
    pub fn side_picture(&self, side: SideId) -> &Picture {
        &self.comms.side_pictures[side.index()]
    }

    /// What a group believes.
    pub fn group_picture(&self, group: GroupId) -> &Picture {
        &self.comms.group_pictures[group.index()]
    }

    /// Sends an order to its unit's group, or says why it cannot be sent.
    pub fn send_order(&mut self, order: Order) -> Result<(), String> {
        let to = self.group_of(order.unit).ok_or_else(|| format!("there is no unit {}", order.unit.0))?;
        self.comms.sent.push(Message::Order { to, order });
        Ok(())
    }

    /// Has a side's commander pass on to a group whatever `unit` reports of itself; or with none, no longer.
    pub fn listen(&mut self, group: GroupId, unit: Option<UnitId>) {
        self.comms.listeners.retain(|&(listener, _)| listener != group);
        self.comms.listeners.extend(unit.map(|unit| (group, unit)));
        let known =
            unit.and_then(|unit| self.side_picture(self.groups[group.index()].info.side).friend(unit));
        let told = known.map(|&status| Message::Down { to: group, report: Report::Status(status) });
        self.comms.sent.extend(told);
    }

    /// Records something that went on in a group's mind, at the group's place.
    pub fn note(&mut self, group: GroupId, kind: EventKind) {
        self.emit(self.groups[group.index()].center, kind);
    }

    /// Sends a report to the headquarters above a group.
    pub fn send_report(&mut self, from: GroupId, report: Report) {
        if let Report::Refusal(refusal) = &report {
            self.note(from, EventKind::Refused { refusal: refusal.clone() });
        }
        if let Report::Status(status) = report {
            self.groups[from.index()].broken = status.morale == Morale::Broken;
            let blocked = status.activity == Activity::Blocked;
            if !std::mem::replace(&mut self.groups[from.index()].blocked, blocked) && blocked {
                self.emit(status.at, EventKind::Blocked { unit: status.unit });
            }
        }
        self.comms.sent.push(Message::Up { from, report });
    }

    /// Delivers the last tick's messages. A headquarters passes on whatever is news to it.
    pub fn communicate(&mut self, setting: &Setting) -> Delivery {
        let mut delivery = Delivery::default();
        for message in std::mem::take(&mut self.comms.arriving) {
            match message {
                Message::Up { from, report } => self.receive(from, report, &mut delivery),
                Message::Down { to, report } => {
                    self.comms.group_pictures[to.index()].learn(&report);
                }
                Message::Order { to, order } => {
                    self.emit(self.groups[to.index()].center, EventKind::Ordered { order });
                    delivery.orders.push((to, order));
                }
            }
        }
        if self.now.is_turn(FORGETTING_S, 0) {
            let stale = defilade_base::Tick(self.now.0.saturating_sub(setting.catalog.perception.memory_s));
            self.comms.group_pictures.iter_mut().for_each(|picture| picture.forget_before(stale));
            for (side, picture) in self.comms.side_pictures.iter_mut().enumerate() {
                let lost = picture.tracks().iter().filter(|track| track.seen < stale);
                delivery.side_reports.extend(lost.map(|track| (SideId::at(side), Report::Lost(track.id))));
                picture.forget_before(stale);
            }
        }
        delivery
    }

    /// Tells a whole side, before the battle, that a bridge is down.
    pub(crate) fn brief_on_bridge(&mut self, side: SideId, bridge: RoadId) {
        let own = self
            .groups
            .iter()
            .zip(&mut self.comms.group_pictures)
            .filter(|(group, _)| group.info.side == side);
        for picture in own.map(|(_, picture)| picture).chain(self.comms.side_pictures.get_mut(side.index())) {
            picture.learn(&Report::BridgeDown(bridge));
        }
    }

    fn receive(&mut self, from: GroupId, report: Report, delivery: &mut Delivery) {
        let sender = self.groups[from.index()].info;
        if let Some(headquarters) = sender.parent {
            if self.comms.group_pictures[headquarters.index()].learn(&report) {
                self.comms.sent.push(Message::Up { from: headquarters, report });
            }
        } else if self.comms.side_pictures[sender.side.index()].learn(&report) {
            if let Report::Status(status) = report {
                let is_told = |&&(group, unit): &&(GroupId, UnitId)| {
                    unit == status.unit && self.groups[group.index()].info.side == sender.side
                };
                let listeners = self.comms.listeners.iter().filter(is_told);
                self.comms
                    .sent
                    .extend(listeners.map(|&(to, _)| Message::Down { to, report: report.clone() }));
            }
            if let Report::BridgeDown(_) | Report::Signal(_) = report {
                let own = self.groups.iter().enumerate().filter(|(_, group)| group.info.side == sender.side);
                self.comms.sent.extend(
                    own.map(|(index, _)| Message::Down { to: GroupId::at(index), report: report.clone() }),
                );
            }
            delivery.side_reports.push((sender.side, report));
        }
    }
}
