//! An empty folder in which to run commands.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use assert_cmd::assert::OutputAssertExt;
use serde_json::Value;
use tempfile::TempDir;

/// A job that ends in about a second.
pub const SMALL_JOB: &str = "scenarios = ['3s5z']\ngenerations = 4\npopulation = 12\nfights = 4
    validation_fights = 16\ntest_fights = 32";

pub struct Desk(TempDir);

impl Desk {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn read_json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The cells of a run's history, less the column of seconds.
    pub fn history_without_times(&self, run: &str) -> Vec<Vec<String>> {
        let row = |line: &str| {
            line.split(',').enumerate().filter(|&(column, _)| column != 2).map(|(_, cell)| cell.to_owned()).collect()
        };
        self.read(&format!("{run}/history.csv")).lines().map(row).collect()
    }

    /// Two runs have the same champion and the same history.
    #[track_caller]
    pub fn assert_runs_alike(&self, one: &str, other: &str) {
        assert_eq!(self.read(&format!("{one}/champion.toml")), self.read(&format!("{other}/champion.toml")));
        assert_eq!(self.history_without_times(one), self.history_without_times(other));
    }

    /// Arguments are split at spaces. Presets' names are matched without theirs.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_evochamber"));
        command.args(arguments.split_whitespace());
        command
    }

    /// It gets a system bus that does not exist, so that a test's runs never ask the real one to stay awake.
    pub fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command
            .current_dir(self.0.path())
            .env("DBUS_SYSTEM_BUS_ADDRESS", format!("unix:path={}", self.path("no-bus").display()));
        command
    }

    /// Standard output and standard error of a command that must succeed.
    pub fn run(&self, arguments: &str) -> [String; 2] {
        let output = self.command(arguments).assert().success().get_output().clone();
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"))[0]).unwrap()
    }

    /// The message of a command that must be refused as bad input.
    pub fn refusal(&self, arguments: &str) -> String {
        let output = self.command(arguments).assert().code(2).stdout("").get_output().clone();
        String::from_utf8(output.stderr).unwrap()
    }
}
