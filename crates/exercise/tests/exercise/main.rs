//! Runs with their folders: recording, playback, stopping and resuming.

mod aggregates;
mod networked;
mod played;

use std::num::NonZeroU32;
use std::path::Path;
use std::sync::Arc;

use defilade_base::{SideId, Tick, UnitId, vec2};
use defilade_exercise::Exercise;
use defilade_model::{Damage, Input, Order, Report, Task};
use defilade_record::{Recording, RunFolder, Summary, statistics, tables};
use defilade_scenario::Setup;
use defilade_terrain::sketch::Sketch;

fn skirmish() -> Setup {
    let text = "time_limit = '25m'
        sides = [{ name = 'blue' }, { name = '=red', commander = 'hold' }]
        objectives = [{ kind = 'occupy', at = [2600, 500], radius_m = 200 }]
        units = [
          { side = 'blue', name = 'Scout', type = 'scout-car', at = [100, 100] },
          { side = 'blue', name = 'A', type = 'mechanized-platoon', at = [300, 500] },
          { side = '=red', name = 'R, \"old\"', type = 'infantry-platoon', at = [2600, 500], facing = 270 },
        ]";
    let map = Sketch::new(3000.0, 1000.0).cell(20.0).river(&[(1500.0, 0.0), (1500.0, 1000.0)]);
    let map = map.road_with_bridge((0.0, 500.0), (3000.0, 500.0), 1500.0);
    defilade_scenario::from_text(text, Arc::new(map.build())).unwrap()
}

/// Runs for `seconds`, with one order from outside before the first save and one after it.
fn run_for(folder: &RunFolder, seconds: u32) -> Exercise {
    let mut exercise = Exercise::start(&skirmish(), folder.clone()).unwrap();
    for second in 0..seconds {
        if [20, 950].contains(&second) {
            exercise
                .submit(Input::Order(Order::new(UnitId(0), Task::Move { to: vec2(100.0, second as f32) })));
        }
        exercise.step().unwrap();
    }
    exercise
}

fn resume(folder: &RunFolder) -> Exercise {
    let setup = defilade_scenario::load(&folder.scenario()).unwrap();
    Exercise::resume(&setup, folder.clone(), &Recording::open(folder).unwrap()).unwrap()
}

