//! Evochamber's genetic algorithm.
