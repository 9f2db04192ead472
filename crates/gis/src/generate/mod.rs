//! Invented country.
