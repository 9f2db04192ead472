//! How well each group and its headquarters hear each other.

use defilade_base::{EntityId, SideId, math};
use defilade_model::catalog::Radio;
use defilade_model::{ArmsEvent, Relation, Setting};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::propagation::{Antenna, loss_db};
use crate::groups::Group;
use crate::{GroupId, World};

/// Fewer links than this are not worth a second thread.
const LINKS_PER_TASK: usize = 32;
/// The margin of a link that needs no radio, and of one that has none.
pub(super) const WIRED_DB: f32 = 1000.0;
const DEAD_DB: f32 = -1000.0;
/// A link with less margin than this tries the relays.
const WEAK_DB: f32 = 6.0;
/// A link counts as lost below the negative of this margin, and as regained above it.
const SETTLED_DB: f32 = 2.0;

/// The link between one group and its headquarters.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Link {
    /// How far the signal is above what is needed: on the way up, and on the way down.
    pub(super) margins_db: [f32; 2],
    pub(super) is_relayed: bool,
}

/// A radio at work.
#[derive(Clone, Copy, Debug)]
struct Station {
    id: EntityId,
    antenna: Antenna,
    power_dbm: f32,
    /// The noise at its receiver, with the enemy's jamming.
    noise_dbm: f32,
}

impl World {
    fn antenna(&self, id: EntityId, radio: Radio) -> Antenna {
        let motion = &self.entities.motion[id.index()];
        Antenna { at: motion.at, height_m: motion.height_m + radio.antenna_m }
    }

    fn radio_of(&self, setting: &Setting, id: EntityId) -> Radio {
        setting.kinds[self.entities.identity[id.index()].kind].radio
    }

    /// Whether the radio of `sender` rises above the noise at `listener`.
    pub(crate) fn overhears(&self, setting: &Setting, listener: EntityId, sender: EntityId) -> bool {
        let ([ear, mouth], rules) =
            ([listener, sender].map(|id| self.radio_of(setting, id)), &setting.catalog.signals);
        let loss_db = loss_db(
            &setting.terrain,
            rules.frequency_mhz,
            self.antenna(listener, ear),
            self.antenna(sender, mouth),
        );
        mouth.power_dbm - loss_db > rules.noise_dbm
    }

    fn station(&self, setting: &Setting, id: EntityId, jammers: &[(SideId, Antenna, f32)]) -> Station {
        let (radio, rules) = (self.radio_of(setting, id), &setting.catalog.signals);
        let (antenna, milliwatts) = (self.antenna(id, radio), |dbm: f32| math::pow(10.0, dbm / 10.0));
        let hostile = jammers.iter().filter(|(side, ..)| self.relations.hostile(*side, self.side_of(id)));
        let jamming = hostile.map(|&(_, from, power_dbm)| {
            milliwatts(
                power_dbm - rules.hopping_db - loss_db(&setting.terrain, rules.frequency_mhz, from, antenna),
            )
        });
        let noise_dbm = 10.0 * math::log10(milliwatts(rules.noise_dbm) + jamming.sum::<f32>());
        Station { id, antenna, power_dbm: radio.power_dbm, noise_dbm }
    }

    /// The best radio of each group. A headquarters that has none uses that of the first unit below it.
    fn stations(&self, setting: &Setting, jammers: &[(SideId, Antenna, f32)]) -> Vec<Option<Station>> {
        let mut stations: Vec<Option<Station>> = self
            .groups
            .par_iter()
            .with_min_len(LINKS_PER_TASK)
            .map(|group| {
                let working = group.afield.iter().rev().filter(|id| !self.entities.kit[id.index()].radio_out);
                let working = working.filter(|_| group.affairs.outage_until <= self.now);
                let power = |id: &&EntityId| self.radio_of(setting, **id).power_dbm;
                working
                    .max_by(|a, b| power(a).total_cmp(&power(b)))
                    .map(|&id| self.station(setting, id, jammers))
            })
            .collect();
        let has_own: Vec<bool> = stations.iter().map(Option::is_some).collect();
        for (index, group) in self.groups.iter().enumerate().rev() {
            if let Some(parent) = group.info.parent.filter(|parent| !has_own[parent.index()]) {
                stations[parent.index()] =
                    self.better_seat(setting, stations[index], stations[parent.index()]);
            }
        }
        stations
    }

    /// The first of two radios for a headquarters to use. Nobody commands from an aircraft if he can from the ground.
    fn better_seat(
        &self,
        setting: &Setting,
        first: Option<Station>,
        second: Option<Station>,
    ) -> Option<Station> {
        first.into_iter().chain(second).min_by_key(|station| self.equipment(setting, station.id).flies())
    }

    /// Whether a word from `from`, or from the side's commander, would now be heard on each link down to `to`.
    pub fn is_in_touch(&self, from: Option<GroupId>, to: GroupId) -> bool {
        let chain = self.chain_of_command(to);
        let mut links = chain
            .take_while(|&group| Some(group) != from)
            .filter_map(|group| self.nets.links.get(group.index()));
        !self.models.communications || links.all(|link| link.margins_db[1] > -SETTLED_DB)
    }

    /// How far the signal of a group is above what its headquarters needs to hear it. None if radios are not modeled.
    pub fn link_margin_db(&self, group: GroupId) -> Option<f32> {
        self.nets.links.get(group.index()).map(|link| link.margins_db[0])
    }

