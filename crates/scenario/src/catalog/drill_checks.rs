//! What is wrong with a catalog's drills and with the doctrines that name them, and whose fault it is.

use defilade_model::catalog::Tactics;
use defilade_model::drill::{DrillFault, DrillKind, Drills, procedure};
use defilade_model::{Catalog, DrillId};

use super::bundled_catalog;
use super::drill_files::DrillFiles;
use crate::Error;
use crate::reading::{Document, Key, Mistake, listing, suggest};
use crate::resolve::check_name;

/// The task of an order that sends a unit back to its plan.
pub const RESUME: &str = "resume";

/// A drill's name without the differences that do not count in an order.
pub fn plain_name(name: &str) -> String {
    name.to_lowercase().replace(['_', '-'], " ").split_whitespace().collect::<Vec<_>>().join("-")
}

/// The procedure for contact or for fire that is called `name` at `key`.
pub fn standing_procedure(
    catalog: &Catalog,
    kind: DrillKind,
    name: &str,
    key: &Key,
) -> Result<DrillId, Mistake> {
    procedure(&catalog.drills, kind, name).map_err(|choices| {
        let (noun, word) = match kind {
            DrillKind::Contact => ("procedure for contact", "contact"),
            _ => ("procedure for incoming fire", "fire"),
        };
        let mut mistake = key.unknown(noun, name, &choices);
        if catalog.drills.contains_key(name) {
            let choices = listing(&choices);
            mistake.help = format!("the drill `{name}` lacks kind = \"{word}\"; choose {choices}");
        }
        mistake
    })
}

/// Refuses the first fault. `document` and `files` are the user's parts of `catalog`.
pub fn check(catalog: &Catalog, document: &Document, files: &DrillFiles) -> Result<(), Error> {
    let sources = Sources { document, files };
    let Err(fault) = first_fault(catalog, &sources) else { return Ok(()) };
    let is_own = match &fault.owner {
        Owner::Drill(name) => sources.has_drill(name),
        Owner::Doctrine(name) => document.holds(&Key::top("doctrines").then(name).join(&fault.mistake.key)),
    };
    let blamed = if is_own { None } else { blame(&fault, catalog, &sources) };
    Err(sources.trace(blamed.unwrap_or(fault)))
}

/// The files that users write drills and doctrines in.
struct Sources<'a> {
    document: &'a Document,
    files: &'a DrillFiles,
}

impl Sources<'_> {
    fn has_drill(&self, name: &str) -> bool {
        self.files.contains_key(name) || self.document.holds(&Key::top("drills").then(name))
    }

    fn trace(&self, Fault { owner, mut mistake }: Fault) -> Error {
        let entry = match &owner {
            Owner::Drill(name) => match self.files.get(name) {
                Some(file) => return file.document.trace(mistake),
                None => Key::top("drills").then(name),
            },
            Owner::Doctrine(name) => Key::top("doctrines").then(name),
        };
        mistake.key = entry.join(&mistake.key);
        self.document.trace(mistake)
    }
}

#[derive(PartialEq)]
enum Owner {
    Drill(String),
    Doctrine(String),
}

/// A mistake whose key starts from a drill or a doctrine.
struct Fault {
    owner: Owner,
    mistake: Mistake,
}

fn first_fault(catalog: &Catalog, sources: &Sources) -> Result<(), Fault> {
    for name in catalog.drills.keys().filter(|name| sources.has_drill(name)) {
        check_drill_name(name, catalog)
            .map_err(|mistake| Fault { owner: Owner::Drill(name.clone()), mistake })?;
    }
    let drills = Drills::new(&catalog.drills).map_err(|fault| in_words(*fault))?;
    catalog.doctrines.iter().try_for_each(|(name, doctrine)| {
        let owned = |mistake| Fault { owner: Owner::Doctrine(name.clone()), mistake };
        check_doctrine(doctrine, catalog, &drills).map_err(owned)
    })
}

