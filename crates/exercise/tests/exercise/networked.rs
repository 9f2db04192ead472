//! Battles with other simulators in them.

use std::net::UdpSocket;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use defilade_base::{EntityId, SideId, Tick, UnitId, Vec2, vec2};
use defilade_dis::{
    Collision, Earth, EntityState, Management, Message, Motion, Profile, Request, Shot, Tag, Warhead, wire,
};
use defilade_exercise::Exercise;
use defilade_exercise::link::{Link, Port, Status};
use defilade_model::{CommanderKind, Control, Damage, EventKind, Order, Task};
use defilade_record::{Recording, RunFolder, statistics};
use defilade_scenario::Setup;
use defilade_terrain::sketch::Sketch;
use tempfile::TempDir;

use super::resume;

const VISITOR: Tag = [9, 9, 1];
/// The first of the battle's own.
const OWN: Tag = [1, 7, 1];
/// A test waits for what it expects, and is never timed. This only ends one that has gone wrong.
const PATIENCE: Duration = Duration::from_secs(60);

fn setup(unit: &str) -> Setup {
    let text = format!(
        "time_limit = '20m'
        sides = [{{ name = 'blue', commander = 'full' }}, {{ name = 'red', elsewhere = true }}]
        objectives = [{{ kind = 'occupy', at = [500, 500], radius_m = 200 }}]
        units = [
          {{ side = 'blue', name = 'A', type = '{unit}', at = [500, 500], facing = 'east' }},
          {{ side = 'red', name = 'R', type = 'tank-company', at = [2600, 500] }},
        ]"
    );
    defilade_scenario::from_text(&text, Arc::new(Sketch::new(3000.0, 1000.0).cell(20.0).build())).unwrap()
}

/// A battle with a link, and a peer that is joined to it as a WebLVC client is.
struct Joined {
    exercise: Exercise,
    port: Port,
    told: mpsc::Receiver<Message>,
    earth: Earth,
    folder: RunFolder,
    _temporary: TempDir,
}

impl Joined {
    fn new(unit: &str, change: impl FnOnce(&mut Profile)) -> Self {
        Self::of(setup(unit), change)
    }

    fn of(setup: Setup, change: impl FnOnce(&mut Profile)) -> Self {
        let (_temporary, mut profile) = (tempfile::tempdir().unwrap(), Profile::default());
        profile.application = OWN[1];
        change(&mut profile);
        let folder = RunFolder::new(_temporary.path());
        let mut exercise = Exercise::start(&setup, folder.clone()).unwrap();
        let (mut link, (tell, told)) = (Link::open(&profile, exercise.battle()).unwrap(), mpsc::channel());
        let port = link.port(move |message| tell.send(message.clone()).is_ok());
        exercise.connect(link);
        let earth = Earth { frame: setup.terrain.grid().frame, geoid_m: 0.0 };
        Self { exercise, port, told, earth, folder, _temporary }
    }

    /// A red vehicle that faces west, and is given as 30 m above the ground.
    fn visitor(&self, id: Tag, code: &str, at: Vec2) -> EntityState {
        let attitude = self.earth.axes(at).attitude(Vec2::NEG_X, 0.0, 0.0);
        let motion = Motion { at: self.earth.point(at, 130.0), attitude, algorithm: 2, ..Motion::default() };
        EntityState {
            id,
            force: 2,
            code: code.parse().unwrap(),
            marking: "GUEST".into(),
            motion,
            ..Default::default()
        }
    }

    fn round(&self, code: &str, target: Option<Tag>, at: Vec2) -> Shot {
        let (munition, at) = (code.parse().unwrap(), self.earth.point(at, 100.0));
        Shot { shooter: Some(VISITOR), target, munition, warhead: Warhead::Explosive, at, ..Shot::default() }
    }

    fn step(&mut self, seconds: u32) {
        (0..seconds).for_each(|_| drop(self.exercise.step().unwrap()));
    }

    fn guest(&self, number: usize) -> EntityId {
        self.exercise.battle().world().guests().nth(number).unwrap().0
    }

    fn status(&mut self) -> Status {
        self.exercise.link().unwrap().0.status()
    }

    /// Ends the link, and gives all that it has sent.
    fn hang_up(&mut self) -> Vec<Message> {
        self.exercise.link().unwrap().0.close();
        self.told.try_iter().collect()
    }

