//! Indirect fire.

use defilade_base::{Vec2, math, vec2};
use defilade_model::catalog::Payload;
use defilade_model::{ArmsEvent, EventKind, Input, Mission, Order, Service, Task};
use defilade_terrain::sketch::Sketch;

use super::{assert_less, is_shell};
use crate::vignette::{BLUE, MACHINES, RED, TWO_SIDES, Vignette, plain, unit};

fn wide() -> Sketch {
    Sketch::new(12_000.0, 3000.0).cell(50.0)
}

fn impacts(field: &Vignette) -> Vec<(u32, Vec2, Payload)> {
    field.arms(|event| if let ArmsEvent::Impact { payload, .. } = *event { Some(payload) } else { None })
}

/// Scouts who hold their fire watch infantry, 9 km from a battery.
fn watched() -> Vignette {
    let units = [
        unit("blue", "Guns", "howitzer-battery", [1000, 1500], ""),
        unit("blue", "Scouts", "scout-platoon", [9100, 1500], "weapons = 'hold'"),
        unit("red", "R", "infantry-platoon", [10_000, 1500], ""),
    ];
    Vignette::on(wide(), MACHINES, &units).with_harmless(RED)
}

#[test]
fn an_observer_calls_and_adjusts_and_the_battery_fires_for_effect_and_moves() {
    let mut field = watched();
    field.until(300, |field| {
        !field.arms_times(|event| matches!(event, ArmsEvent::Corrected { .. })).is_empty()
    });
    assert_eq!(field.arms_times(is_shell).len(), 1);
    field.until(300, |field| field.middle("Guns").distance(vec2(1000.0, 1500.0)) > 200.0);
    assert_eq!(field.arms_times(is_shell).len(), 1 + 4 * 6);
    assert!(field.lost(RED) > 3.0, "{}", field.lost(RED));
}

#[test]
fn adjusted_fire_falls_nearer_than_fire_by_the_map() {
    let first = watched();
    let miss_m = |mut field: Vignette| {
        field.until(400, |field| impacts(field).len() >= 13);
        let middle = math::centroid(impacts(&field)[1..].iter().map(|one| one.1));
        middle.unwrap().distance(vec2(10_000.0, 1500.0))
    };
    let by_the_map = |seed| {
        let mut field = first.again(seed);
        field.submit(Input::Order(Order::new(
            field.unit("Guns"),
            Mission::new("shell").toward(vec2(10_000.0, 1500.0)).into(),
        )));
        miss_m(field)
    };
    assert_less("meters from the target, adjusted and not", |seed| miss_m(first.again(seed)), by_the_map);
}

#[test]
fn digging_in_cuts_losses_to_planned_fire() {
    let text = |task: &str| {
        format!(
            "{MACHINES}plans = [
{{ side = 'blue', unit = 'Guns', phases = [{{ when = 'at 32m', task = 'shell', toward = [3000, 1500] }}] }},
{{ side = 'red', unit = 'R', phases = [{{ task = '{task}' }}] }}]"
        )
    };
    let units = [
        unit("blue", "Guns", "mortar-platoon", [200, 1500], ""),
        unit("red", "R", "infantry-platoon", [3000, 1500], ""),
    ];
    let [dug, open] = ["dig-in", "dismount"].map(|task| Vignette::on(plain(), &text(task), &units));
    let lost = |first: &Vignette, seed| {
        let mut field = first.again(seed);
        field.run(2100);
        assert!((1920..1960).contains(&field.arms_times(is_shell)[0]));
        field.lost(RED)
    };
    assert_less("value lost to mortars, dug in and not", |seed| lost(&dug, seed), |seed| lost(&open, seed));
}

#[test]
fn the_more_valuable_of_two_requests_is_served_first() {
    let units = [
        unit("blue", "Guns", "howitzer-battery", [1000, 1500], ""),
        unit("blue", "North", "scout-platoon", [5200, 2700], "weapons = 'hold'"),
        unit("blue", "South", "scout-platoon", [10_900, 300], "weapons = 'hold'"),
        unit("red", "Trucks", "transport-platoon", [6000, 2700], ""),
        unit("red", "Mortars", "mortar-platoon", [11_700, 300], ""),
    ];
    let mut field = Vignette::on(wide(), MACHINES, &units).with_blanks();
    // The battery is busy while both ask.
    field.submit(Input::Order(Order::new(
        field.unit("Guns"),
        Mission::new("move").to(vec2(1600.0, 1500.0)).into(),
    )));
    let is_ours = |at: Vec2| at.x < 3000.0;
    field.until(400, |field| {
        field.arms(|event| is_shell(event).then_some(())).iter().any(|one| is_ours(one.1))
    });
    let asked = field.arms(|event| match event {
        ArmsEvent::Requested { request } if request.service == Service::Fire => Some(request.unit),
        _ => None,
    });
    assert!(["North", "South"].iter().all(|name| asked.iter().any(|one| one.2 == field.unit(name))));
    let aims =
        field.arms(|event| if let ArmsEvent::IndirectFire { aim, .. } = *event { Some(aim) } else { None });
    assert!(aims.iter().find(|one| is_ours(one.1)).unwrap().2.x > 11_000.0);
}

