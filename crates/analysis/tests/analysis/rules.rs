//! Users' changes to the rules.

use defilade_analysis::Rules;

#[test]
fn a_change_keeps_the_rest_and_a_list_of_names_is_replaced() {
    let rules = Rules::with("[echelons]\nsection = 60\nsquadron = 400.5").unwrap();
    assert_eq!(rules.echelons(), [("section", 60.0), ("squadron", 400.5)]);
    assert_eq!(
        [50.0, 400.0, 9000.0].map(|width_m| rules.echelon_for(width_m)),
        [None, Some("section"), Some("squadron")]
    );
    assert_eq!(rules.weapons(), Rules::bundled().weapons());
    assert!(Rules::with(Rules::BUNDLED_TOML).is_ok());
}

#[test]
fn a_mistake_is_told_with_its_line() {
    let cases = [
        ("\n[going]\nno_go_belo = 1", "line 3: there is no `no_go_belo`; did you mean `no_go_below`?"),
        ("[sight]\neye_m = -1", "line 2: `eye_m` must be a number from 0"),
        ("[sight]\neye_m = nan", "line 2: `eye_m` must be a number from 0"),
        ("going.slope_classes = ['steep']", "line 1: `slope_classes` must be a list"),
        ("going = 3", "line 1: `going` must be a table"),
        ("[corridors]\nmost_avenues = 2.5", "most_avenues"),
        ("[going]\nno_go_below = 30", "line 2: `no_go_below` must be a number from 0 to 1"),
        ("[sight]\n\nnearest_m = 3000", "line 3: `nearest_m` must be less than `farthest_m`"),
        ("[weapons]", "line 1: `weapons` must be left out"),
        ("[going", "line 1"),
    ];
    for (text, said) in cases {
        let message = Rules::with(text).unwrap_err();
        assert!(message.contains(said), "{message}");
    }
}
