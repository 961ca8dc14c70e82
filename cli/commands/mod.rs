//! One file for each command: its arguments, the library calls that it makes, and how its result prints.

pub mod bench;
pub mod completions;
pub mod devices;
pub mod evaluate;
pub mod explain;
pub mod export;
pub mod fight;
pub mod import;
pub mod init;
pub mod island;
pub mod list;
pub mod replay;
pub mod report;
pub mod run;
pub mod status;
pub mod verify;