fn check_drill_name(name: &str, catalog: &Catalog) -> Result<(), Mistake> {
    let (key, plain) = (Key::default(), plain_name(name));
    check_name(name, &key)?;
    if plain == RESUME {
        return Err(key.mistake(format_args!("a drill cannot be called `{name}`"), "give it another name"));
    }
    match catalog.drills.keys().find(|other| *other != name && plain_name(other) == plain) {
        Some(other) => Err(key.mistake(
            format_args!("orders could not tell the drill `{name}` from `{other}`"),
            format_args!("call it exactly `{other}` to replace that one, or else give it another name"),
        )),
        None => Ok(()),
    }
}

fn in_words(fault: DrillFault) -> Fault {
    let key = fault.key.iter().fold(Key::default(), |key, step| key.then(step));
    let help = match &fault.unknown {
        Some((words, choices)) => {
            // The words come without their articles, which would make a short choice seem unlike them.
            let choices = choices.iter().map(|choice| choice.strip_prefix("the ").unwrap_or(choice));
            let more = if words.contains(|c: char| c.is_ascii_digit()) {
                "write a figure as 1200 m, 1.5 km, 90 s, 2 min, 30% or 20 km/h"
            } else {
                "docs/drills.md lists what a drill can say"
            };
            format!("{} ({more})", suggest(words, choices))
        }
        None => fault.help,
    };
    Fault { owner: Owner::Drill(fault.drill), mistake: key.mistake(fault.message, help) }
}

fn check_doctrine(doctrine: &Tactics, catalog: &Catalog, drills: &Drills) -> Result<(), Mistake> {
    standing_procedure(catalog, DrillKind::Contact, &doctrine.on_contact, &Key::top("on_contact"))?;
    standing_procedure(catalog, DrillKind::Fire, &doctrine.on_fire, &Key::top("on_fire"))?;
    for (usual, own) in &doctrine.drills {
        let key = Key::top("drills").then(usual);
        let kind = |name: &str| {
            let drill = drills.get(DrillId::of(name));
            drill.map(|drill| drill.kind).ok_or_else(|| key.unknown("drill", name, catalog.drills.keys()))
        };
        if kind(usual)? != kind(own)? {
            let message = format!("`{own}` cannot stand in for `{usual}`, which is of another kind");
            return Err(key.mistake(message, "give both drills the same `kind`"));
        }
    }
    Ok(())
}

/// For a fault in what the user did not write, the user's drill without which it would not be there.
fn blame(fault: &Fault, catalog: &Catalog, sources: &Sources) -> Option<Fault> {
    // The bundled catalog is checked here too, and must not wait for itself.
    let mut own = catalog.drills.keys().filter(|name| sources.has_drill(name)).peekable();
    own.peek()?;
    let bundled = bundled_catalog();
    let (name, original) =
        own.filter_map(|name| bundled.drills.get_key_value(name)).find(|&(name, original)| {
            let mut without = catalog.clone();
            without.drills.insert(name.clone(), original.clone());
            let is_same =
                |other: Fault| other.owner == fault.owner && other.mistake.message == fault.mistake.message;
            !first_fault(&without, sources).is_err_and(is_same)
        })?;
    let changed = &catalog.drills[name];
    let suspects = [
        ("kind", changed.kind != original.kind && changed.kind.is_some()),
        ("starts", changed.kind != original.kind || changed.starts != original.starts),
        ("ends", changed.ends != original.ends),
    ];
    let key = Key::top(suspects.iter().find(|(_, differs)| *differs).map_or("steps", |(key, _)| key));
    let victim = match &fault.owner {
        Owner::Drill(name) => format!("drill `{name}`"),
        Owner::Doctrine(name) => format!("doctrine `{name}`"),
    };
    let message = format!("this `{name}` breaks the {victim}, which relies on it: {}", fault.mistake.message);
    let help = format!("keep the `kind` and `ends` of the bundled `{name}`, or change the {victim} too");
    Some(Fault { owner: Owner::Drill(name.clone()), mistake: key.mistake(message, help) })
}
