//! Sight, held against shapes with known answers and against slow twins.

mod country;
mod ditches;
mod rays;
mod shapes;
mod twins;
mod viewsheds;

/// Held by a test while it turns vector instructions off and on.
static VECTOR_SWITCH: std::sync::Mutex<()> = std::sync::Mutex::new(());
