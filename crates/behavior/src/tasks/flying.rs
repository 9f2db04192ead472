//! What the steps of a drill mean to a unit of aircraft.

use defilade_base::{Vec2, math};
use defilade_model::catalog::Flight;
use defilade_model::drill::{Action, Chore, Gait, Place};
use defilade_model::{Body, Intent};
use defilade_terrain::sight::Spot;
use defilade_terrain::{MobilityClass, Surface};
use serde::{Deserialize, Serialize};

use super::Outcome;
use super::frame::{Frame, LOW_FUEL};
use super::steps::Hand;
use crate::Situation;

/// Aircraft fly this far apart, and this far below the clouds.
const APART_M: f32 = 60.0;
const UNDER_CLOUD_M: f32 = 30.0;
/// A point counts as passed from this far, and as many seconds' flight more.
const PASSED_M: f32 = 90.0;
const PASSED_S: f32 = 4.0;
/// They cruise at this share of their top speed.
const CRUISING: f32 = 0.85;
/// They circle at this radius, unless the order says otherwise; and scout for this long.
const CIRCLE_M: f32 = 600.0;
const SCOUTING_S: u32 = 240;
/// A low way is chosen among this many lanes to each side, this far apart, at stages of this length.
const LANES: i32 = 4;
const LANE_M: f32 = 300.0;
const STAGE_M: f32 = 500.0;
const MOST_STAGES: f32 = 16.0;
/// A meter in the enemy's sight counts as this many more, and a meter of height under it as this share of one.
const EXPOSED_WEIGHT: f32 = 6.0;
const HEIGHT_WEIGHT: f32 = 0.004;
/// The height from which the enemy is taken to watch.
pub(super) const WATCHER_M: f32 = 4.0;
/// A place to land is looked for at so many points, this far apart.
const LANDING_TRIES: u32 = 200;
const LANDING_PITCH_M: f32 = 20.0;

/// A way through the air.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Airway {
    /// Last first.
    points: Vec<Vec2>,
    is_low: bool,
}

pub(super) fn flight_of<'a>(situation: Situation<'a>, body: &Body) -> Option<&'a Flight> {
    situation.equipment(body).flight.as_ref()
}

/// The way to `goal`, last first, that keeps to low ground and out of the sight of `threat`.
fn low_way(situation: Situation, [from, goal]: [Vec2; 2], height_m: f32, threat: Option<Vec2>) -> Vec<Vec2> {
    let (ground, aside) = (situation.ground(), (goal - from).normalize_or(Vec2::Y).perp());
    let weight = |at: Vec2| {
        let is_seen = threat.is_some_and(|threat| {
            ground.visibility(Spot::new(threat, WATCHER_M), Spot::new(at, 2.0 * height_m)) > 0.0
        });
        let rise_m = ground.terrain.height_at(at) - ground.terrain.height_at(from);
        (1.0 + HEIGHT_WEIGHT * rise_m).max(0.5) + EXPOSED_WEIGHT * f32::from(is_seen)
    };
    // For each lane of the last stage, the cheapest way to it with its cost.
    let (stages, mut ways) =
        ((from.distance(goal) / STAGE_M).min(MOST_STAGES).ceil() as i32, vec![(0.0, vec![from])]);
    for stage in 1..=stages {
        let lanes = if stage == stages { 0 } else { LANES };
        let extend = |lane: i32| {
            let at = situation
                .on_map(from.lerp(goal, stage as f32 / stages as f32) + aside * lane as f32 * LANE_M);
            let cost = |(cost, way): &(f32, Vec<Vec2>)| {
                cost + way[0].distance(at) * (weight(at) + weight(at.midpoint(way[0]))) / 2.0
            };
            let (cost, best) = ways.iter().map(|way| (cost(way), way)).min_by(|a, b| a.0.total_cmp(&b.0))?;
            Some((cost, [at].into_iter().chain(best.1.iter().copied()).collect()))
        };
        ways = (-lanes..=lanes).filter_map(extend).collect();
    }
    let mut way = ways.pop().map(|(_, way)| way).unwrap_or_default();
    way.pop();
    if way.is_empty() { vec![goal] } else { way }
}

impl Hand<'_, '_> {
    /// Starts a step, unless it is the same in the air as on the ground.
    pub(super) fn begin_aloft(&mut self, frame: &mut Frame, action: Action) -> Option<Outcome> {
        match action {
            Action::Go(gait, place) => Some(self.take_off(frame, gait, place)),
            Action::Chore(Chore::Strike | Chore::Circle) | Action::Scout | Action::Follow(_) => {
                self.hands.strike = Default::default();
                if matches!(action, Action::Follow(_)) {
                    self.out.listens = Some(frame.mission.follow);
                }
                self.grounding().map(Outcome::Failed).or_else(|| self.proceed_aloft(frame, action))
            }
            _ => self.proceed_aloft(frame, action),
        }
    }