    fn wait_for(&self, is_it: impl Fn(&Message) -> bool) -> Message {
        std::iter::from_fn(|| Some(self.told.recv_timeout(PATIENCE).unwrap())).find(is_it).unwrap()
    }

    fn step_until(&mut self, has_come: impl Fn(&mut Self) -> bool) {
        let start = Instant::now();
        while !has_come(self) {
            assert!(start.elapsed() < PATIENCE);
            std::thread::sleep(Duration::from_millis(50));
            self.step(1);
        }
    }
}

#[test]
fn an_outside_tank_is_reported_and_struck_but_only_its_owner_can_destroy_it() {
    let mut joined = Joined::new("tank-platoon", |_| {});
    let mut visitor = joined.visitor(VISITOR, "1.1.222.1.2", vec2(1400.0, 500.0));
    joined.port.post(Message::Entity(visitor.clone()));
    joined.step(120);
    let (id, world) = (joined.guest(0), joined.exercise.battle().world());
    assert!(world.entity(id).at.distance(vec2(1400.0, 500.0)) < 0.1 && world.entity(id).heading.x < -0.99);
    assert_eq!((world.entity(id).damage, world.entity(id).height_m), (Damage::None, 0.0));
    assert_eq!(world.side_picture(SideId(0)).tracks().len(), 1);
    let order = Order::new(world.entity(id).unit, Task::Hold);
    assert!(
        joined.exercise.admit(defilade_model::Input::Order(order)).unwrap_err().contains("another simulator")
    );

    visitor.appearance.damage = Damage::Destroyed;
    joined.port.post(Message::Entity(visitor));
    joined.step(1);
    assert_eq!(
        joined.status().notices,
        ["the entity type 1.1.222.1.2.0.0 is not mapped, and is taken for `tank`"]
    );
    let told = joined.hang_up();
    let hit = told.iter().find_map(|message| match message {
        Message::Detonation { shot, result: Message::ENTITY_IMPACT } => Some(*shot),
        _ => None,
    });
    assert_eq!(hit.unwrap().target, Some(VISITOR));
    assert!(
        told.iter().any(|one| matches!(one, Message::Fire { shot, .. } if shot.event == hit.unwrap().event))
    );
    joined.exercise.flush().unwrap();
    let recording = Recording::open(&joined.folder).unwrap();
    assert_eq!(recording.entity(id).name, "red GUEST (9:9:1)");
    assert!(statistics::losses(&recording).any(|loss| loss.victim == id && loss.by == Some(SideId(0))));
}

/// A visitor drives about, fires and shells, goes away and comes back.
fn skirmish(seconds: u32) -> Joined {
    let mut joined = Joined::new("mechanized-platoon", |_| {});
    for second in 0..seconds {
        let at = vec2(2900.0 - second as f32, 300.0 + (second % 100) as f32);
        let mut visitor = joined.visitor(VISITOR, "1.1.0.1", at);
        visitor.motion.velocity = joined.earth.axes(at).outward(vec2(-1.0, 1.0), 0.0);
        visitor.appearance.is_gone = (300..320).contains(&second);
        if second % 20 == 0 {
            joined.port.post(Message::Entity(visitor));
        }
        if second % 100 == 50 {
            let shot = joined.round("2.2.0.2", Some(OWN), vec2(500.0, 500.0));
            joined.port.post(Message::Fire { shot, range_m: 0.0 });
            joined.port.post(Message::Detonation { shot, result: Message::ENTITY_IMPACT });
            let shot = Shot { shooter: None, ..joined.round("2.9.225.2.14", None, vec2(520.0, 500.0)) };
            joined.port.post(Message::Detonation { shot, result: Message::GROUND_IMPACT });
        }
        joined.step(1);
    }
    joined
}

#[test]
fn outside_fire_does_harm_and_the_battle_replays_exactly_from_its_inputs() {
    let mut joined = skirmish(1200);
    let outcome = joined.exercise.conclude().unwrap().unwrap();
    let (recording, visitor) = (Recording::open(&joined.folder).unwrap(), joined.guest(0));
    assert!(statistics::losses(&recording).any(|loss| loss.victim == EntityId(0) && loss.killer == visitor));
    let has_fired =
        |kind: &EventKind| matches!(kind, EventKind::DirectFire { shooter, .. } if *shooter == visitor);
    assert!(recording.events().iter().any(|event| has_fired(&event.kind)));
    let mut playback = recording.playback();
    for (time, is_away) in [(299, false), (310, true), (330, false)] {
        playback.advance_to(Tick(time));
        assert_eq!(playback.entities()[visitor.index()].away, is_away);
    }

    let temporary = tempfile::tempdir().unwrap();
    let mut again = Exercise::start(&setup("mechanized-platoon"), RunFolder::new(temporary.path())).unwrap();
    for time in (1..=1200).map(Tick) {
        recording
            .inputs()
            .iter()
            .filter(|(due, _)| *due == time)
            .for_each(|(_, input)| again.submit(input.clone()));
        again.step().unwrap();
    }
    assert_eq!(again.conclude().unwrap(), Some(outcome));
}

