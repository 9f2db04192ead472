//! What the fuzzer calls. Each target reads an input as the product does, and puts what it has read to use.
//!
//! `seeds/` holds inputs to start from, and `findings/` those that once brought a target down.

mod edits;
mod foreign;
mod stored;

/// Reads an input, or gives the product's reason for refusing it.
pub type Target = fn(&[u8]) -> Result<(), String>;

/// Every target, by the name of its folders.
pub const TARGETS: [(&str, Target); 7] = [
    ("terrain", stored::terrain),
    ("recording", stored::recording),
    ("save", stored::save),
    ("elevation", foreign::elevation),
    ("scenario", foreign::scenario),
    ("dis", foreign::dis),
    ("msdl", foreign::msdl),
];

#[cfg(test)]
mod tests {
    use std::panic::catch_unwind;
    use std::path::{Path, PathBuf};

    use super::TARGETS;

    fn inputs(folder: &str, target: &str) -> Vec<(PathBuf, Vec<u8>)> {
        let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join(target).read_dir();
        let paths = entries.into_iter().flatten().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), std::fs::read(path).unwrap())).collect()
    }

    #[test]
    fn every_target_has_seeds_that_it_accepts() {
        for (name, target) in TARGETS {
            let seeds = inputs("seeds", name);
            assert!(!seeds.is_empty(), "{name}");
            for (path, input) in seeds {
                assert_eq!(target(&input), Ok(()), "{}", path.display());
            }
        }
    }

    #[test]
    fn no_finding_brings_its_target_down_again() {
        let mut fallen = Vec::new();
        for (name, target) in TARGETS {
            let falls = |(_, input): &(PathBuf, Vec<u8>)| catch_unwind(|| target(input)).is_err();
            fallen.extend(inputs("findings", name).into_iter().filter(falls).map(|(path, _)| path));
        }
        assert_eq!(fallen, Vec::<PathBuf>::new());
    }
}
