//! Calls for fire, and how long each waited for its first round.

use std::collections::BTreeMap;

use defilade_base::{EntityId, Tick, UnitId};
use defilade_model::{ArmsEvent, EventKind, Order, Request};

use crate::Recording;

/// Places this near to each other are one target.
const SAME_TARGET_M: f32 = 400.0;
/// A call that has gone unanswered this long is given up.
const PATIENCE_S: u32 = 900;

/// A call for fire. One that its unit repeats while it waits is still one call.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Call {
    /// When it was first made.
    pub time: Tick,
    /// What was last asked.
    pub request: Request,
    /// When a battery that was ordered to answer it first fired.
    pub answered: Option<Tick>,
}

impl Call {
    /// From the call to the first round.
    pub(crate) fn delay_s(&self) -> Option<u32> {
        Some(self.answered?.since(self.time))
    }

    fn waits_at(&self, now: Tick) -> bool {
        self.answered.is_none() && now.since(self.time) <= PATIENCE_S
    }
}

/// Every call for shells of any kind, in order. A battery answers one when it fires under a pooled order whose
/// target is the call's.
pub fn for_fire(recording: &Recording) -> Vec<Call> {
    let mut desk = Desk { recording, calls: Vec::new(), tasked: BTreeMap::new() };
    for event in recording.events() {
        match event.kind {
            EventKind::Arms(ArmsEvent::Requested { request }) if request.service.is_fire() => {
                desk.take(request, event.time);
            }
            EventKind::Ordered { ref order } => desk.assign(order, event.time),
            EventKind::Arms(ArmsEvent::IndirectFire { shooter, .. })
                if !recording.entity(shooter).flies() =>
            {
                desk.answer(shooter, event.time);
            }
            _ => {}
        }
    }
    desk.calls
}

struct Desk<'a> {
    recording: &'a Recording,
    calls: Vec<Call>,
    /// The places in `calls` of those that each unit's last order answers.
    tasked: BTreeMap<UnitId, Vec<usize>>,
}

impl Desk<'_> {
    /// The places of the calls that still wait.
    fn waiting(&self, now: Tick) -> impl Iterator<Item = usize> {
        let first = self.calls.partition_point(|call| now.since(call.time) > PATIENCE_S);
        (first..self.calls.len()).filter(move |&index| self.calls[index].waits_at(now))
    }

    fn take(&mut self, request: Request, now: Tick) {
        let repeated = self.waiting(now).find(|&index| {
            let earlier = self.calls[index].request;
            (earlier.unit, earlier.service) == (request.unit, request.service)
                && earlier.at.distance(request.at) <= SAME_TARGET_M
        });
        match repeated {
            Some(index) => self.calls[index].request = request,
            None => self.calls.push(Call { time: now, request, answered: None }),
        }
    }

    fn assign(&mut self, order: &Order, now: Tick) {
        let target = order.task.mission().filter(|mission| mission.pooled).and_then(|mission| mission.toward);
        let Some(target) = target else {
            self.tasked.remove(&order.unit);
            return;
        };
        let served = self.waiting(now).filter(|&index| {
            let request = self.calls[index].request;
            self.recording.side_of(request.unit) == self.recording.side_of(order.unit)
                && request.at.distance(target) <= SAME_TARGET_M
        });
        self.tasked.insert(order.unit, served.collect());
    }

    fn answer(&mut self, shooter: EntityId, now: Tick) {
        let own = self.recording.entity(shooter).unit;
        for unit in self.recording.header().scenario.chain(own) {
            for index in self.tasked.remove(&unit).unwrap_or_default() {
                self.calls[index].answered.get_or_insert(now);
            }
        }
    }
}
