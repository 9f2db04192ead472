//! The tick that joins Defilade's world and minds.
