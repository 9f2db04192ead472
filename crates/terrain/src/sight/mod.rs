//! What can be seen from where.

/// What sight queries keep beside a terrain.
#[derive(Clone, Debug, Default)]
pub(crate) struct Index {}