#[test]
fn a_resumed_battle_has_its_guests_away_until_it_hears_of_them_again() {
    let joined = skirmish(960);
    let (id, visitor) = (joined.guest(0), joined.visitor(VISITOR, "1.1.0.1", vec2(2000.0, 800.0)));
    let Joined { exercise, folder, _temporary, .. } = joined;
    drop(exercise);

    let mut exercise = resume(&folder);
    assert!(exercise.battle().world().is_away(id));
    let mut link = Link::open(&Profile::default(), exercise.battle()).unwrap();
    link.port(|_| true).post(Message::Entity(visitor));
    exercise.connect(link);
    exercise.step().unwrap();
    let world = exercise.battle().world();
    assert!(!world.is_away(id) && world.guests().count() == 1 && world.entity(id).at.y > 799.0);
}

#[test]
fn a_closed_aggregate_is_told_of_as_one_and_its_entities_are_not() {
    let mut setup = setup("tank-company");
    setup.set_resolution(defilade_model::Resolution::Company);
    let mut joined = Joined::of(setup, |_| {});
    let Message::Aggregate(unit) = joined.wait_for(|one| matches!(one, Message::Aggregate(_))) else {
        panic!()
    };
    assert!(unit.marking == "A" && unit.is_aggregated(), "{unit:?}");
    assert!(joined.hang_up().into_iter().all(|message| !matches!(message, Message::Entity(_))));
}

#[test]
fn riders_are_hidden_and_units_radios_and_radars_are_told_of() {
    let mut joined = Joined::new("mechanized-platoon", |_| {});
    let Message::Aggregate(unit) = joined.wait_for(|one| matches!(one, Message::Aggregate(_))) else {
        panic!()
    };
    let afield = joined.exercise.battle().world().entities().filter(|one| one.carrier.is_none()).count();
    assert!(unit.marking == "A" && unit.entities.len() == afield && afield == 4, "{unit:?}");
    for message in joined.hang_up() {
        assert!(!matches!(&message, Message::Entity(one) if !unit.entities.contains(&one.id)), "{message:?}");
    }
    let is_radio =
        |one: &Message| matches!(one, Message::Transmitter(radio) if radio.is_on && radio.id == OWN);
    Joined::new("tank", |_| {}).wait_for(is_radio);
    Joined::new("search-radar-truck", |_| {})
        .wait_for(|one| matches!(one, Message::Emission(radar) if radar.is_on));
}

#[test]
fn outside_entities_have_a_cap_and_a_height_only_if_they_fly_or_are_not_clamped() {
    for (clamp, truck_m) in [(true, 0.0), (false, 30.0)] {
        let mut joined = Joined::new("truck", |profile| (profile.most_entities, profile.clamp) = (2, clamp));
        for (number, code) in (1..).zip(["1.1.0.7", "1.2.0.20", "1.1.0.7"]) {
            joined.port.post(Message::Entity(joined.visitor([9, 9, number], code, vec2(2000.0, 500.0))));
        }
        joined.step(1);
        let world = joined.exercise.battle().world();
        let heights: Vec<f32> = world.guests().map(|(id, _)| world.entity(id).height_m.round()).collect();
        assert_eq!(heights, [truck_m, 30.0]);
        assert!(joined.status().notices[0].contains("`most_entities`"));
    }
}

#[test]
fn a_side_that_is_elsewhere_is_not_led_by_a_commander_here() {
    let mut setup = setup("truck");
    setup.scenario.sides[1].commander = CommanderKind::Rush;
    let mut joined = Joined::of(setup, |_| {});
    joined.port.post(Message::Entity(joined.visitor(VISITOR, "1.1.0.1", vec2(2000.0, 500.0))));
    joined.step(120);
    assert_eq!(joined.exercise.battle().world().entity(joined.guest(0)).at.round(), vec2(2000.0, 500.0));
}

