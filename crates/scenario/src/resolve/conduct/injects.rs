//! Injects: what they do, and the plain words that set them off.

use defilade_base::{SideId, Tick, UnitId};
use defilade_model::{Control, Goal, Inject, Objective, Occasion, Reinforcement};

use super::{Names, characters, is_same_name, triggers};
use crate::deploy;
use crate::file::{InjectEntry, ObjectiveEntry, OutageEntry, Position, ScenarioFile, UnitEntry};
use crate::reading::{Key, Mistake};
use crate::resolve::{Forces, check_name, forces, objectives, resolutions, sides, times};

const FORMS: &str = "write \"at 20m\", \"first shot\", \"SIDE loses 30%\", \"SIDE reaches PLACE\" or \"SIDE takes \
                     OBJECTIVE\"; a unit's name may follow the side's";
/// How near counts as having reached a line, and a point.
const LINE_M: f32 = 60.0;
const POINT_M: f32 = 150.0;

/// The injects, as they are written.
pub(super) fn resolve(file: &ScenarioFile, forces: &Forces, names: &Names) -> Result<Vec<Inject>, Mistake> {
    let mut injects: Vec<Inject> = Vec::new();
    for (index, entry) in file.injects.iter().enumerate() {
        let key = Key::top("injects").then(index);
        check_name(&entry.name, &key.then("name"))?;
        if injects.iter().any(|other| is_same_name(&other.name, &entry.name)) {
            let message = format!("there are two injects `{}`", entry.name);
            return Err(key.then("name").mistake(message, "give each a `name` of its own"));
        }
        let mut inject = Inject::default();
        inject.name.clone_from(&entry.name);
        for (words, key) in entry.when.iter().flat_map(|texts| texts.keyed(&key.then("when"))) {
            inject.when.push((occasion(words, names, &key)?, words.trim().to_owned()));
        }
        inject.acts = acts(entry, file, forces, names, &injects).map_err(|mistake| mistake.under(&key))?;
        injects.push(inject);
    }
    Ok(injects)
}

fn acts(
    entry: &InjectEntry,
    file: &ScenarioFile,
    forces: &Forces,
    names: &Names,
    others: &[Inject],
) -> Result<Vec<Control>, Mistake> {
    let mut acts = Vec::new();
    if !entry.units.is_empty() {
        acts.push(Control::Reinforce(reinforcement(&entry.units, file, names, others)?));
    }
    acts.extend(
        new_objectives(&entry.objectives, file, forces, names, others)?.into_iter().map(Control::Objective),
    );
    for (index, one) in entry.outages.iter().enumerate() {
        acts.push(outage(one, names, &Key::top("outages").then(index))?);
    }
    if let Some(name) = &entry.weather {
        let kinds = &names.catalog.elements.weather;
        let weather =
            kinds.get(name).ok_or_else(|| Key::top("weather").unknown("weather", name, kinds.keys()))?;
        acts.push(Control::Weather(*weather));
    }
    match (entry.message.as_deref().map(str::trim).filter(|text| !text.is_empty()), &entry.to) {
        (Some(text), to) => {
            let sides = names.sides.ids(to.as_deref(), &Key::top("to"))?;
            acts.push(Control::Message { sides, text: text.to_owned() });
        }
        (None, Some(_)) => return Err(Key::top("to").mistake("there is no `message` for them", "add one")),
        (None, None) => {}
    }
    if acts.is_empty() {
        let help = "give it a `message`, `units`, `objectives`, `outages` or `weather`";
        return Err(Key::top("name").mistake(format_args!("the inject `{}` does nothing", entry.name), help));
    }
    Ok(acts)
}

fn outage(entry: &OutageEntry, names: &Names, key: &Key) -> Result<Control, Mistake> {
    let unit = names.addressee(&entry.side, &entry.unit, key)?;
    Ok(Control::Outage { unit, seconds: times::since_start(&entry.duration, &key.then("for"))?.0 })
}

