//! Tests of the simulator through its public interface, as one binary so that they link once.

mod combat;
mod fairness;
mod files;
mod gpu;
mod hits_to_kill;
mod sentences;
mod shader_variants;
mod sorts;
mod stage;
mod targeting;
