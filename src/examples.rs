//! The commands that the help and the manual show are ones that the command line accepts.

use std::path::Path;

use clap::{CommandFactory, Parser};

use crate::Cli;

/// The words of each line of `text` that calls `defilade`, up to what is the shell's. Lines with its variables are
/// left out.
fn calls(text: &str) -> Vec<Vec<String>> {
    let joined = text.replace("\\\n", " ");
    let lines =
        joined.lines().map(str::trim).filter(|line| line.starts_with("defilade ") && !line.contains('$'));
    let call = |line: &str| {
        let words = shlex::split(line).unwrap_or_else(|| panic!("a quote is left open in: {line}"));
        words.into_iter().take_while(|word| !word.starts_with(['>', '|', '&'])).collect()
    };
    lines.map(call).collect()
}

fn refusals(calls: &[Vec<String>]) -> Vec<String> {
    let refusal = |words: &Vec<String>| {
        let error = Cli::try_parse_from(words).err().filter(clap::Error::use_stderr)?;
        Some(format!("{}\n{error}", words.join(" ")))
    };
    calls.iter().filter_map(refusal).collect()
}

#[test]
fn every_command_has_an_example_of_itself_that_is_accepted() {
    let mut commands = vec![(vec!["defilade".to_owned()], Cli::command())];
    while let Some((path, command)) = commands.pop() {
        let examples = calls(&command.get_after_help().map(ToString::to_string).unwrap_or_default());
        assert!(examples.iter().any(|words| words.starts_with(&path)), "{path:?} has no example");
        assert_eq!(refusals(&examples), [""; 0]);
        for below in command.get_subcommands() {
            commands.push(([&path[..], &[below.get_name().to_owned()]].concat(), below.clone()));
        }
    }
}

#[test]
fn every_command_in_the_manual_is_accepted() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = ["docs", "docs/guides"].map(|folder| std::fs::read_dir(root.join(folder)).unwrap());
    let pages = pages.into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut all = Vec::new();
    for page in pages.chain([root.join("README.md")]).filter(|page| page.is_file()) {
        let text = std::fs::read_to_string(page).unwrap().replace('\r', "");
        let blocks = text.split("```").skip(1).step_by(2);
        all.extend(blocks.filter(|block| block.starts_with("sh\n")).flat_map(calls));
    }
    assert!(all.len() > 50, "{}", all.len());
    assert_eq!(refusals(&all), [""; 0]);
}
