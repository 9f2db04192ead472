//! What other programs are written against. A change to a snapshot may add, but must not take away or alter.
//!
//! `UPDATE_EXPECT=1 cargo test --test cli interface` writes the snapshots anew.

use expect_test::expect_file;

use crate::support::Desk;

/// The help of a command, and of all below it.
fn help(desk: &Desk, command: &str) -> String {
    let own = desk.run(&format!("{command} --help")).replace("defilade.exe", "defilade");
    let listed =
        own.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let below = names.filter(|&name| !name.is_empty() && name != "help");
    let below: String = below.map(|name| help(desk, &format!("{command} {name}"))).collect();
    format!("$ defilade{command} --help\n{own}\n{below}")
}

#[test]
fn the_help_is_as_in_its_snapshot() {
    let mut desk = Desk::new();
    desk.set("COLUMNS", "100");
    expect_file!["../snapshots/help.txt"].assert_eq(&help(&desk, ""));
}

#[test]
fn the_openapi_document_is_as_in_its_snapshot() {
    expect_file!["../snapshots/openapi.json"].assert_eq(&Desk::new().run("api"));
}

#[test]
fn it_says_its_version_and_completes_in_each_shell() {
    let desk = Desk::new();
    assert_eq!(desk.run("--version").trim(), concat!("defilade ", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = desk.run(&format!("completions {shell}"));
        assert!(script.contains("intervisibility") && script.contains("stop-at"), "{shell}");
    }
    desk.refuse("completions csh", &["bash"]);
}