fn tracks(recording: &Recording) -> String {
    let mut bytes = Vec::new();
    tables::write_tracks(recording, NonZeroU32::new(50).unwrap(), &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn playback_shows_what_the_world_was_and_what_each_side_believed() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = RunFolder::new(temporary.path());
    let mut truth = Vec::new();
    let outcome = run_for(&folder, 0).run(|battle| {
        let pictures = [0, 1].map(|side| battle.world().side_picture(SideId(side)).clone());
        truth.push((battle.world().entities().collect::<Vec<_>>(), pictures));
    });
    let recording = Recording::open(&folder).unwrap();
    assert_eq!(recording.outcome(), Some(&outcome.unwrap()));

    let mut playback = recording.playback();
    for (time, (entities, pictures)) in (1..).map(Tick).zip(&truth) {
        playback.advance_to(time);
        for (shown, was) in playback.entities().iter().zip(entities) {
            assert!(
                shown.at.distance(was.at) < 0.1 && shown.heading.dot(was.heading) > 0.999,
                "{time} {was:?}"
            );
            assert_eq!((shown.damage, shown.carrier), (was.damage, was.carrier));
        }
        if time.0 % 7 == 0 {
            assert_eq!(&[0, 1].map(|side| recording.picture_at(SideId(side), time)), pictures, "{time}");
        }
    }
    assert!(recording.picture_changes().iter().any(|change| matches!(change.report, Report::Lost(_))));

    let destroyed =
        playback.entities().iter().filter(|entity| entity.damage == Damage::Destroyed).count() as u32;
    let sides = Summary::of(&recording).unwrap().sides;
    let kills = [0, 1].map(|side| statistics::kill_matrix(&recording, SideId(side)));
    assert!(destroyed > 5 && destroyed == sides[0].1.lost + sides[1].1.lost);
    assert_eq!(
        destroyed,
        kills.iter().flat_map(|matrix| matrix.values()).flat_map(|row| row.values()).sum::<u32>()
    );
    assert!(tracks(&recording).contains(",'=red,\""));
}

#[test]
fn a_stopped_run_resumes_to_the_same_end_with_its_inputs() {
    let temporary = tempfile::tempdir().unwrap();
    let [whole, early, late] =
        ["whole", "early", "late"].map(|name| RunFolder::new(temporary.path().join(name)));
    let expected = run_for(&whole, 1000).run(|_| {}).unwrap();

    drop(run_for(&late, 1100));
    assert_eq!(Recording::open(&late).unwrap().end(), Tick(1080));
    assert_eq!(resume(&late).battle().now(), Tick(1080));

    drop(run_for(&early, 1100));
    std::fs::remove_dir_all(early.checkpoints()).unwrap();
    for folder in [early, late] {
        assert_eq!(resume(&folder).run(|_| {}).unwrap(), expected);
        let [resumed, unbroken] = [&folder, &whole].map(|folder| Recording::open(folder).unwrap());
        assert!(resumed.events() == unbroken.events() && tracks(&resumed) == tracks(&unbroken));
    }
}

#[test]
fn resuming_refuses_changed_files_a_foreign_save_and_a_folder_in_use() {
    let temporary = tempfile::tempdir().unwrap();
    let [folder, other] = ["ours", "other"].map(|name| RunFolder::new(temporary.path().join(name)));
    let refusal = || {
        let setup = defilade_scenario::load(&folder.scenario()).unwrap();
        Exercise::resume(&setup, folder.clone(), &Recording::open(&folder).unwrap())
            .err()
            .unwrap()
            .to_string()
    };
    let running = run_for(&folder, 960);
    assert!(refusal().contains("is being fought"));
    assert!(Exercise::start(&skirmish(), folder.clone()).is_err());
    drop(running);
    let recorded = std::fs::read(folder.recording()).unwrap();

    for path in [folder.scenario(), folder.catalog()] {
        let text = std::fs::read_to_string(&path).unwrap();
        std::fs::write(&path, text.replace("0:25:00", "0:30:00").replace("memory_s = ", "memory_s = 1"))
            .unwrap();
        assert!(refusal().starts_with(&format!("{}: it has changed", path.display())));
        std::fs::write(&path, text.replace('\n', "\r\n")).unwrap();
    }

    let mut setup = skirmish();
    setup.scenario.seed = 9;
    let mut exercise = Exercise::start(&setup, other.clone()).unwrap();
    (0..900).for_each(|_| drop(exercise.step().unwrap()));
    std::fs::copy(other.checkpoints().join("000900.save"), folder.checkpoints().join("000900.save")).unwrap();
    assert!(refusal().contains("000900.save: it was not saved"));
    assert_eq!(std::fs::read(folder.recording()).unwrap(), recorded);
}

#[test]
fn a_cut_recording_keeps_its_whole_minutes_and_a_damaged_one_is_not_misread() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = RunFolder::new(temporary.path());
    run_for(&folder, 0).run(|_| {}).unwrap();
    let (bytes, whole) = (std::fs::read(folder.recording()).unwrap(), Recording::open(&folder).unwrap());
    let open = |bytes: &[u8]| {
        std::fs::write(folder.recording(), bytes).unwrap();
        Recording::open(&folder)
    };
    let (mut last_end, mut refused) = (None, 0);
    for at in (0..bytes.len()).step_by(bytes.len() / 150) {
        let end = open(&bytes[..at]).ok().map(|cut| {
            assert_eq!(cut.events(), whole.events_between(Tick(0), cut.end()));
            cut.end()
        });
        assert!(end >= last_end, "cut at {at}");
        last_end = end;

        let mut damaged = bytes.clone();
        damaged[at] ^= 0x55;
        match open(&damaged) {
            Ok(read) => {
                assert!(read.events() == whole.events() && read.outcome() == whole.outcome(), "byte {at}")
            }
            Err(error) => refused += usize::from(error.path == folder.recording()),
        }
    }
    assert!(last_end == Some(whole.end()) && refused > 100, "{last_end:?} {refused}");
}

/// Each folder in `stored` is a run in one version of the formats, stopped after its first save. None is ever
/// written again: every later release must open them.
#[test]
fn runs_stored_in_every_format_still_open() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    for (format, inputs) in [(1, 2), (2, 2), (3, 2), (4, 2), (5, 9), (6, 971), (7, 0)] {
        open_and_resume(&stored.join(format!("format-{format}")), inputs);
    }
}

fn open_and_resume(stored: &Path, inputs: usize) {
    let temporary = tempfile::tempdir().unwrap();
    let folder = RunFolder::new(temporary.path());
    std::fs::create_dir(folder.checkpoints()).unwrap();
    for name in ["recording.mcap", "map.terrain", "scenario.toml", "catalog.toml", "checkpoints/000900.save"]
    {
        std::fs::copy(stored.join(name), folder.path().join(name)).unwrap();
    }
    let recording = Recording::open(&folder).unwrap();
    assert_eq!((recording.end(), recording.inputs().len()), (Tick(960), inputs));
    assert!(statistics::losses(&recording).count() > 0);

    let exercise = resume(&folder);
    let mut playback = recording.playback();
    playback.advance_to(Tick(960));
    let damage: Vec<Damage> = exercise.battle().world().entities().map(|entity| entity.damage).collect();
    assert!(damage.len() == playback.entities().len() && damage.contains(&Damage::Destroyed));
    assert!(exercise.run(|_| {}).unwrap().time > Tick(960));
}
