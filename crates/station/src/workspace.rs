//! The one folder that the station reads and writes.

use std::fs::{self, File, TryLockError};
use std::path::{Component, Path, PathBuf};

use defilade_base::files::{self, FileError};
use defilade_record::RunFolder;

use crate::fault::{Answer, Fault};
use crate::game::table::Table;

/// In a copied run: where it is from, and how far the original had got.
const SOURCE: &str = "copied-from.txt";

const LONGEST_NAME: usize = 100;
/// Windows takes a file of such a name, whatever its extension, for a device.
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];

/// A folder within the workspace.
#[derive(Clone, Copy, Debug)]
pub enum Shelf {
    Maps,
    Scenarios,
    Runs,
    Uploads,
    Downloads,
}

impl Shelf {
    const ALL: [Self; 5] = [Self::Maps, Self::Scenarios, Self::Runs, Self::Uploads, Self::Downloads];

    fn name(self) -> &'static str {
        match self {
            Self::Maps => "maps",
            Self::Scenarios => "scenarios",
            Self::Runs => "runs",
            Self::Downloads => "downloads",
            Self::Uploads => "uploads",
        }
    }
}

pub struct Workspace {
    /// Without links.
    root: PathBuf,
    _lock: File,
}

impl Workspace {
    pub fn open(folder: &Path) -> Answer<Self> {
        let cannot = |cause| FileError::new(folder, format!("cannot keep a workspace there: {cause}"));
        Shelf::ALL
            .iter()
            .try_for_each(|shelf| fs::create_dir_all(folder.join(shelf.name())))
            .map_err(cannot)?;
        let root = folder.canonicalize().map_err(cannot)?;
        let lock = File::create(root.join(".lock")).map_err(cannot)?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            let cause = "another station is using this workspace; stop it, or name another with --workspace";
            return Err(FileError::new(folder, cause).into());
        }
        Ok(Self { root, _lock: lock })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn shelf(&self, shelf: Shelf) -> PathBuf {
        self.root.join(shelf.name())
    }

    /// The file or folder of this name on a shelf. It need not exist.
    pub fn entry(&self, shelf: Shelf, name: &str) -> Answer<PathBuf> {
        check_name(name)?;
        self.inside(&self.shelf(shelf), name)
    }

    /// Where `relative` leads from `folder`, unless that is out of the workspace, by `..` or by a link.
    pub fn inside(&self, folder: &Path, relative: &str) -> Answer<PathBuf> {
        let outside = || Fault::forbidden(format!("`{relative}` lies outside the workspace; copy it in"));
        let mut path = folder.to_owned();
        for step in Path::new(&relative.replace('\\', "/")).components() {
            match step {
                Component::Normal(name) => path.push(name),
                Component::ParentDir => drop(path.pop()),
                Component::CurDir => {}
                Component::RootDir | Component::Prefix(_) => return Err(outside()),
            }
            if path.is_symlink() {
                path = path.canonicalize().map_err(|_| outside())?;
            }
            if !path.starts_with(&self.root) {
                return Err(outside());
            }
        }
        Ok(path)
    }

    /// The names on a shelf, in order.
    pub fn list(&self, shelf: Shelf) -> Vec<String> {
        let entries = fs::read_dir(self.shelf(shelf)).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let mut names: Vec<String> = names.filter(|name| self.entry(shelf, name).is_ok()).collect();
        names.sort();
        names
    }

    pub fn run(&self, battle: &str) -> Answer<RunFolder> {
        let folder = RunFolder::new(self.entry(Shelf::Runs, battle)?);
        if folder.recording().is_file() {
            Ok(folder)
        } else {
            Err(Fault::missing(format!("there is no battle `{battle}`")))
        }
    }

