//! What the writer may have meant.

/// More choices than this are not all listed.
const MOST_LISTED: usize = 16;
/// Names less alike than this, by Damerau-Levenshtein distance, are not offered.
const LEAST_LIKENESS: f64 = 0.55;
/// Comparing takes time by the square of the length, and no real name is this long.
const LONGEST_COMPARED: usize = 100;

/// The known name most like `name` as a question, or else the choices.
pub fn suggest(name: &str, known: impl IntoIterator<Item: AsRef<str>>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let typed: String = name.to_lowercase().chars().take(LONGEST_COMPARED).collect();
    let scored = known.iter().rev().map(|one| (likeness(&typed, &one.as_ref().to_lowercase()), one.as_ref()));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, nearest)) if likeness >= LEAST_LIKENESS => format!("did you mean `{nearest}`?"),
        Some(_) => format!("choose {}", listing(&known)),
        None => "there are none to choose from".to_owned(),
    }
}

fn likeness(typed: &str, known: &str) -> f64 {
    let by_edits = strsim::normalized_damerau_levenshtein(typed, known);
    let abridged = typed.len().min(known.len()) >= 3 && (known.contains(typed) || typed.contains(known));
    if abridged { LEAST_LIKENESS + by_edits * (1.0 - LEAST_LIKENESS) } else { by_edits }
}

/// Names in backquotes, as "a, b or c".
pub fn listing(names: &[impl AsRef<str>]) -> String {
    let mut quoted: Vec<_> =
        names.iter().take(MOST_LISTED).map(|name| format!("`{}`", name.as_ref())).collect();
    if names.len() > MOST_LISTED {
        quoted.push(format!("one of {} more", names.len() - MOST_LISTED));
    }
    match quoted.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => quoted.concat(),
    }
}
