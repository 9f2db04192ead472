//! The minds of Defilade's crews and small units.
