//! Text tests.
