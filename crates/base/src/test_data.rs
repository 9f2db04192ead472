//! Where tests find public data that is not part of the project.

use std::io::Write;
use std::path::PathBuf;

/// The file `name` under `DEFILADE_TEST_DATA`. Without that variable, it says that the calling test is
/// skipped and gives `None`.
///
/// # Panics
///
/// If the variable is set and the file is missing: a test must not pass by skipping then.
pub fn find(name: &str) -> Option<PathBuf> {
    let Some(folder) = std::env::var_os("DEFILADE_TEST_DATA").filter(|folder| !folder.is_empty()) else {
        let thread = std::thread::current();
        let test = thread.name().unwrap_or("a test");
        // Written directly, because the test harness would swallow `eprintln!`.
        let _ = writeln!(std::io::stderr(), "skipped {test}: it needs {name} under DEFILADE_TEST_DATA");
        return None;
    };
    let path = PathBuf::from(folder).join(name);
    assert!(path.exists(), "DEFILADE_TEST_DATA is set, but {} is missing", path.display());
    Some(path)
}
