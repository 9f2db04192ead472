//! Orders, requests, control measures and plans. A player has them for his own units, and the umpire for all.

use std::sync::Arc;

use defilade_base::{SideId, UnitId, Vec2};
use defilade_model::{
    Control, Cue, Input, MeasureId, MeasureKind, Order, Phase, Precedence, Request, Service, Signal, Task,
    Trigger,
};
use defilade_report::whereabouts;
use defilade_scenario::{WrittenMeasure, WrittenPhase, WrittenTask};
use defilade_terrain::Polygon;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Done, Sitter, on_map, within};
use crate::fault::{Answer, Fault};
use crate::game::Game;
use crate::game::journal::{Audience, Entry, EntryKind, Note, Record, Stroke, StrokeKind};
use crate::game::table::{Role, Seat};
use crate::view::{Point, point};

const MOST_ORDERS: usize = 200;
pub(super) const MOST_MEASURES: usize = 2000;
/// A person's call goes before those that units make by themselves.
const PRIORITY: u8 = 98;

/// A unit that a seat may command, with the seat's own unit that it is or lies below. The umpire has none.
pub(super) fn commanded(game: &Game, seat: &Seat, id: &str) -> Answer<(UnitId, Option<UnitId>)> {
    game.running()?;
    let unit = game.roll.find(id);
    if seat.role == Role::Umpire {
        return Ok((unit.ok_or_else(|| Fault::missing(format!("there is no unit {id}")))?, None));
    }
    // The answer is the same for an enemy's id and for one that nobody has.
    let own = seat.units_in(&game.scenario);
    let found = unit
        .and_then(|unit| Some((unit, game.scenario.chain(unit).filter(|above| own.contains(above)).last()?)));
    let (unit, above) = found.ok_or_else(|| Fault::forbidden(format!("you command no unit {id}")))?;
    Ok((unit, Some(above).filter(|_| !seat.units.is_empty() || own.first() == Some(&above))))
}

fn side_of(game: &Game, unit: UnitId) -> SideId {
    game.scenario.units[unit.index()].side
}

pub(super) fn entry(game: &Game, text: String, at: Option<Vec2>, units: &[UnitId]) -> Entry {
    let units = units.iter().map(|&unit| game.roll.id(unit)).collect();
    Entry { time: game.now().0, kind: EntryKind::Order, text, at: at.map(point), units, ..Entry::default() }
}

/// Puts something that a seat has done on record, with what it saw.
pub(super) fn put_on_record(game: &mut Game, seat: &Seat, entry: Entry) -> Answer<Done> {
    let entry = Entry { from: Some(seat.name.clone()), ..entry };
    let knew = seat.side.clone().map(|side| (side, Arc::new(game.view_of(seat))));
    game.keep(Record::Note(Note {
        entry: Arc::new(entry),
        audience: Audience::of(seat).and_umpires(),
        knew,
    }))?;
    Ok(Done {})
}

/// Orders for some units. If one is refused, none is given.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Orders {
    /// Up to 200.
    orders: Vec<UnitOrder>,
}

/// An order for one unit and all below it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UnitOrder {
    /// The unit's id.
    unit: String,
    /// The task, as in a scenario file. "secure" hands a company or anything larger to its own commander, and
    /// "resume" sends a unit back to its plan.
    task: WrittenTask,
    /// What becomes of its other tasks; "replace" if left out.
    #[serde(default)]
    precedence: Precedence,
}