#[test]
fn a_tag_that_is_used_again_is_a_new_entity() {
    let mut joined = Joined::new("truck", |_| {});
    let tank = joined.visitor(VISITOR, "1.1.0.1", vec2(2900.0, 500.0));
    let truck = EntityState { force: 1, ..joined.visitor(VISITOR, "1.1.0.7", vec2(2000.0, 500.0)) };
    let mut wreck = truck.clone();
    (wreck.appearance.damage, wreck.appearance.is_gone) = (Damage::Destroyed, true);
    for state in [tank, truck.clone(), wreck, truck] {
        joined.port.post(Message::Entity(state));
        joined.step(2);
    }
    let (world, scenario) = (joined.exercise.battle().world(), joined.exercise.battle().scenario().unwrap());
    let guests: Vec<_> =
        world.guests().map(|(id, _)| (&*scenario.entities[id.index()].name, world.is_away(id))).collect();
    assert_eq!(
        guests,
        [("red GUEST (9:9:1)", true), ("blue GUEST (9:9:1) 2", true), ("blue GUEST (9:9:1) 3", false)]
    );

    let (tell, told) = mpsc::channel();
    joined.exercise.link().unwrap().0.port(move |message| tell.send(message.origin()).is_ok());
    joined.hang_up();
    assert!(told.try_iter().any(|tag| tag == VISITOR), "a client that comes late is told of it");
}

#[test]
fn a_radar_locates_an_outside_gun_just_after_a_save_as_it_does_without_one() {
    let mut joined = Joined::new("radar-truck", |_| {});
    joined.port.post(Message::Entity(joined.visitor(VISITOR, "1.1.0.4", vec2(2900.0, 500.0))));
    joined.step(30);
    joined.exercise.save().unwrap();
    let shot = Shot {
        velocity: joined.earth.axes(Vec2::ZERO).outward(Vec2::NEG_X, 1.0),
        ..joined.round("2.9.0.2", None, vec2(2900.0, 500.0))
    };
    for _ in 0..3 {
        joined.port.post(Message::Fire { shot, range_m: 2500.0 });
        joined.step(1);
    }
    joined.exercise.flush().unwrap();
    let picture = joined.exercise.battle().world().side_picture(SideId(0)).clone();
    let recorded = Recording::open(&joined.folder).unwrap().events().to_vec();
    let Joined { exercise, folder, _temporary, .. } = joined;
    drop(exercise);
    assert_eq!(*resume(&folder).battle().world().side_picture(SideId(0)), picture);
    assert_eq!(Recording::open(&folder).unwrap().events(), recorded);
}

#[test]
fn a_gun_off_the_map_joins_when_its_shells_fall_on_it_and_is_credited() {
    let mut joined = Joined::new("truck", |_| {});
    joined.port.post(Message::Entity(joined.visitor(VISITOR, "1.1.0.4", vec2(15_000.0, 500.0))));
    joined.step(1);
    assert_eq!(joined.exercise.battle().world().guests().count(), 0);
    for _ in 0..20 {
        let shot = joined.round("2.9.0.2", None, joined.exercise.battle().world().entity(EntityId(0)).at);
        joined.port.post(Message::Detonation { shot, result: Message::GROUND_IMPACT });
    }
    joined.step(1);
    let battle = joined.exercise.battle();
    assert!(battle.world().is_away(joined.guest(0)) && battle.loss_points(SideId(1)) > 0.0);
}

#[test]
fn what_the_umpire_removes_is_no_wreck_and_what_is_left_at_the_end_stays_standing() {
    for is_removed in [true, false] {
        let mut joined = Joined::new("truck", |_| {});
        joined.wait_for(|one| matches!(one, Message::Entity(_)));
        if is_removed {
            joined.exercise.admit(Control::Remove(UnitId(0)).into()).unwrap();
        }
        joined.step(1);
        let last = joined.hang_up().into_iter().rev().find_map(|one| match one {
            Message::Entity(state) => Some(state.appearance),
            _ => None,
        });
        assert_eq!(last.map(|looks| (looks.is_gone, looks.damage)), Some((is_removed, Damage::None)));
    }
}

