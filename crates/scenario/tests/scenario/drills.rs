//! Users' drills and doctrines.

use std::fs;
use std::path::Path;

use defilade_model::DrillId;
use defilade_scenario::{Error, Setup, bundled_catalog, load};

use crate::plans::{GROUND, plan};
use crate::support::{SIDES, assert_mentions, valley};

const RAID: &str =
    "needs = ['to']\nstarts = 'ordered'\nsteps = [\n'do attack',\n'mount',\n]\nends = 'done'\n";
const DUCK: &str = "kind = 'fire'\nstarts = 'under fire'\nsteps = ['run to cover']\nends = 'done'\n";

/// Loads a scenario in the valley with these first and last lines, beside these files.
fn load_in(desk: &Path, head: &str, tail: &str, files: &[(&str, &str)]) -> Result<Setup, Error> {
    valley().save(&desk.join("valley.terrain")).unwrap();
    fs::create_dir_all(desk.join("drills")).unwrap();
    for (name, text) in files {
        fs::write(desk.join(name), text).unwrap();
    }
    let text = format!("{head}\nterrain = 'valley.terrain'\n{SIDES}{GROUND}{tail}");
    fs::write(desk.join("s.toml"), text).unwrap();
    load(&desk.join("s.toml"))
}

#[track_caller]
fn assert_refused(head: &str, files: &[(&str, &str)], mentions: &[&str]) {
    let desk = tempfile::tempdir().unwrap();
    assert_mentions(&load_in(desk.path(), head, "", files).unwrap_err(), mentions);
}

#[test]
fn drills_are_added_and_replaced_whole_and_survive_a_run_folder() {
    let desk = tempfile::tempdir().unwrap();
    let catalog = "[doctrines.massed]\ndrills = {}\n\
        [doctrines.raiders]\nlike = 'dispersed'\non_fire = 'duck'\ndrills = { attack = 'raid' }\n\
        [profiles.elite]\nlike = 'veteran'\nmotivation = 0.93\n\
        [drills.hold]\nstarts = 'ordered'\nsteps = ['hold']\nends = 'relieved'\n";
    let files = [
        ("drills/raid.toml", RAID),
        ("drills/assault.toml", RAID),
        ("drills/._raid.toml", "\0"),
        ("drills/notes.txt", "notes"),
        ("duck.toml", DUCK),
        ("mine.toml", catalog),
    ];
    let head = "drills = ['duck.toml', 'drills']\ncatalog = 'mine.toml'\nprofile = false";
    let phases = [
        "task = 'raid', to = 'Village', on_fire = 'duck', toward = 33.3, speed_kmh = 17.3",
        "name = 'Out', when = ['at 20m', 'losses over 5%'], any_time = true, task = 'withdraw', to = 'Iron'",
    ];
    let order = "[[orders]]\nat = '5m'\nside = 'blue'\nunit = '1/A'\ntask = 'hold'\nformation = 'echelon'\n";
    let elite = "type = 'company', quality = 'elite', doctrine = 'raiders', profile.weapon_skill = 0.37,";
    let path = |name: &str| desk.path().join(name);
    load_in(desk.path(), head, &(plan("A", &phases) + order), &files).unwrap();
    let text = fs::read_to_string(path("s.toml")).unwrap();
    fs::write(path("s.toml"), text.replace("type = 'company',", elite)).unwrap();
    let setup = load(&path("s.toml")).unwrap();

    let drills = &setup.catalog.drills;
    assert_eq!(drills.len(), bundled_catalog().drills.len() + 2);
    assert_eq!(drills["assault"], drills["raid"]);
    assert_eq!((&drills["hold"].subunits, &drills["hold"].on_contact), (&None, &None));
    assert!(setup.catalog.doctrines["massed"].drills.is_empty());
    let mission = setup.scenario.conduct.plans[0].phases[0].mission;
    assert_eq!((mission.drill, mission.procedures.on_fire), (DrillId::of("raid"), Some(DrillId::of("duck"))));

    setup.write_resolved(&path("out/s.toml"), &path("out/t.terrain"), &path("out/c.toml")).unwrap();
    fs::remove_dir_all(path("drills")).unwrap();
    let again = load(&path("out/s.toml")).unwrap();
    assert_eq!(again.scenario, setup.scenario);
    assert_eq!(again.catalog, setup.catalog);
}

