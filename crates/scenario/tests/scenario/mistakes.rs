//! Each mistake in a scenario is reported with its line, its text and what to do.

use defilade_scenario::from_text;
use miette::Diagnostic;

use crate::support::{SIDES, assert_mentions, valley};

const TANK: &str = "{ side = 'blue', type = 'tank', at = [500, 500] }";

/// Checks each case: the text that goes on line 3, what is underlined, and what is said.
#[track_caller]
pub fn assert_refused(frame: impl Fn(&str) -> String, cases: &[(&str, &str, &str)]) {
    let terrain = valley();
    for (line, culprit, said) in cases {
        let text = frame(line);
        let error = from_text(&text, terrain.clone()).expect_err(line);
        assert_mentions(&error, &["scenario:3:", said]);
        let label = error.labels().unwrap().next().unwrap();
        let underlined = &text[label.offset()..][..label.len()];
        assert!(underlined.starts_with(culprit), "{line}: `{underlined}` is underlined");
    }
}

#[test]
fn at_the_top() {
    assert_refused(
        |line| format!("{SIDES}units = [{TANK}]\n{line}\n"),
        &[
            ("tme_limit = 5", "tme_limit", "mean `time_limit`"),
            ("time_limit = 90", "90", "time_limit = \"90m\""),
            ("time_limit = '90'", "'90'", "no unit"),
            ("time_limit = '0m'", "'0m'", "cannot last"),
            ("seed = -1", "-1", "at least 0"),
            ("seed = 1.5", "1.5", "whole number"),
            ("format = 2", "2", "newer Defilade"),
            ("name = “Raid”", "“", "straight quotes"),
            ("catalog = 'gone.toml'", "'gone.toml'", "no such file"),
            ("[objectives]", "[objectives]", "[[objectives]]"),
            ("dropped_bridges = [{ at = [2000, 2000] }]", "[2000", "nearest is 985 m away"),
            ("dropped_bridges = [{ at = [3000, 2000], known_to = ['rde'] }]", "'rde'", "mean `red`"),
        ],
    );
}

#[test]
fn in_sides() {
    assert_refused(
        |keys| format!("units = [{TANK}]\nsides = [{{ name = 'blue', neutral = ['red'] }},\n{{ {keys} }}]"),
        &[
            ("name = 'blue'", "'blue'", "two sides"),
            ("name = ''", "''", "is empty"),
            ("name = 'red', commander = 'Rush'", "'Rush'", "mean `rush`"),
            ("name = 'red', friendly = ['blue']", "['blue']", "both friendly and neutral"),
            ("name = 'red', loss_points = nan", "nan", "ordinary number"),
        ],
    );
}

#[test]
fn in_units() {
    let first = "{ side = 'blue', name = 'A', type = 'company', at = [1500, 2000] }";
    assert_refused(
        |keys| format!("{SIDES}units = [{first},\n{{ {keys} }}]"),
        &[
            ("side = 'bleu', type = 'tank'", "'bleu'", "mean `blue`"),
            ("type = 'tank'", "{", "`side` is missing"),
            ("side = 'red', type = 'tank-platon'", "'tank-platon'", "mean `tank-platoon`"),
            ("side = 'red', name = '1', equipment = [{ type = 'tnak' }]", "'tnak'", "mean `tank`"),
            ("side = 'red', type = 'tank'", "{", "has no position"),
            ("side = 'red', type = 'tank', count = 0", "0", "from 1 to 1000"),
            ("side = 'red', type = 'tank', seed = 4", "seed", "top of the file"),
            ("side = 'red', type = 'division', count = 1000", "{", "500000 is the limit"),
            ("side = 'red', type = 'tank', at = [7000, 10]", "[7000", "[6000, 4000]"),
            ("side = 'red', type = 'tank', at = [50.0, 11.5]", "[50.0", "\"50,11.5\""),
            ("side = 'red', type = 'tank', at = '9.02,49.66'", "'9.02", "latitude comes first"),
            ("side = 'red', type = 'tank', at = 'Eastwik'", "'Eastwik'", "mean `Eastwick`"),
            ("side = 'red', type = 'tank', at = [700, 3200]", "[700", "nearest usable ground is 2"),
            ("side = 'red', type = 'tank', facing = 400", "400", "from 0 to 360"),
            ("side = 'red', type = 'tank', facing = 'nort'", "'nort'", "mean `north`"),
            ("side = 'blue', name = 'A', type = 'tank'", "'A'", "two units `A`"),
            ("side = 'blue', name = '1/a', at = [900, 900]", "'1/a'", "mean `1/A`"),
            ("side = 'blue', type = 'tank', parent = 'a'", "'a'", "mean `A`"),
            ("side = 'blue', type = 'battalion', parent = 'A'", "'A'", "lower echelon"),
            (
                "side = 'blue', name = 'B', type = 'company', parent = '1/B'",
                "'1/B'",
                "`B` is under `1/B` is under `B`",
            ),
        ],
    );
}

#[test]
fn in_objectives() {
    assert_refused(
        |keys| format!("{SIDES}units = [{TANK}]\nobjectives = [{{ {keys} }}]"),
        &[
            ("kind = 'ocupy'", "'ocupy'", "mean `occupy`"),
            ("kind = 'occupy'", "{", "`at` is missing"),
            ("kind = 'occupy', at = 'Eastwick', share = 0.5", "0.5", "means nothing"),
            ("kind = 'occupy', at = 'Eastwick', radius_m = -5", "-5", "out of range"),
            ("kind = 'clear', at = 'Eastwick'", "{", "`sides` is missing"),
            ("kind = 'pass', sides = ['red'], from = [900, 9], to = [900, 9]", "[900", "no length"),
            ("kind = 'find', sides = ['red'], at = 'Eastwick', target = 'tanks'", "'tanks'", "mean `tank`"),
        ],
    );
}

#[test]
fn no_cut_or_dropped_character_causes_a_panic() {
    let terrain = valley();
    let text = format!(
        "name = 'Höhe'\n{SIDES}units = [{TANK}]\n[[objectives]]\nkind = 'occupy'\nat = '49.66,9.02'\n"
    );
    let mut refused = 0;
    for (at, character) in text.char_indices() {
        for damaged in
            [text[..at].to_owned(), format!("{}{}", &text[..at], &text[at + character.len_utf8()..])]
        {
            refused += usize::from(from_text(&damaged, terrain.clone()).is_err());
        }
    }
    assert!(refused > text.len(), "{refused}");
}
