//! Times as people write them.

use defilade_base::Tick;

use crate::reading::{Key, Mistake};

/// Thirty days.
pub const LONGEST_TIME_LIMIT: Tick = Tick(30 * 24 * 3600);

/// A scenario's `time_limit`.
pub fn limit(text: &str) -> Result<Tick, Mistake> {
    let key = Key::top("time_limit");
    match text.parse() {
        Ok(_) if text.trim().parse::<f64>().is_ok() => {
            Err(key
                .mistake(format_args!("`{text}` has no unit"), format_args!("write \"{text}m\" for minutes")))
        }
        Ok(limit) if (Tick(1)..=LONGEST_TIME_LIMIT).contains(&limit) => Ok(limit),
        Ok(_) => {
            Err(key.mistake(format_args!("a battle cannot last {text}"), "choose from \"1s\" to \"720h\""))
        }
        Err(_) => {
            Err(key
                .mistake(format_args!("`{text}` is not a time"), "write \"90m\", \"1h30m\" or \"1:30:00\""))
        }
    }
}

/// A time since the start of the battle.
pub fn since_start(text: &str, key: &Key) -> Result<Tick, Mistake> {
    // Drills may spell their units out, so those who write them do it here too.
    let units = [("hour", "h"), ("minute", "m"), ("second", "s")];
    let short = units.iter().fold(text.to_lowercase(), |text, (word, letter)| {
        text.replace(&format!("{word}s"), letter).replace(word, letter)
    });
    match short.parse() {
        Ok(time) if time != Tick(0) && text.trim().parse::<f64>().is_ok() => {
            Err(key.mistake(format_args!("`{text}` has no unit"), format_args!("write {text}m for minutes")))
        }
        Ok(time) => Ok(time),
        Err(_) => Err(key.mistake(
            format_args!("`{text}` is not a time"),
            "write the time since the start as 20m, 1h30m or 0:20:00",
        )),
    }
}