/// Musters and deploys units that join later. Their names must be free in the battle and among `injects`.
pub(super) fn reinforcement(
    entries: &[UnitEntry],
    file: &ScenarioFile,
    names: &Names,
    injects: &[Inject],
) -> Result<Reinforcement, Mistake> {
    for (index, entry) in entries.iter().enumerate() {
        let key = Key::top("units").then(index);
        let side = names.sides.id(&entry.side, &key.then("side"))?;
        if entry.parent.as_deref().is_some_and(|parent| names.units.contains_key(&(side, parent))) {
            let help = "leave it out; reinforcements come directly under their side's commander";
            return Err(key.then("parent").mistake("a unit cannot join another in mid-battle", help));
        }
        if entry.uuid.is_some() {
            return Err(key
                .then("uuid")
                .mistake("reinforcements get theirs from their names", "leave it out"));
        }
        let stocks = [("fuel", entry.stocks.fuel), ("ammunition", entry.stocks.ammunition)];
        if let Some((name, _)) = stocks.iter().find(|(_, share)| share.is_some()) {
            return Err(key.then(name).mistake("reinforcements arrive with full stocks", "leave it out"));
        }
    }
    let forces = forces::muster(entries, names.sides, names.terrain, names.catalog)?;
    let waiting = injects.iter().flat_map(|inject| &inject.acts).flat_map(|act| match act {
        Control::Reinforce(arrivals) => &arrivals.units[..],
        _ => &[],
    });
    let known: Vec<_> = names.scenario.units.iter().chain(waiting).collect();
    let is_taken =
        |node: &&forces::Node| known.iter().any(|unit| unit.side == node.side && unit.name == node.name);
    if let Some(twin) = forces.nodes.iter().find(is_taken) {
        let message = format!("`{}` has a unit `{}` already", names.side_name(twin.side), twin.name);
        return Err(twin.key().then("name").mistake(message, "give this one another `name`"));
    }
    let mut arrivals = Reinforcement::default();
    (arrivals.units, arrivals.entities) =
        deploy::deploy(&forces, &names.scenario.objectives, names.terrain, names.catalog)?;
    let own_file = ScenarioFile { units: entries.to_vec(), ..file.clone() };
    arrivals.characters = characters::resolve(&own_file, &forces, names.catalog)?;
    arrivals.resolutions = resolutions::by_unit(&own_file, &forces);
    Ok(arrivals)
}

/// Objectives that come later. Their names must be free in the battle and among `injects`.
pub(super) fn new_objectives(
    entries: &[ObjectiveEntry],
    file: &ScenarioFile,
    forces: &Forces,
    names: &Names,
    injects: &[Inject],
) -> Result<Vec<Objective>, Mistake> {
    let (scenario, civilians) = (names.scenario, sides::civilians(&file.sides, forces, names.catalog));
    let new =
        objectives::resolve(entries, names.sides, &scenario.relations, &civilians, forces, names.terrain)?;
    let waiting = injects.iter().flat_map(|inject| &inject.acts).filter_map(|act| match act {
        Control::Objective(objective) => Some(objective),
        _ => None,
    });
    let known: Vec<&Objective> = scenario.objectives.iter().chain(waiting).collect();
    match new.iter().position(|one| known.iter().any(|other| is_same_name(&other.name, &one.name))) {
        Some(index) => Err(Key::top("objectives").then(index).then("name").mistake(
            format_args!("there is an objective `{}` already", new[index].name),
            "give this one another `name`",
        )),
        None => Ok(new),
    }
}