pub fn order(sitter: &Sitter, Orders { orders }: Orders) -> Answer<Done> {
    within(orders.len(), "the number of orders", 1, MOST_ORDERS)?;
    sitter.act(move |game, seat| {
        let view = game.view_of(seat);
        let read = |order: &UnitOrder| {
            let (unit, headquarters) = commanded(game, seat, &order.unit)?;
            if game.is_removed(unit) {
                return Err(Fault::conflict(format!("{} is off the field", game.unit_name(unit))));
            }
            let mark = view.units.iter().find(|mark| mark.id == order.unit);
            let is_gone = |mark: &&crate::view::UnitMark| {
                ["destroyed", "surrendered"].contains(&mark.activity.as_str())
            };
            if let Some(mark) = mark
                .filter(is_gone)
                .filter(|_| game.scenario.units[unit.index()].echelon <= defilade_model::Echelon::Platoon)
            {
                return Err(Fault::conflict(format!("{} is {}", game.unit_name(unit), mark.activity)));
            }
            let from = mark.map_or(game.scenario.units[unit.index()].at, |mark| mark.at.into());
            let mut task = game.clerk().task(unit, from, &order.task)?;
            if let Task::Drill(mission) = &mut task {
                mission.precedence = order.precedence;
            }
            Ok((headquarters, Order::new(unit, task)))
        };
        let tasks = orders.iter().map(|order| order.task.clone()).collect();
        let orders = orders.iter().map(read).collect::<Answer<Vec<_>>>()?;
        let units: Vec<UnitId> = orders.iter().map(|(_, order)| order.unit).collect();
        let text = orders.iter().map(|(_, order)| in_words(game, order)).collect::<Vec<_>>().join(" ");
        let at = orders[0].1.task.mission().and_then(|mission| mission.to.or(mission.toward));
        let strokes = orders.iter().map(|(_, order)| stroke(order)).collect();
        let precedence = orders[0].1.task.mission().map(|mission| mission.precedence);
        let [is_queued, is_first] =
            [Precedence::Queue, Precedence::Interrupt].map(|one| precedence == Some(one));
        // On a full disk they are all refused; or if it fills only now, all given.
        game.journal.flush()?;
        let mut kept = Ok(());
        for (headquarters, order) in orders {
            let by = |headquarters| Control::Order { headquarters, order }.into();
            match game.admit(headquarters.map_or(Input::Order(order), by)) {
                Err(fault) if fault.status < 500 => return Err(fault),
                admitted => kept = kept.and(admitted),
            }
            game.await_word(seat, order.unit);
        }
        let entry = Entry { strokes, is_queued, is_first, tasks, ..entry(game, text, at, &units) };
        kept.and(put_on_record(game, seat, entry))
    })
}

/// An arrow's head at the goal, or else the end of a line at the target.
fn stroke(order: &Order) -> Stroke {
    let (goal, target) = (order.task.goal(), order.task.mission().and_then(|mission| mission.toward));
    let kind = if goal.is_some() { StrokeKind::Arrow } else { StrokeKind::Line };
    Stroke { kind, points: goal.or(target).into_iter().map(point).collect() }
}

fn in_words(game: &Game, order: &Order) -> String {
    let name = game.unit_name(order.unit);
    let Some(mission) = order.task.mission() else { return format!("{name}: back to the plan.") };
    let written = game.clerk().written_task(side_of(game, order.unit), &mission).0;
    let place = |key: &str, at: Option<Vec2>| {
        Some(written[key].as_str().map_or(whereabouts(&game.setup.terrain, at?), str::to_owned))
    };
    let when = match mission.precedence {
        Precedence::Replace => "",
        Precedence::Queue => "then ",
        Precedence::Interrupt => "first ",
    };
    let mut parts = vec![format!("{when}{}", written["task"].as_str().unwrap_or_default())];
    parts.extend(place("to", mission.to));
    parts.extend(place("toward", mission.toward).map(|place| format!("target {place}")));
    for key in ["via", "follow", "for", "formation", "weapons", "on_contact", "on_fire"] {
        parts.extend(written[key].as_str().map(|value| format!("{} {value}", key.replace('_', " "))));
    }
    parts.extend(mission.speed_kmh.map(|speed| format!("{speed} km/h")));
    format!("{name}: {}.", parts.join(", "))
}

/// A call for support. It goes up to the side's pool, which sends whoever is free and in reach.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Call {
    /// The id of the unit that asks.
    unit: String,
    /// What it asks for.
    service: Service,
    /// The target, or the place where it is wanted.
    at: Point,
    /// Whether the unit watches the target, and will correct the fire.
    #[serde(default)]
    observed: bool,
}

