//! Tables of places, read from CSV.
