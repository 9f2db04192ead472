//! Where units can go, and which way they should.

pub(crate) mod avenues;
pub(crate) mod chokepoints;
pub(crate) mod corridors;
pub(crate) mod minefields;
pub(crate) mod recon;
pub(crate) mod room;
pub(crate) mod routes;
pub(crate) mod traffic;
