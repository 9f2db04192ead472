//! One running Defilade battle: the run loop, recording and saves.