#[test]
fn a_locating_radar_brings_fire_on_guns_and_moving_saves_them() {
    let units = |radar: &str| {
        [
            unit("blue", "Guns", "howitzer-battery", [1000, 1500], ""),
            unit("blue", "Radar", radar, [1500, 2500], ""),
            unit("red", "R", "rocket-battery", [11_000, 1500], ""),
        ]
    };
    let fight = |first: &Vignette, task: &str, seed| {
        let mut field = first.again(seed);
        field.task("R", Mission::new(task).toward(vec2(6000.0, 1500.0)));
        field.run(420);
        field
    };
    let answers = |field: &Vignette| impacts(field).iter().filter(|one| one.1.x > 10_000.0).count();
    let [radar, none] =
        ["locating-radar-section", "relay-section"].map(|kind| Vignette::on(wide(), MACHINES, &units(kind)));
    assert_eq!(answers(&fight(&none, "shell", 1)), 0);
    assert!((0..6).filter(|&seed| answers(&fight(&radar, "shell", seed)) >= 24).count() >= 4);

    let text = format!("{MACHINES}\nunits = [{}]", units("locating-radar-section").concat());
    // One salvo is over before the answer comes.
    let [moving, staying] = [", 'run 300 m away'", ""].map(|more| {
        Vignette::with(wide().build(), &text, |catalog| {
            let drill =
                format!("starts = 'ordered'\nends = 'done'\nsteps = ['fire 1 volleys of explosive'{more}]");
            catalog.drills.insert("salvo".to_owned(), toml::from_str(&drill).unwrap());
            catalog.drills.remove("displace");
        })
    });
    let near = |first: &Vignette, seed| {
        let field = fight(first, "salvo", seed);
        let is_near = |at: Vec2| field.vehicles(RED).iter().any(|launcher| launcher.at.distance(at) < 100.0);
        impacts(&field).iter().filter(|one| is_near(one.1)).count() as f32
    };
    assert_less(
        "shells within 100 m of a battery that moves and one that stays",
        |seed| near(&moving, seed),
        |seed| near(&staying, seed),
    );
}

#[test]
fn smoke_cuts_losses_in_a_crossing() {
    // Banks hide the approach and the far side, and leave 500 m around the bridge in the missiles' sight.
    let is_bank = |at: Vec2| (700.0..740.0).contains(&at.y) && !(2750.0..3250.0).contains(&at.x);
    let map = plain()
        .cell(10.0)
        .heights(move |at| 100.0 + 12.0 * f32::from(is_bank(at)))
        .river(&[(3000.0, 0.0), (3000.0, 3000.0)])
        .road_with_bridge((0.0, 600.0), (6000.0, 600.0), 3000.0);
    let units = [
        unit("blue", "A", "motorized-platoon", [2200, 600], "weapons = 'hold'"),
        unit("blue", "Guns", "howitzer-battery", [300, 300], ""),
        unit("red", "R", "tank-platoon", [3150, 2000], "facing = 180"),
    ];
    let first = Vignette::on(map, TWO_SIDES, &units);
    let lost = |task: &str, seed| {
        let mut field = first.again(seed);
        field.task("Guns", Mission::new(task).toward(vec2(3120.0, 1700.0)));
        field.run(110);
        field.order("A", Task::Move { to: vec2(3900.0, 600.0) });
        field.run(260);
        field.lost(BLUE)
    };
    assert_less(
        "value lost in a crossing, with smoke and without",
        |seed| lost("smoke-screen", seed),
        |seed| lost("hold", seed),
    );
}

#[test]
fn guided_rounds_strike_only_what_a_friend_has_in_sight() {
    let hits = |watcher_x| {
        let units = [
            unit("blue", "Guns", "howitzer-battery", [1000, 1500], ""),
            unit("blue", "Scouts", "scout-platoon", [watcher_x, 1500], "weapons = 'hold'"),
            unit("red", "R", "tank-platoon", [10_000, 1500], ""),
        ];
        let mut field = Vignette::on(wide(), MACHINES, &units).with_harmless(RED);
        field.run(60);
        field.task("Guns", Mission::new("precision-fire").toward(vec2(10_000.0, 1500.0)));
        field.run(120);
        assert!(impacts(&field).iter().filter(|one| one.2 == Payload::Guided).count() >= 6);
        field.times(|kind| matches!(kind, EventKind::Hit { .. })).len()
    };
    assert!(hits(8500) >= 2);
    assert_eq!(hits(2000), 0);
}

#[test]
fn a_battery_says_why_it_cannot_fire() {
    let units =
        [unit("blue", "M", "mortar-platoon", [500, 1500], ""), unit("red", "R", "truck", [11_900, 100], "")];
    let mut field = Vignette::on(wide(), MACHINES, &units);
    for (task, east) in [("shell", 9000.0), ("precision-fire", 3000.0), ("air-strike", 3000.0)] {
        field.task("M", Mission::new(task).toward(vec2(east, 1500.0)));
        field.run(20);
    }
    assert_eq!(
        field.refusals()[..2],
        ["the target is out of its range", "it has no gun that fires guided rounds"]
    );
    assert_eq!(field.refusals().len(), 3);
}
