//! What is wrong with an input, and where.

use std::fmt::{self, Display};
use std::ops::Range;

use defilade_base::files::FileError;
use miette::{Diagnostic, LabeledSpan, NamedSource, SourceCode};

use crate::reading::Mistake;

/// Longer lines would fill the terminal, and are not shown.
const LONGEST_SHOWN_BYTES: usize = 2000;

/// Something wrong with a scenario, a catalog or their map. It displays as `file:line: cause`; as a
/// [`Diagnostic`] it also shows the text in question and a suggestion.
pub struct Error {
    message: String,
    cause_from: usize,
    path: Box<[String]>,
    help: Option<String>,
    excerpt: Option<Box<(NamedSource<String>, Range<usize>)>>,
}

impl Error {
    pub(crate) fn new(message: impl Display, help: Option<String>) -> Self {
        Self { message: message.to_string(), cause_from: 0, path: Box::default(), help, excerpt: None }
    }

    /// What is wrong, without the file and the line.
    pub fn cause(&self) -> &str {
        &self.message[self.cause_from..]
    }

    /// What to do about it, if that is known.
    pub fn advice(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The keys and the places in lists that lead to the value in question, if it is one value.
    pub fn path(&self) -> &[String] {
        &self.path
    }

    /// Pins the error to the bytes `span` of the file `name`.
    pub(crate) fn within(self, name: &str, text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line = text[..start].matches('\n').count() + 1;
        let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        let span = start..text.floor_char_boundary(span.end).clamp(start, line_end);
        let mut shown = text.lines().skip(line.saturating_sub(2)).take(3);
        let is_shown = shown.all(|line| line.len() <= LONGEST_SHOWN_BYTES);
        let place = format!("{name}:{line}: ");
        Self {
            cause_from: place.len(),
            message: place + &self.message,
            path: self.path,
            help: self.help,
            excerpt: is_shown.then(|| Box::new((NamedSource::new(name, text.to_owned()), span))),
        }
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self::new(error, None)
    }
}

impl From<Mistake> for Error {
    /// For a mistake that lies in no file.
    fn from(mistake: Mistake) -> Self {
        let error = Self::new(mistake.message, Some(mistake.help).filter(|help| !help.is_empty()));
        Self { path: mistake.key.steps().into(), ..error }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, " ({help})"))
    }
}

impl std::error::Error for Error {}

impl Diagnostic for Error {
    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.help.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpt.as_ref()?.0)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let span = self.excerpt.as_ref()?.1.clone();
        Some(Box::new(std::iter::once(LabeledSpan::underline(span))))
    }
}
