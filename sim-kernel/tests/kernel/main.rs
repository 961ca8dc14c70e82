//! Tests of the simulator through its public interface, as one binary so that they link once.

mod abilities;
mod armies;
mod building;
mod combat;
mod economy;
mod extremes;
mod fairness;
mod fidelity;
mod files;
mod game;
mod gpu;
mod hits_to_kill;
mod import;
mod limits;
mod maps;
mod moods;
mod risks;
mod scouting;
mod sentences;
mod shader_variants;
mod skills;
mod sorts;
mod splash;
mod stage;
mod targeting;
mod threats;
