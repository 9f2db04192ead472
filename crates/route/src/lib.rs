//! Defilade's paths over the map.