    /// Works out every link again.
    pub(crate) fn renew_links(&mut self, setting: &Setting) {
        let kind = |id: EntityId| &setting.kinds[self.entities.identity[id.index()].kind];
        let jammers: Vec<(SideId, Antenna, f32)> =
            (self.rosters.signalers.iter().filter(|&&id| self.is_emitting(id)))
                .filter_map(|&id| {
                    kind(id)
                        .jammer
                        .map(|jammer| (self.side_of(id), self.antenna(id, jammer), jammer.power_dbm))
                })
                .collect();
        let relays = self.rosters.signalers.iter().filter(|&&id| {
            kind(id).equipment.relay
                && !self.is_closed(self.group_with(id))
                && self.entities.is_afield(id)
                && !self.entities.kit[id.index()].radio_out
        });
        let relays: Vec<Station> = relays.map(|&id| self.station(setting, id, &jammers)).collect();
        let stations = self.stations(setting, &jammers);
        // A side's commander is with the first of its top units that has a radio.
        let mut seats: Vec<Option<Station>> = self.sides().map(|_| None).collect();
        for (group, station) in
            self.groups.iter().zip(&stations).filter(|(group, _)| group.info.parent.is_none())
        {
            let seat = &mut seats[group.info.side.index()];
            *seat = self.better_seat(setting, *seat, *station);
        }
        self.nets.links.resize(self.groups.len(), Link::default());
        let work_out = |(group, own): (&Group, &Option<Station>)| {
            let info = group.info;
            let ends =
                own.zip(info.parent.map_or(seats[info.side.index()], |parent| stations[parent.index()]));
            let dead = Link { margins_db: [DEAD_DB; 2], is_relayed: false };
            if group.stowed.is_some() || info.parent.is_some_and(|parent| self.is_closed(parent)) {
                // An aggregate has relays and wire of its own.
                let wired = Link { margins_db: [WIRED_DB; 2], is_relayed: false };
                return (None, if group.affairs.outage_until <= self.now { wired } else { dead });
            }
            (ends, ends.map_or(dead, |(own, above)| self.link(setting, own, above, &relays)))
        };
        let links: Vec<_> =
            self.groups.par_iter().zip(&stations).with_min_len(LINKS_PER_TASK).map(work_out).collect();
        for (index, (ends, link)) in links.into_iter().enumerate() {
            self.nets.links[index] = link;
            let quiet =
                |station: Station| Station { noise_dbm: setting.catalog.signals.noise_dbm, ..station };
            let is_jammed = |world: &Self| {
                ends.is_some_and(|(own, above)| {
                    least(world.link(setting, quiet(own), quiet(above), &relays)) > 0.0
                })
            };
            self.note_link(setting, GroupId::at(index), least(link), is_jammed);
        }
    }

    fn link(&self, setting: &Setting, own: Station, above: Station, relays: &[Station]) -> Link {
        let (rules, side) = (&setting.catalog.signals, self.side_of(own.id));
        let is_away = |station: Station| self.entities.motion[station.id.index()].is_away();
        if own.id == above.id || is_away(own) || is_away(above) || self.scoring.is_civilian(side) {
            return Link { margins_db: [WIRED_DB; 2], is_relayed: false };
        }
        let margins_db = |low: Station, high: Station| {
            let loss_db =
                loss_db(&setting.terrain, rules.frequency_mhz, low.antenna, high.antenna) + rules.needed_db;
            [low.power_dbm - loss_db - high.noise_dbm, high.power_dbm - loss_db - low.noise_dbm]
        };
        let direct = Link { margins_db: margins_db(own, above), is_relayed: false };
        let is_usable = |relay: &&Station| {
            least(direct) < WEAK_DB
                && self.relations.between(side, self.side_of(relay.id)) == Relation::Friendly
        };
        let relayed = relays.iter().filter(is_usable).map(|&relay| {
            let (first, second) = (margins_db(own, relay), margins_db(relay, above));
            Link { margins_db: [0, 1].map(|way| first[way].min(second[way])), is_relayed: true }
        });
        relayed.fold(direct, |best, other| if least(other) > least(best) { other } else { best })
    }

    /// Puts on record that a group has lost touch or regained it, and stops or frees its unmanned vehicles.
    fn note_link(
        &mut self,
        setting: &Setting,
        id: GroupId,
        margin_db: f32,
        is_jammed: impl Fn(&Self) -> bool,
    ) {
        let group = &self.groups[id.index()];
        let is_up = margin_db > if group.affairs.is_cut_off { SETTLED_DB } else { -SETTLED_DB };
        if group.afield.is_empty() || is_up != group.affairs.is_cut_off {
            return;
        }
        for &member in &group.afield {
            let equipment = &setting.kinds[self.entities.identity[member.index()].kind].equipment;
            self.entities.kit[member.index()].is_adrift = !is_up && equipment.unmanned && !equipment.flies();
        }
        let (unit, at, is_jammed) = (group.info.unit, group.center, !is_up && is_jammed(self));
        self.groups[id.index()].affairs.is_cut_off = !is_up;
        self.tell(at, ArmsEvent::Link { unit, is_up, is_jammed });
    }
}

fn least(link: Link) -> f32 {
    link.margins_db[0].min(link.margins_db[1])
}
