//! The mind of a side in Defilade.
