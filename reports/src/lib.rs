//! Evochamber's charts and exports.
