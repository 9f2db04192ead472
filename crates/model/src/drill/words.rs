//! Matching a phrase of a drill against patterns.
//!
//! A pattern is words, among which `DISTANCE`, `TIME`, `PERCENT`, `SPEED` and `NUMBER` each stand for a figure.
//! Case, commas and articles do not count.

/// The most that any figure may be, in meters, seconds or pieces.
const LARGEST_FIGURE: f32 = 1e6;

/// The words of `text`, with figures apart from their units.
pub(super) fn split(text: &str) -> Vec<String> {
    let lower = text.to_lowercase();
    let mut words = Vec::new();
    for word in lower.split_whitespace().map(|word| word.trim_end_matches([',', '.', ';'])) {
        let unit = word.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',');
        words.extend([&word[..word.len() - unit.len()], unit].map(str::to_owned));
    }
    words.retain(|word| !["", "the", "a", "an"].contains(&word.as_str()));
    words
}

/// If `words` are `pattern`, its figure in meters, seconds, km/h or as a share; 0 if it has none.
pub(super) fn fit(words: &[String], pattern: &str) -> Option<f32> {
    let (mut words, mut figure) = (words.iter().map(String::as_str), 0.0);
    for part in pattern.split(' ').filter(|part| !["the", "a"].contains(part)) {
        let word = words.next()?;
        if !part.starts_with(char::is_uppercase) {
            (word == part.trim_end_matches(',')).then_some(())?;
            continue;
        }
        let scale = match (part, if part == "NUMBER" { "" } else { words.next()? }) {
            ("NUMBER", _) | ("SPEED", "km/h" | "kmh" | "kph") => 1.0,
            ("DISTANCE", "m" | "meter" | "meters" | "metre" | "metres") => 1.0,
            ("DISTANCE", "km") => 1000.0,
            ("TIME", "s" | "sec" | "second" | "seconds") => 1.0,
            ("TIME", "min" | "minute" | "minutes") => 60.0,
            ("TIME", "h" | "hour" | "hours") => 3600.0,
            ("PERCENT", "%" | "percent") => 0.01,
            _ => return None,
        };
        figure = word.parse::<f32>().ok().map(|number| number * scale)?;
        (0.0..=LARGEST_FIGURE).contains(&figure).then_some(())?;
    }
    words.next().is_none().then_some(figure)
}

/// A pattern, and what is made of its figure.
pub(super) type Phrase<T> = (&'static str, fn(f32) -> T);

/// What the first of `phrases` that fits makes of `words`.
pub(super) fn read<T>(words: &[String], phrases: &[Phrase<T>]) -> Option<T> {
    phrases.iter().find_map(|(pattern, make)| fit(words, pattern).map(make))
}

/// Words that mean nothing in a drill.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Unknown {
    /// What they should have been: "step", "condition" or "place".
    pub(super) noun: &'static str,
    pub(super) words: String,
    pub(super) choices: Vec<String>,
}

impl Unknown {
    pub(super) fn among<T>(noun: &'static str, words: &[String], phrases: &[Phrase<T>]) -> Self {
        let choices = phrases.iter().map(|(pattern, _)| (*pattern).to_owned()).collect();
        Self { noun, words: words.join(" "), choices }
    }
}
