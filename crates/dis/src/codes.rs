//! The numbers that name entities and their types.

use std::fmt;
use std::str::FromStr;

/// What an exercise knows an entity, an aggregate or an event by: site, application and number.
pub type Tag = [u16; 3];

/// A tag as it is written: `1:3:42`.
pub fn tag_text([site, application, number]: Tag) -> String {
    format!("{site}:{application}:{number}")
}

/// The type of an entity or a munition: kind, domain, country, category, subcategory, specific and extra.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeCode(pub [u16; 7]);

const COUNTRY: usize = 2;
const LIFE_FORM: u16 = 3;

impl TypeCode {
    /// Whether it is of a person or an animal.
    pub(crate) fn is_life_form(self) -> bool {
        self.0[0] == LIFE_FORM
    }

    /// Kind, domain and category: what it is, whoever made it.
    pub(crate) fn class(self) -> [u16; 3] {
        [self.0[0], self.0[1], self.0[3]]
    }
}

impl fmt::Display for TypeCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.map(|field| field.to_string()).join("."))
    }
}

/// Fields that are left out at the end are 0.
impl FromStr for TypeCode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.contains('*') {
            return Err(format!("`{text}` has a `*`, but only one type can be sent"));
        }
        Ok(Self(text.parse::<Pattern>()?.0.map(Option::unwrap_or_default)))
    }
}

/// A type some of whose fields may be anything: those that are `*`, or left out at the end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pattern([Option<u16>; 7]);

impl Pattern {
    /// If it matches, how many fields it has to say.
    pub(crate) fn fit(self, code: TypeCode) -> Option<usize> {
        let is_match = self.0.iter().zip(code.0).all(|(wanted, field)| wanted.is_none_or(|one| one == field));
        is_match.then(|| self.0.iter().flatten().count())
    }
}

impl FromStr for Pattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let wrong = || {
            format!(
                "`{text}` is no DIS type: up to seven numbers below 256 but for the country, as 1.1.225.1.1.3.0"
            )
        };
        let mut fields = [None; 7];
        for (index, word) in text.split(['.', ':']).map(str::trim).enumerate() {
            let field = fields.get_mut(index).ok_or_else(wrong)?;
            if word != "*" {
                let number = word.parse::<u16>().ok().filter(|&number| index == COUNTRY || number < 256);
                *field = Some(number.ok_or_else(wrong)?);
            }
        }
        Ok(Self(fields))
    }
}