pub fn request(sitter: &Sitter, Call { unit, service, at, observed }: Call) -> Answer<Done> {
    sitter.act(move |game, seat| {
        let ((unit, _), at) = (commanded(game, seat, &unit)?, on_map(&game.setup.terrain, at)?);
        if !game.services_of(side_of(game, unit)).contains(&service) {
            return Err(Fault::conflict(format!("your side has no unit that gives {}", service.name())));
        }
        check_danger(game, seat, side_of(game, unit), service, at)?;
        // It goes out in the next tick. The pool would pass over a call as old as the last that it has dealt with.
        let mut request = Request::new(unit, game.now().after(1), service, at);
        (request.priority, request.observed) = (PRIORITY, observed && service.is_fire());
        game.admit(Control::Request(request))?;
        let text = format!(
            "{} asks for {}, {}.",
            game.unit_name(unit),
            service.name(),
            whereabouts(&game.setup.terrain, at)
        );
        put_on_record(game, seat, entry(game, text, Some(at), &[unit]))
    })
}

/// The pool would let such a call lapse without a word.
fn check_danger(game: &Game, seat: &Seat, side: SideId, service: Service, at: Vec2) -> Answer<()> {
    let conduct = &game.scenario.conduct;
    let standing = conduct
        .measures
        .iter()
        .enumerate()
        .filter(|(index, _)| !conduct.erased.contains(&MeasureId::at(*index)));
    let mut bans =
        standing.map(|(_, one)| one).filter(|one| one.side == side && one.kind == MeasureKind::NoFire);
    if let Some(ban) = bans
        .find(|ban| Polygon::new(ban.points.clone()).contains(at))
        .filter(|_| matches!(service, Service::Fire | Service::Strike))
    {
        return Err(Fault::conflict(format!("that target lies in the no-fire area {}", ban.name)));
    }
    let danger_m = game.setup.catalog.fires.danger_close_m;
    let view = game.view_of(seat);
    let near = view.units.iter().filter(|mark| mark.value > 0.0 && at.distance(mark.at.into()) <= danger_m);
    let is_on_ground =
        |unit: &UnitId| game.scenario.units[unit.index()].branch != defilade_model::Branch::Aviation;
    match near
        .filter_map(|mark| game.roll.find(&mark.id))
        .filter(is_on_ground)
        .find(|&unit| side_of(game, unit) == side)
    {
        Some(unit) if matches!(service, Service::Fire | Service::Strike) => Err(Fault::conflict(format!(
            "{} is within {danger_m} m of that target, which is too close",
            game.unit_name(unit)
        ))),
        _ => Ok(()),
    }
}

/// A new control measure.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Drawing {
    /// The measure, as in a scenario file. A player's boundary, no-fire or out-of-bounds area binds only his units.
    measure: WrittenMeasure,
}

fn drawing_side(game: &Game, seat: &Seat, name: Option<&str>) -> Answer<SideId> {
    game.running()?;
    match (seat.role, name) {
        (Role::Umpire, name) => Ok(game.clerk().side(name.unwrap_or_default())?),
        (Role::Player, name) if name.is_none() || name == seat.side.as_deref() => {
            Ok(game.clerk().side(seat.side.as_deref().unwrap_or_default())?)
        }
        _ => Err(Fault::forbidden("only a player of that side or the umpire can change its measures")),
    }
}

pub fn draw(sitter: &Sitter, Drawing { measure }: Drawing) -> Answer<Done> {
    sitter.act(move |game, seat| {
        let side = drawing_side(game, seat, measure.0["side"].as_str())?;
        let drawn = game.scenario.conduct.measures.iter().filter(|measure| measure.side == side);
        within(drawn.count() + 1, "the number of measures that a side draws", 1, MOST_MEASURES)?;
        let mut measure = game.clerk().measure(&measure)?;
        if binds(measure.kind) && measure.units.is_empty() && !seat.units.is_empty() {
            measure.units = seat.units_in(&game.scenario);
        }
        measure.units.iter().try_for_each(|&unit| commanded(game, seat, &game.roll.id(unit)).map(drop))?;
        let (text, at) = (format!("Drew “{}”.", measure.name), measure.center());
        game.admit(Control::Draw(measure))?;
        put_on_record(game, seat, entry(game, text, Some(at), &[]))
    })
}

