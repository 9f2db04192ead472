//! Defilade's recordings, and every statistic derived from them.