    /// Goes on with a step, unless it is the same in the air as on the ground.
    pub(super) fn proceed_aloft(&mut self, frame: &mut Frame, action: Action) -> Option<Outcome> {
        let situation = self.situation;
        Some(match action {
            Action::Go(..) => self.fly_on(frame),
            Action::Chore(Chore::Strike) => self.strike(frame),
            Action::Chore(Chore::Circle) => self.circle(frame.goal(), frame),
            Action::Scout
                if self.elapsed_s(frame)
                    < SCOUTING_S + (frame.start.distance(frame.goal()) / 25.0) as u32 =>
            {
                self.circle(frame.goal(), frame)
            }
            Action::Follow(_) => {
                let leader = frame.mission.follow.and_then(|unit| situation.percept.picture.friend(unit));
                self.circle(leader.map_or(frame.start, |status| status.at), frame)
            }
            Action::Chore(Chore::Land) => self.land(frame),
            Action::Dismount
                if situation.is_airborne() && situation.aircraft().any(|body| body.passengers > 0) =>
            {
                self.land(frame);
                Outcome::Going
            }
            Action::Mount if situation.is_airborne() => Outcome::Done,
            Action::Scout
            | Action::Take(_)
            | Action::Shift
            | Action::BackUp(_)
            | Action::Dig
            | Action::Camouflage
            | Action::Smoke => Outcome::Done,
            _ => return None,
        })
    }

    /// Why it cannot take off, if it is on the ground and cannot.
    fn grounding(&self) -> Option<String> {
        let situation = self.situation;
        let fault =
            situation.aircraft().find_map(|body| fault(situation, body)).filter(|_| !situation.is_airborne());
        fault.map(str::to_owned)
    }

    pub(super) fn take_off(&mut self, frame: &mut Frame, gait: Gait, place: Place) -> Outcome {
        let (situation, at) = (self.situation, self.beliefs.own.at);
        let Some((leader, flight)) =
            situation.aircraft().find_map(|body| Some((body, flight_of(situation, body)?)))
        else {
            return Outcome::Done;
        };
        let (target, enemy) =
            (frame.target(situation, self.beliefs).center, self.beliefs.enemy.place(situation));
        let back = (at - enemy.unwrap_or(target)).normalize_or(self.beliefs.enemy.rear);
        let goal = situation.on_map(match place {
            Place::Target => target,
            Place::FiringPoint => {
                frame.mission.to.unwrap_or_else(|| self.firing_point_aloft(leader, flight, target))
            }
            Place::Enemy => enemy.unwrap_or(target),
            Place::Start => frame.start,
            Place::Base => situation.charter.home,
            Place::Depot => situation.depot(at).unwrap_or(situation.charter.home),
            Place::Client => self.client(frame).unwrap_or(at),
            Place::Rear(distance_m) | Place::Away(distance_m) => at + back * distance_m,
            Place::Flank(distance_m) => at + back.perp() * distance_m,
            Place::Cover => at + back * STAGE_M,
            Place::Onward(distance_m) => at.move_towards(frame.goal(), distance_m),
            _ => frame.goal(),
        });
        // What is on the ground does not take off to go home from near it, or to run from anything.
        let is_errand = matches!(place, Place::Goal | Place::Target | Place::FiringPoint | Place::Client)
            && !(frame.mission.to.is_none() && place == Place::Goal);
        let is_home = goal.distance(at)
            <= PASSED_M
                + if leader.upkeep.is_away {
                    f32::INFINITY
                } else {
                    LANDING_PITCH_M * (LANDING_TRIES as f32).sqrt()
                };
        if !situation.is_airborne() && !is_errand && is_home {
            return Outcome::Done;
        }
        let is_thirsty = is_errand && situation.aircraft().any(|body| body.upkeep.thirst > 1.0 - LOW_FUEL);
        if let Some(reason) = self.grounding().or(is_thirsty.then(|| "it has too little fuel".to_owned())) {
            return Outcome::Failed(reason);
        }
        let is_low =
            matches!(gait, Gait::Covered | Gait::Run | Gait::Advance | Gait::Charge | Gait::Bounding);
        let via = if matches!(place, Place::Goal | Place::FiringPoint) {
            situation.waypoints(&frame.mission)
        } else {
            &[]
        };
        let from = via.last().copied().unwrap_or(at);
        let is_weaving = is_low && flight.min_speed_kmh == 0.0;
        let mut points = if is_weaving {
            low_way(situation, [from, goal], flight.low_height_m, frame.mission.toward.or(enemy))
        } else {
            vec![goal]
        };
        points.extend(via.iter().rev());
        self.hands.flight = Some(Airway { points, is_low });
        self.fly_on(frame)
    }