#[test]
fn a_mine_and_a_smoke_grenade_do_what_ours_do() {
    let mut joined = Joined::new("truck", |_| {});
    joined.port.post(Message::Entity(joined.visitor(VISITOR, "1.1.0.7", vec2(2000.0, 500.0))));
    for (code, warhead, target) in [("2.2.0.3", Warhead::Mine, Some(OWN)), ("2.9.0.3", Warhead::Smoke, None)]
    {
        let shot = Shot { warhead, ..joined.round(code, target, vec2(1950.0, 500.0)) };
        joined.port.post(Message::Detonation { shot, result: Message::ENTITY_IMPACT });
    }
    let (events, battle) = (joined.exercise.step().unwrap().events, joined.exercise.battle());
    let usual_m = battle.setting().catalog.fieldcraft.smoke_radius_m;
    assert!(
        events.iter().any(|one| matches!(one.kind, EventKind::Smoke { radius_m, .. } if radius_m == usual_m))
    );
    assert_eq!(battle.world().entity(EntityId(0)).damage, Damage::Destroyed);
    assert!(joined.status().notices.is_empty());
}

#[test]
fn a_hard_collision_stops_a_vehicle_and_is_answered_once() {
    let mut joined = Joined::new("truck", |_| {});
    let velocity = joined.earth.axes(Vec2::ZERO).outward(vec2(20.0, 0.0), 0.0);
    for _ in 0..2 {
        joined.port.post(Message::Collision(Collision {
            issuer: VISITOR,
            other: OWN,
            event: [9, 9, 4],
            velocity,
        }));
    }
    joined.step(1);
    assert_eq!(joined.exercise.battle().world().entity(EntityId(0)).damage, Damage::Mobility);
    let answers = joined
        .hang_up()
        .into_iter()
        .filter(|one| matches!(one, Message::Collision(one) if one.issuer == OWN));
    assert_eq!(answers.count(), 1);
}

#[test]
fn start_and_stop_are_acknowledged_and_obeyed_if_the_profile_says_so() {
    for (obey, to, expected) in [(true, Management::ALL, Some(Request::Freeze)), (false, [1, 7, 0], None)] {
        let mut joined = Joined::new("truck", |profile| profile.obey = obey);
        let asked = Management {
            from: [2, 2, 0],
            to,
            number: 5,
            request: Request::Freeze,
            unix_s: 0.0,
            answer: None,
        };
        joined.port.post(Message::Management(Management { to: [1, 8, 0], request: Request::End, ..asked }));
        joined.port.post(Message::Management(asked));
        let (link, battle) = joined.exercise.link().unwrap();
        assert_eq!(link.attend(battle), expected);
        let answer = Management { from: [1, 7, 0], to: asked.from, answer: Some(obey), ..asked };
        assert_eq!(joined.wait_for(|one| matches!(one, Message::Management(_))), Message::Management(answer));
    }
}

#[test]
fn echoes_and_rubbish_are_left_out_and_a_silent_peers_entities_leave() {
    let address = UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let mut joined = Joined::new("truck", |profile| {
        (profile.send, profile.listen) = (vec![address.clone()], Some(address.clone()));
        profile.timeout_s = Some(2.0);
    });
    let visitor = Message::Entity(joined.visitor(VISITOR, "1.1.0.7", vec2(2000.0, 500.0)));
    let pdu = Profile::default().heading().encode(&visitor, 0.0).unwrap();
    let foreign =
        wire::Heading { exercise: 2, ..Profile::default().heading() }.encode(&visitor, 0.0).unwrap();
    let (oversized, socket) =
        ([&pdu[..], &[0; wire::MOST_BYTES]].concat(), UdpSocket::bind("127.0.0.1:0").unwrap());
    for datagram in [&pdu[..50], &oversized, &foreign] {
        socket.send_to(datagram, &address).unwrap();
    }
    joined.step_until(|joined| {
        socket.send_to(&pdu, &address).unwrap();
        joined.exercise.battle().world().guests().count() > 0
    });
    joined.step_until(|joined| joined.exercise.battle().world().is_away(joined.guest(0)));
    let status = joined.status();
    assert_eq!((status.malformed, status.foreign, status.notices.len()), (2, 1, 0));
    assert!(status.sent > 0 && matches!(&status.peers[..], [peer] if peer.is_silent && peer.entities == 1));
    let unit = joined.exercise.battle().world().entity(joined.guest(0)).unit;
    assert!(joined.exercise.admit(Control::Mend(unit).into()).is_err());
}
