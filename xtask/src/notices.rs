//! The licenses of the Rust libraries in the program, which must go wherever it goes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::shell::{command, entries, printed};

const STARTS: [&str; 4] = ["LICENSE", "LICENCE", "COPYING", "NOTICE"];

/// Every library with its terms, and then each text once, under those that it is for.
pub fn of_rust_libraries() -> Result<String, String> {
    let tree =
        printed(&mut command("cargo", "tree --locked -p defilade -e normal,no-proc-macro --prefix none"))?;
    let built_in: BTreeSet<String> =
        tree.lines().map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")).collect();
    let metadata = printed(&mut command("cargo", "metadata --locked --format-version 1"))?;
    let metadata: Value =
        serde_json::from_str(&metadata).map_err(|cause| format!("cargo metadata: {cause}"))?;
    let (mut notices, mut users) = (String::new(), BTreeMap::<String, Vec<String>>::new());
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if package["source"].is_null() || !built_in.contains(&name) {
            continue;
        }
        let authors: Vec<&str> =
            package["authors"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
        notices += &format!("{name}: {}, {} {}\n", field("license"), field("repository"), authors.join(", "));
        let files = license_files(&Path::new(field("manifest_path")).with_file_name(""), 4);
        for text in files.into_iter().filter_map(|path| std::fs::read_to_string(path).ok()) {
            users.entry(text.trim().to_owned()).or_default().push(name.clone());
        }
    }
    for (text, names) in users {
        notices += &format!("\n\n======== {}\n\n{text}\n", names.join(", "));
    }
    Ok(notices)
}

/// Those in folders below too, where C libraries and fonts have theirs.
fn license_files(folder: &Path, depth: u8) -> Vec<PathBuf> {
    let find = |path: PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        match depth.checked_sub(1).filter(|_| path.is_dir()) {
            Some(depth) => license_files(&path, depth),
            None => STARTS.iter().any(|start| name.starts_with(start)).then_some(path).into_iter().collect(),
        }
    };
    entries(folder).into_iter().flat_map(find).collect()
}