    fn fly_on(&mut self, frame: &Frame) -> Outcome {
        let (situation, Some(way)) = (self.situation, &mut self.hands.flight) else { return Outcome::Done };
        let Some(leader) = situation.aircraft().next() else { return Outcome::Done };
        let is_passed = |point: &mut Vec2| {
            leader.upkeep.height_m > 0.0
                && point.distance(leader.at) <= PASSED_M + PASSED_S * leader.speed_mps
        };
        let (last, is_low) = (way.points.pop_if(is_passed), way.is_low);
        let Some(to) = way.points.last().copied().or(last) else { return Outcome::Done };
        let is_over = way.points.is_empty();
        self.fly(frame, |_, flight| (to, if is_low { flight.low_height_m } else { flight.cruise_height_m }));
        if is_over {
            // They fly on to the point itself.
            (self.hands.flight, self.hands.airhead) = (None, Some(to));
            return Outcome::Done;
        }
        Outcome::Going
    }

    /// Sends each aircraft to its place beside the point that `aim` gives for it, at the height that it gives.
    pub(super) fn fly(&mut self, frame: &Frame, aim: impl Fn(&Body, &Flight) -> (Vec2, f32)) {
        let situation = self.situation;
        let ceiling_m = situation.percept.awareness.conditions.weather.ceiling_m() - UNDER_CLOUD_M;
        for (number, body) in situation.aircraft().enumerate() {
            let Some(flight) = flight_of(situation, body) else { continue };
            let (to, height_m) = aim(body, flight);
            let usual_kmh = CRUISING * situation.equipment(body).top_speed_kmh;
            let intent = Intent::Fly {
                to: situation.on_map(to + math::spiral(number as f32) * APART_M),
                speed_mps: frame.mission.speed_kmh.or(frame.speed_kmh).unwrap_or(usual_kmh) / 3.6,
                height_m: height_m.min(ceiling_m.max(flight.low_height_m)),
            };
            self.out.intents.push((body.id, intent));
        }
    }

    fn circle(&mut self, middle: Vec2, frame: &Frame) -> Outcome {
        let radius_m = frame.mission.goal_radius_m.unwrap_or(CIRCLE_M);
        self.fly(frame, |body, flight| {
            let ahead = Vec2::from_angle(0.8).rotate((body.at - middle).normalize_or(Vec2::X));
            (middle + ahead * radius_m, flight.cruise_height_m)
        });
        Outcome::Going
    }

    /// Brings each aircraft down on the nearest open ground, or sends it to its airfield.
    fn land(&mut self, frame: &Frame) -> Outcome {
        let situation = self.situation;
        if !situation.is_airborne() {
            // One that is still on its way from its airfield turns back.
            let away = situation.aircraft().filter(|body| body.upkeep.is_away);
            self.out.intents.extend(
                away.map(|body| (body.id, Intent::Fly { to: body.at, speed_mps: 0.0, height_m: 0.0 })),
            );
            return Outcome::Done;
        }
        let (ground, foot) = (situation.ground(), situation.setting.catalog.mobility.of(MobilityClass::Foot));
        let near = |point: &Vec2| point.distance(self.beliefs.own.at) <= 2.0 * STAGE_M;
        let middle =
            *self.hands.airhead.insert(self.hands.airhead.filter(near).unwrap_or(self.beliefs.own.at));
        let is_open = |at: Vec2| {
            ground.can_stand(foot, at)
                && matches!(
                    ground.terrain.surface_at(at),
                    Surface::Open | Surface::Field | Surface::Scrub | Surface::Road | Surface::Track
                )
        };
        let places = (0..LANDING_TRIES)
            .map(|number| situation.on_map(middle + math::spiral(number as f32) * LANDING_PITCH_M));
        let mut places = places.filter(|&at| is_open(at)).step_by(2);
        for body in situation.aircraft() {
            let has_airfield = flight_of(situation, body).is_some_and(|flight| flight.airfield_s.is_some());
            let to = if has_airfield { situation.charter.home } else { places.next().unwrap_or(middle) };
            let speed_mps =
                frame.mission.speed_kmh.unwrap_or(CRUISING * situation.equipment(body).top_speed_kmh) / 3.6;
            self.out.intents.push((body.id, Intent::Fly { to, speed_mps, height_m: 0.0 }));
        }
        Outcome::Going
    }
}

/// Why an aircraft cannot take off, if it cannot.
pub(crate) fn fault(situation: Situation, body: &Body) -> Option<&'static str> {
    let is_dry = situation.equipment(body).flies() && body.upkeep.thirst > 1.0 - LOW_FUEL / 4.0;
    weather_fault(situation, body).or(is_dry.then_some("it has too little fuel"))
}

/// Why the weather keeps an aircraft down, if it does.
pub(super) fn weather_fault(situation: Situation, body: &Body) -> Option<&'static str> {
    let (flight, weather) = (flight_of(situation, body)?, situation.percept.awareness.conditions.weather);
    match () {
        () if weather.seeing_m() < flight.least_visibility_m || weather.ceiling_m() < flight.low_height_m => {
            Some("the weather is too thick to fly in")
        }
        () if weather.wind_mps > flight.most_wind_mps => Some("the wind is too strong to fly in"),

        () => None,
    }
}
