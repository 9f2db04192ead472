//! Recordings of battles with aggregates.

use std::sync::Arc;

use defilade_base::{EntityId, Tick};
use defilade_exercise::Exercise;
use defilade_record::{Recording, RunFolder};
use defilade_terrain::sketch::Sketch;

#[test]
fn playback_shows_aggregates_and_entities_as_they_were() {
    let text = "time_limit = '70m'
        resolution = 'company'
        sides = [{ name = 'blue', commander = 'rush' }, { name = 'red', commander = 'hold' }]
        objectives = [{ kind = 'occupy', at = [11000, 1000] }]
        detail = [{ at = [11000, 1000], radius_m = 1000 }]
        units = [
          { side = 'blue', name = '1', type = 'tank-battalion', at = [1500, 1000] },
          { side = 'red', name = 'R', type = 'company', at = [4500, 1000], facing = 270 },
        ]";
    let setup =
        defilade_scenario::from_text(text, Arc::new(Sketch::new(12_000.0, 2000.0).cell(50.0).build()))
            .unwrap();
    let temporary = tempfile::tempdir().unwrap();
    let (folder, mut truth) = (RunFolder::new(temporary.path()), Vec::new());
    let watch = |battle: &defilade_engine::Battle| {
        let world = battle.world();
        truth.push(world.entities().map(|one| (one, world.is_stowed(one.id))).collect::<Vec<_>>());
    };
    Exercise::start(&setup, folder.clone()).unwrap().run(watch).unwrap();

    let recording = Recording::open(&folder).unwrap();
    let mut playback = recording.playback();
    for (time, entities) in (1..).map(Tick).zip(&truth).step_by(7) {
        playback.advance_to(time);
        for (index, (shown, (was, is_stowed))) in playback.entities().iter().zip(entities).enumerate() {
            assert!(shown.at.distance(was.at) < 0.2, "{time} {was:?} {shown:?}");
            assert_eq!((shown.damage, shown.carrier), (was.damage, was.carrier));
            assert_eq!(playback.aggregate_with(EntityId::at(index)).is_some(), *is_stowed);
        }
    }
    let last = &truth[truth.len() - 1];
    assert!(last.iter().any(|one| one.1) && last.iter().any(|one| !one.1 && one.0.damage.can_move()));
    assert!(defilade_record::statistics::losses(&recording).count() > 0);
}
