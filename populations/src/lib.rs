//! Evochamber's jobs, genetic operators and run folders.
