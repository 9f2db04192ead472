//! Aggregates as the seats and the review see them.

use serde_json::{Value, json};

use crate::support::{SCENARIO, Server, entry};

#[test]
fn a_closed_company_is_one_mark_without_bodies_for_its_player_the_umpire_and_the_review() {
    let server = Server::new();
    let company = r#"name = "Anvil", type = "tank-company", resolution = "company""#;
    let text = SCENARIO.replace(r#"name = "Anvil", type = "tank-platoon""#, company);
    // An enemy at entity level would open it on so small a map.
    let text = text.replace(r#"name = "red", commander"#, r#"name = "red", neutral = ["blue"], commander"#);
    std::fs::write(server.path("scenarios/drill.toml"), text).unwrap();
    let party = server.planning();
    let (anvil, part) = (party.unit("Anvil"), party.unit("1/Anvil"));
    party.ann.march(part, [900.0, 400.0]).refused(400, "part of the aggregate");
    party.ann.march(anvil, [1500.0, 400.0]).ok();
    party.umpire.step(900);

    let review = party.umpire.get("/api/review/moment?time=900").ok();
    for view in [party.ann.view(), party.umpire.view(), review] {
        let mark = entry(&view["units"], "id", anvil).unwrap();
        assert!(mark["aggregate"] == true && mark["vehicles"].as_u64() > Some(10), "{mark}");
        assert!(mark["at"] == json!([1500.0, 400.0]) && mark["value"] == mark["full"], "{mark}");
        assert_eq!(entry(&view["units"], "id", part), None::<&Value>);
        assert_eq!(entry(&view["bodies"], "unit", part), None::<&Value>);
    }
}