#[test]
fn a_faulty_drill_is_named_with_its_line_in_either_kind_of_file() {
    let cases = [
        ("'mount'", "'dismont'", 5, "mean `dismount`"),
        ("'mount'", "'move to the gaol'", 5, "mean `goal`"),
        ("'mount'", "'hold until clam'", 5, "mean `calm`"),
        ("'mount'", "'hold'", 5, "can never end"),
        ("'mount'", "'hold until moving'", 5, "can never end"),
        ("'mount'", "'hold for 2m'", 5, "2 min"),
        ("'do attack'", "'do raid'", 4, "leads back"),
        ("'do attack'", "'do atack'", 4, "mean `attack`"),
        ("'done'", "'don'", 7, "mean `done`"),
        ("starts", "start", 2, "mean `starts`"),
    ];
    for (right, wrong, line, cause) in cases {
        let drill = RAID.replace(right, wrong);
        let at = format!("raid.toml:{line}:");
        assert_refused("drills = 'drills'", &[("drills/raid.toml", &drill)], &[&at, cause]);
        let (catalog, at) = (format!("[drills.raid]\n{drill}"), format!("mine.toml:{}:", line + 1));
        assert_refused("catalog = 'mine.toml'", &[("mine.toml", &catalog)], &[&at, cause]);
    }
    let endless = RAID.replace("ends = 'done'", "");
    assert_refused(
        "drills = 'raid.toml'",
        &[("raid.toml", &endless)],
        &["raid.toml:3:", "`ends` is missing"],
    );
    let partial = [("mine.toml", "[drills.hold]\nsteps = ['mount']")];
    assert_refused("catalog = 'mine.toml'", &partial, &["mine.toml:1:", "`starts` is missing"]);
}

#[test]
fn an_override_that_breaks_something_bundled_is_blamed() {
    let mentions = ["contact-evade.toml:1:", "breaks the drill `reconnoiter`"];
    assert_refused("drills = 'drills'", &[("drills/contact-evade.toml", DUCK)], &mentions);
    let catalog = format!("\n[drills.mounted-assault]\n{DUCK}");
    let mentions = ["mine.toml:3:", "breaks the doctrine `massed`"];
    assert_refused("catalog = 'mine.toml'", &[("mine.toml", &catalog)], &mentions);
}

#[test]
fn drill_files_must_be_there_and_have_names_of_their_own() {
    assert_refused("drills = 'gone'", &[], &["s.toml:1:", "no such file"]);
    assert_refused("drills = 'drills'", &[], &["s.toml:1:", "no .toml files"]);
    let twins = [("raid.toml", RAID), ("drills/raid.toml", RAID)];
    assert_refused("drills = ['raid.toml', 'drills']", &twins, &["s.toml:1:", "both the drill `raid`"]);
    let files = [("drills/Road_March.toml", RAID)];
    assert_refused("drills = 'drills'", &files, &["Road_March.toml:", "exactly `road-march`"]);
    assert_refused("drills = 'drills'", &[("drills/resume.toml", RAID)], &["cannot be called `resume`"]);
}

#[test]
fn a_mistake_in_a_doctrine_or_a_profile_is_named_with_its_line() {
    let cases = [
        ("[doctrines.massed]\non_contact = 'hlat'", "mean `halt`"),
        ("[doctrines.massed]\non_fire = 'halt'", "incoming fire"),
        ("[doctrines.massed]\ndrills = { asault = 'attack' }", "mean `assault`"),
        ("[doctrines.massed]\ndrills = { assault = 'atack' }", "mean `attack`"),
        ("[doctrines.massed]\ndrills = { assault = 'surrender' }", "another kind"),
        ("[doctrines.mine]\nlike = 'mased'", "mean `massed`"),
        ("[profiles.green]\nmeans = 1", "`means` is derived"),
        ("\n[profiles.elite]\nmotivation = 1", "lacks `weapon_skill`"),
    ];
    for (catalog, cause) in cases {
        assert_refused("catalog = 'mine.toml'", &[("mine.toml", catalog)], &["mine.toml:2:", cause]);
    }
}
