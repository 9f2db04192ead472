//! What a schema cannot check in sensors, weapons and equipment's gear: names, and keys that depend on each other.

use std::collections::BTreeMap;

use defilade_model::Catalog;
use defilade_model::catalog::{Band, Equipment, Flight, Payload, Sensor, Targets, Tool, Watch, Weapon};

use crate::reading::{Document, Key, Mistake};

/// The schema allows for aircraft, which are far faster.
const FASTEST_ON_GROUND_KMH: f32 = 125.0;

/// Finds the first mistake in `catalog`, whose equipment's `sensor` and `weapons` are known to exist.
pub fn check(catalog: &Catalog, document: &Document) -> Result<(), Mistake> {
    let signals = &catalog.signals;
    for (key, radio) in [("soldier_radio", &signals.soldier_radio), ("vehicle_radio", &signals.vehicle_radio)]
    {
        check_known(radio, "radio", &catalog.radios, &Key::top("signals").then(key))?;
    }
    for (name, sensor) in &catalog.sensors {
        check_sensor(name, sensor)?;
    }
    for (name, weapon) in &catalog.weapons {
        check_weapon(name, weapon)?;
    }
    for (name, equipment) in &catalog.equipment {
        let key = Key::top("equipment").then(name);
        check_names(name, equipment, catalog, &key)?;
        check_sight(name, equipment, catalog, document, &key)?;
        check_flight(name, equipment, &key)?;
        check_gear(name, equipment, &key)?;
    }
    Ok(())
}

fn check_known<T>(name: &str, noun: &str, known: &BTreeMap<String, T>, key: &Key) -> Result<(), Mistake> {
    if known.contains_key(name) { Ok(()) } else { Err(key.unknown(noun, name, known.keys())) }
}

fn check_sensor(name: &str, sensor: &Sensor) -> Result<(), Mistake> {
    if sensor.band == Band::Radar || sensor.watches == Watch::Ground {
        return Ok(());
    }
    let message = format!("`watches` does nothing, since `{name}` is not a radar");
    let help = "write band = \"radar\", or watches = \"ground\"";
    Err(Key::top("sensors").then(name).then("watches").mistake(message, help))
}

fn check_weapon(name: &str, weapon: &Weapon) -> Result<(), Mistake> {
    let key = Key::top("weapons").then(name);
    if weapon.homing && !weapon.guided {
        let message = format!("`homing` does nothing, since `{name}` is not guided");
        return Err(key.then("homing").mistake(message, "write guided = true, or homing = false"));
    }
    let Some(shell) = weapon.indirect else { return Ok(()) };
    if weapon.targets != Targets::Ground {
        let message = format!("`{name}` fires at places, and so cannot be aimed at aircraft");
        return Err(key.then("targets").mistake(message, "write targets = \"ground\""));
    }
    if weapon.one_way {
        let message = format!("`one_way` does nothing, since `{name}` fires at places");
        return Err(key.then("one_way").mistake(message, "leave it out"));
    }
    if weapon.guided {
        let message = format!("`guided` does nothing, since `{name}` fires at places");
        return Err(key.then("guided").mistake(message, "write indirect.payload = \"guided\" instead"));
    }
    let (key, payload) = (key.then("indirect"), shell.payload.name());
    let lingers = matches!(shell.payload, Payload::Smoke | Payload::Illumination);
    if lingers && shell.lasts_s.is_none() {
        let message = format!("`{name}` carries {payload}, and so needs `lasts_s`");
        return Err(key.mistake(message, "add how long it lasts, as indirect.lasts_s = 120"));
    }
    let idle = if shell.lasts_s.is_some() && !lingers {
        "lasts_s"
    } else if shell.crater_m.is_some() && shell.payload != Payload::Explosive {
        "crater_m"
    } else {
        return Ok(());
    };
    let message = format!("`{idle}` does nothing, since the payload of `{name}` is \"{payload}\"");
    Err(key.then(idle).mistake(message, "leave it out, or start `like` a weapon with that payload"))
}

fn check_names(name: &str, equipment: &Equipment, catalog: &Catalog, key: &Key) -> Result<(), Mistake> {
    for (index, sensor) in equipment.other_sensors.iter().enumerate() {
        let key = key.then("other_sensors").then(index);
        check_known(sensor, "sensor", &catalog.sensors, &key)?;
        if equipment.other_sensors[..index].contains(sensor) {
            return Err(key.mistake(format_args!("`{name}` lists `{sensor}` twice"), "list it once"));
        }
    }
    for (own, radio) in [("radio", &equipment.radio), ("jammer", &equipment.jammer)] {
        radio.iter().try_for_each(|radio| check_known(radio, "radio", &catalog.radios, &key.then(own)))?;
    }
    let (Some(model), key) = (&equipment.imitates, key.then("imitates")) else { return Ok(()) };
    if model == name {
        return Err(key.mistake(format_args!("`{name}` imitates itself"), "name other equipment"));
    }
    check_known(model, "equipment", &catalog.equipment, &key)
}