fn binds(kind: defilade_model::MeasureKind) -> bool {
    use defilade_model::MeasureKind::{Boundary, NoFire, OutOfBounds};
    matches!(kind, Boundary | NoFire | OutOfBounds)
}

/// A control measure.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WhichMeasure {
    /// The name of its side. A player need not give it.
    side: Option<String>,
    /// Its name.
    name: String,
}

pub fn erase(sitter: &Sitter, WhichMeasure { side, name }: WhichMeasure) -> Answer<Done> {
    sitter.act(move |game, seat| {
        let side = drawing_side(game, seat, side.as_deref())?;
        let id = game
            .clerk()
            .find_measure(side, &name)
            .ok_or_else(|| Fault::missing(format!("there is no measure `{name}`")))?;
        let measure = game.scenario.conduct.measures[id.index()].clone();
        let bound = if binds(measure.kind) && measure.units.is_empty() {
            game.scenario.top_units(side).collect()
        } else {
            measure.units
        };
        if bound.iter().any(|&unit| commanded(game, seat, &game.roll.id(unit)).is_err()) {
            return Err(Fault::forbidden(format!("`{name}` binds units that you do not command")));
        }
        if let Some(plan) =
            game.scenario.conduct.plans.iter().find(|plan| plan.phases.iter().any(|phase| uses(phase, id)))
        {
            return Err(Fault::conflict(format!("the plan of {} needs `{name}`", game.unit_name(plan.unit))));
        }
        game.admit(Control::Erase(id))?;
        put_on_record(game, seat, entry(game, format!("Erased “{}”.", measure.name), None, &[]))
    })
}

fn uses(phase: &Phase, id: MeasureId) -> bool {
    let waits = |(trigger, _): &(Trigger, String)| matches!(trigger, Trigger::Signal(Signal { cue, .. }) if *cue == Cue::Reaches(id));
    phase.mission.via == Some(id) || phase.when.iter().any(waits)
}

/// A unit's new row of the execution matrix. It drops its orders, and begins at the first phase.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewRow {
    /// The unit's id.
    pub(super) unit: String,
    /// Its phases, as in a scenario file. With none, it has no plan.
    pub(super) phases: Vec<WrittenPhase>,
}

pub fn plan(sitter: &Sitter, NewRow { unit, phases }: NewRow) -> Answer<Done> {
    sitter.act(move |game, seat| {
        let (unit, headquarters) = commanded(game, seat, &unit)?;
        if seat.role == Role::Player && game.now().0 > 0 {
            check_touch(game, headquarters, unit)?;
        }
        let plans = game.clerk().plans(unit, &phases)?;
        if let Some(other) =
            plans.iter().find(|plan| commanded(game, seat, &game.roll.id(plan.unit)).is_err())
        {
            let name = game.unit_name(other.unit);
            return Err(Fault::conflict(format!(
                "{name} waits for one of these phases; keep that one in its place"
            )));
        }
        let names: Vec<&str> = plans
            .iter()
            .filter(|plan| plan.unit == unit)
            .flat_map(|plan| &plan.phases)
            .map(|phase| phase.name.as_str())
            .collect();
        let what =
            if names.is_empty() { "no plan".to_owned() } else { format!("new plan: {}", names.join(", ")) };
        let text = format!("{}: {what}.", game.unit_name(unit));
        plans.into_iter().try_for_each(|plan| game.admit(Control::Plan(plan)))?;
        game.await_word(seat, unit);
        put_on_record(game, seat, entry(game, text, None, &[unit]))
    })
}

/// A plan does not wait on a net as an order does, so it is given only to a unit that can be heard to take it.
pub(super) fn check_touch(game: &Game, headquarters: Option<UnitId>, unit: UnitId) -> Answer<()> {
    let world = game.running()?.world();
    let from = headquarters.and_then(|unit| world.group_of(unit));
    if world.group_of(unit).is_some_and(|to| world.is_in_touch(from, to)) {
        return Ok(());
    }
    Err(Fault::conflict(format!(
        "{} does not answer on the radio, and so cannot get a new plan",
        game.unit_name(unit)
    )))
}
