//! What is wrong with an input, and where.

use std::fmt::{self, Display};
use std::ops::Range;

use defilade_base::files::FileError;
use miette::{Diagnostic, LabeledSpan, NamedSource, SourceCode};

use crate::reading::Mistake;

/// Something wrong with a scenario, a catalog or their map. It displays as `file:line: cause`; as a
/// [`Diagnostic`] it also shows the text in question and a suggestion.
pub struct Error {
    message: String,
    help: Option<String>,
    excerpt: Option<Box<(NamedSource<String>, Range<usize>)>>,
}

impl Error {
    pub(crate) fn new(message: impl Display, help: Option<String>) -> Self {
        Self { message: message.to_string(), help, excerpt: None }
    }

    /// Pins the error to the bytes `span` of the file `name`.
    pub(crate) fn within(self, name: &str, text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line = text[..start].matches('\n').count() + 1;
        let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        let span = start..text.floor_char_boundary(span.end).clamp(start, line_end);
        Self {
            message: format!("{name}:{line}: {}", self.message),
            help: self.help,
            excerpt: Some(Box::new((NamedSource::new(name, text.to_owned()), span))),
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
        Self::new(mistake.message, Some(mistake.help).filter(|help| !help.is_empty()))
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