fn check_sight(
    name: &str,
    equipment: &Equipment,
    catalog: &Catalog,
    document: &Document,
    key: &Key,
) -> Result<(), Mistake> {
    let sensor = &equipment.sensor;
    if catalog.sensors[sensor].band.is_imaging() {
        return Ok(());
    }
    let own = key.then("sensor");
    let key = if document.holds(&own) { own } else { Key::top("sensors").then(sensor).then("band") };
    let message = format!("`{sensor}` makes no image, and so cannot be the `sensor` of `{name}`");
    let help = "its band must be optical, night_vision or thermal; list any other under `other_sensors`";
    Err(key.mistake(message, help))
}

fn check_flight(name: &str, equipment: &Equipment, key: &Key) -> Result<(), Mistake> {
    match (equipment.flies(), equipment.flight) {
        (false, None) if equipment.top_speed_kmh <= FASTEST_ON_GROUND_KMH => Ok(()),
        (false, None) => {
            let help = format!("write a number from 0 to {FASTEST_ON_GROUND_KMH}");
            Err(key.then("top_speed_kmh").mistake(format_args!("`{name}` is too fast for the ground"), help))
        }
        (true, Some(flight)) => check_envelope(name, flight, equipment.top_speed_kmh, &key.then("flight")),
        (true, None) => {
            let message = format!("`{name}` moves by air, and so needs `flight`");
            Err(key.then("mobility").mistake(message, "add that table, or start `like` an aircraft"))
        }
        (false, Some(_)) => {
            let message = format!("`{name}` has `flight`, but its mobility is not \"air\"");
            let help = "write mobility = \"air\", or start `like` something that does not fly";
            Err(key.then("flight").mistake(message, help))
        }
    }
}

fn check_envelope(name: &str, flight: Flight, top_speed_kmh: f32, key: &Key) -> Result<(), Mistake> {
    let help = "lower the one or raise the other";
    if flight.min_speed_kmh >= top_speed_kmh {
        let message = format!("`{name}` could never fly: `min_speed_kmh` is not below `top_speed_kmh`");
        return Err(key.then("min_speed_kmh").mistake(message, help));
    }
    if flight.low_height_m > flight.cruise_height_m {
        let message = format!("the `low_height_m` of `{name}` is above its `cruise_height_m`");
        return Err(key.then("low_height_m").mistake(message, help));
    }
    Ok(())
}

fn check_gear(name: &str, equipment: &Equipment, key: &Key) -> Result<(), Mistake> {
    let (own, fault, help) = if equipment.mines > 0 && !equipment.has(Tool::Mines) {
        ("mines", "carries mines that it cannot lay", "add \"mines\" to its `tools`, or write mines = 0")
    } else if equipment.mines == 0 && equipment.has(Tool::Mines) {
        ("tools", "can lay mines, but carries none", "say how many, as mines = 200")
    } else if equipment.litters == 0 && equipment.has(Tool::Treatment) {
        ("tools", "can treat the wounded, but has no litters for them", "say how many, as litters = 20")
    } else if equipment.has(Tool::Recovery) && !equipment.has(Tool::Repair) {
        ("tools", "can tow, but is no mechanic and so is never called", "add \"repair\" to its `tools`")
    } else if equipment.fuel.is_some() && equipment.is_soldier() {
        ("fuel", "goes on foot, and so burns no fuel", "leave `fuel` out, or start `like` a soldier")
    } else if equipment.unmanned && !equipment.crew.is_empty() {
        ("unmanned", "is unmanned, but has a crew", "write crew = []")
    } else if equipment.civilian && !equipment.weapons.is_empty() {
        ("civilian", "is civilian, but armed", "write weapons = [], or disguise a fighter with `imitates`")
    } else if equipment.exhaust_smoke && equipment.flies() {
        ("exhaust_smoke", "flies, and so lays no smoke from its exhaust", "write exhaust_smoke = false")
    } else {
        return Ok(());
    };
    Err(key.then(own).mistake(format_args!("`{name}` {fault}"), help))
}
