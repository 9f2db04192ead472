//! Pictures and HTML from Defilade's maps and recordings.
