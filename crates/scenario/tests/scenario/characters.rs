//! Qualities, profiles, doctrines and standing procedures.

use defilade_model::{DrillId, Level, Realism, WeaponsControl};
use defilade_scenario::from_text;

use crate::support::{SIDES, assert_mentions, in_valley, valley};

#[test]
fn units_inherit_key_by_key() {
    let text = "friction = false
    sides = [{ name = 'blue', quality = 'green', doctrine = 'massed', profile = { motivation = 0.3 } }]
    units = [
      { side = 'blue', name = 'A', type = 'company', at = [900, 2000], weapons = 'tight', on_fire = 'evade' },
      { side = 'blue', name = '2/A', quality = 'veteran', weapons = 'hold', profile.weapon_skill = 'low' },
    ]";
    let setup = from_text(text, valley()).unwrap();
    let (units, conduct) = (&setup.scenario.units, &setup.scenario.conduct);
    assert_eq!(conduct.realism, Realism { profile: true, friction: false });
    assert_eq!(conduct.characters.len(), units.len());
    assert!(units.iter().any(|unit| unit.name.ends_with("/2/A")));
    for (unit, character) in units.iter().zip(&conduct.characters) {
        let is_veteran = unit.name.ends_with("2/A");
        let mut profile = setup.catalog.profiles[if is_veteran { "veteran" } else { "green" }];
        profile.motivation = Level::new(0.3);
        if is_veteran {
            profile.weapon_skill = Level::new(0.25);
        }
        let weapons = if is_veteran { WeaponsControl::Hold } else { WeaponsControl::Tight };
        assert_eq!((character.profile, character.procedures.weapons), (profile, Some(weapons)), "{unit:?}");
        assert_eq!(character.doctrine.as_deref(), Some("massed"));
        assert_eq!(character.procedures.on_fire, Some(DrillId::of("fire-evade")));
    }
}

#[test]
fn troops_are_regular_unless_the_file_says_otherwise() {
    let setup = in_valley("units = [{ side = 'blue', type = 'tank', at = [1200, 2000] }]");
    assert_eq!(setup.scenario.conduct.characters[0].profile, setup.catalog.profiles["regular"]);
    assert_eq!(setup.scenario.conduct.realism, Realism::default());
}

#[test]
fn a_mistake_in_a_character_is_named_with_its_line() {
    let cases = [
        ("quality = 'vetran'", "mean `veteran`"),
        ("doctrine = 'mased'", "mean `massed`"),
        ("profile = { means = 'high' }", "`means` is derived"),
        ("profile = { motivation = 'hihg' }", "mean `high`"),
        ("profile = { motivation = 3 }", "from 0 to 1"),
        ("profile = { motivaton = 1 }", "mean `motivation`"),
        ("profile = false", "top of the file"),
        ("profile = 'veteran'", "write a table"),
        ("friction = false", "top of the file"),
        ("formation = 'wege'", "mean `wedge`"),
        ("on_contact = 'defend'", "lacks kind = \"contact\""),
        ("on_fire = 'attack'", "`cover`"),
    ];
    for (line, cause) in cases {
        let text = format!("{SIDES}[[units]]\nside = 'blue'\ntype = 'tank'\nat = [1200, 2000]\n{line}");
        assert_mentions(&from_text(&text, valley()).unwrap_err(), &["scenario:6:", cause]);
    }
}