    /// Makes a folder for a battle, and gives its name.
    pub fn new_run(&self, title: &str) -> Answer<(String, RunFolder)> {
        let stem = slug(title);
        for name in (1..).map(|number| format!("{stem}-{number}")) {
            let path = self.entry(Shelf::Runs, &name)?;
            match fs::create_dir(&path) {
                Ok(()) => return Ok((name, RunFolder::new(path))),
                Err(cause) if cause.kind() == std::io::ErrorKind::AlreadyExists => {}
                Err(cause) => return Err(FileError::new(path, format!("cannot make it: {cause}")).into()),
            }
        }
        unreachable!("the numbers do not run out")
    }

    /// The name of a run's folder in the workspace, where it is copied to once if it lies elsewhere.
    pub fn adopt_run(&self, folder: &Path) -> Answer<String> {
        let real = folder.canonicalize().map_err(|cause| FileError::new(folder, cause))?;
        let name = real.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if real.parent() == Some(&self.shelf(Shelf::Runs)) {
            return Ok(name);
        }
        let from = RunFolder::new(real);
        let recording = from.recording().metadata()?;
        let source =
            format!("{}\n{:?}\n{}\n", from.path().display(), recording.modified().ok(), recording.len());
        let is_copy = |run: &String| {
            self.run(run)
                .is_ok_and(|run| fs::read_to_string(run.path().join(SOURCE)).is_ok_and(|text| text == source))
        };
        if let Some(earlier) = self.list(Shelf::Runs).into_iter().find(is_copy) {
            return Ok(earlier);
        }
        let (name, copy) = self.new_run(&name)?;
        for (from, to) in
            [(from.path().to_owned(), copy.path().to_owned()), (from.checkpoints(), copy.checkpoints())]
        {
            for entry in
                fs::read_dir(from).into_iter().flatten().flatten().filter(|entry| entry.path().is_file())
            {
                files::write(&to.join(entry.file_name()), &files::read(&entry.path())?)?;
            }
        }
        if let Some(mut table) = Table::read(&copy)? {
            table.draw_new_keys()?;
            table.write(&copy)?;
        }
        files::write(&copy.path().join(SOURCE), source.as_bytes())?;
        Ok(name)
    }

    /// A message without the workspace's own place on the disk.
    pub fn relative(&self, message: &str) -> String {
        message.replace(&format!("{}{}", self.root.display(), std::path::MAIN_SEPARATOR), "")
    }
}

/// Refuses what is not the name of one plain file on every system.
pub fn check_name(name: &str) -> Answer<()> {
    let stem = name.split('.').next().unwrap_or_default().to_lowercase();
    let is_port = stem.len() == 4
        && (stem.starts_with("com") || stem.starts_with("lpt"))
        && stem.ends_with(char::is_numeric);
    let fault = if name.trim().is_empty() || name.chars().count() > LONGEST_NAME {
        "must have 1 to 100 characters"
    } else if name.contains(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c)) {
        r#"cannot hold any of / \ : * ? " < > |"#
    } else if name.starts_with(['.', ' ']) || name.ends_with(['.', ' ']) {
        "cannot start or end with a dot or a space"
    } else if is_port || DEVICES.contains(&stem.as_str()) {
        "cannot be that of a device"
    } else {
        return Ok(());
    };
    Err(Fault::bad(format!("the name of a file {fault}")))
}

/// A title as part of a file's name.
pub fn slug(title: &str) -> String {
    let words: Vec<&str> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").to_lowercase().chars().take(40).collect();
    if slug.is_empty() { "battle".to_owned() } else { slug.trim_end_matches('-').to_owned() }
}

/// Writes a file that holds keys, so that only its owner can read it.
pub fn write_private(path: &Path, bytes: &[u8]) -> Answer<()> {
    let attempt = || {
        let mut aside =
            tempfile::Builder::new().prefix(".defilade-").tempfile_in(path.parent().unwrap_or(path))?;
        std::io::Write::write_all(&mut aside, bytes)?;
        aside.persist(path).map(drop).map_err(|failure| failure.error)
    };
    Ok(attempt().map_err(|cause| FileError::of_writing(path, cause))?)
}
