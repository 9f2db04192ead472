//! Defilade's shared vocabulary: catalog, scenario, order, report, picture, intent, event.