fn occasion(text: &str, names: &Names, key: &Key) -> Result<Occasion, Mistake> {
    let words: Vec<&str> = text.split_whitespace().collect();
    if is_same_name(text, "first shot") {
        return Ok(Occasion::FirstShot);
    }
    // Names may hold any word, so every verb in the text is tried.
    let mut first_mistake = None;
    for (place, verb) in words.iter().enumerate().skip(1) {
        let (subject, object) = (words[..place].join(" "), words[place + 1..].join(" "));
        match sentence(&subject, &verb.to_lowercase(), &object, names, key) {
            Some(Ok(occasion)) => return Ok(occasion),
            Some(Err(mistake)) => first_mistake = first_mistake.or(Some(mistake)),
            None => {}
        }
    }
    match (first_mistake, &words[..]) {
        (Some(mistake), _) => Err(mistake),
        (_, [at, rest @ ..]) if at.eq_ignore_ascii_case("at") => {
            times::since_start(&rest.join(" "), key).map(Occasion::Time)
        }
        _ if text.parse::<Tick>().is_ok() => times::since_start(text, key).map(Occasion::Time),
        _ => Err(key.mistake(format_args!("`{text}` cannot set off an inject"), FORMS)),
    }
}

/// None if `verb` is no verb of an occasion.
fn sentence(
    subject: &str,
    verb: &str,
    object: &str,
    names: &Names,
    key: &Key,
) -> Option<Result<Occasion, Mistake>> {
    let who = || subject_of(subject, names, key);
    Some(match verb {
        "loses" => who().and_then(|(_, units)| {
            let percent = triggers::percentage(object.strip_prefix("over ").unwrap_or(object), key)?;
            Ok(Occasion::Losses { units, percent })
        }),
        "reaches" | "crosses" | "enters" => {
            who().and_then(|(side, units)| reaching(side, units, object, names, key))
        }
        "takes" | "holds" => names.sides.id(subject, key).and_then(|side| {
            let own =
                || names.scenario.objectives.iter().enumerate().filter(|(_, one)| one.sides.contains(&side));
            let found = own().find(|(_, one)| is_same_name(&one.name, object));
            let unknown =
                || key.unknown(&format!("{subject} objective"), object, own().map(|(_, one)| &one.name));
            Ok(Occasion::Holds { side, objective: found.ok_or_else(unknown)?.0 })
        }),
        _ => return None,
    })
}

/// A side with its top units, or with the one unit whose name follows the side's.
fn subject_of(text: &str, names: &Names, key: &Key) -> Result<(SideId, Vec<UnitId>), Mistake> {
    let sides = (0..).map(SideId::at).zip(names.sides.all());
    let named = sides.filter_map(|(side, name)| Some((side, text.strip_prefix(name.as_str())?)));
    match named
        .filter(|(_, rest)| rest.is_empty() || rest.starts_with(' '))
        .min_by_key(|(_, rest)| rest.len())
    {
        Some((side, "")) => Ok((side, names.scenario.top_units(side).collect())),
        Some((side, unit)) => Ok((side, vec![names.unit(side, unit.trim(), key)?])),
        None => Err(key.mistake(format_args!("`{text}` does not start with the name of a side"), FORMS)),
    }
}

/// The umpire knows every side's measures and objectives, and takes the side's own first.
fn reaching(
    side: SideId,
    units: Vec<UnitId>,
    place: &str,
    names: &Names,
    key: &Key,
) -> Result<Occasion, Mistake> {
    let measures = names.measures.iter().filter(|one| is_same_name(&one.name, place));
    let objective = names.scenario.objectives.iter().find(|one| is_same_name(&one.name, place));
    let (points, is_area, reach_m) =
        match (measures.min_by_key(|one| one.side != side), objective.map(|one| one.goal)) {
            (Some(measure), _) if measure.points.len() > 1 => {
                (measure.points.clone(), measure.kind.is_area(), LINE_M)
            }
            (Some(measure), _) => (measure.points.clone(), false, POINT_M),
            (None, Some(Goal::Pass { from, to, .. })) => (vec![from, to], false, LINE_M),
            (None, Some(goal)) => (vec![goal.center()], false, goal.radius_m()),
            (None, None) => {
                (vec![names.goal(side, &Position::Text(place.to_owned()), key)?.at], false, POINT_M)
            }
        };
    Ok(Occasion::Reaches { units, points, is_area, reach_m })
}
