//! Evochamber's WGSL compute passes, and the code that joins and specialises them.
//!
//! One thread plays one unit, and a workgroup plays several fights. Each file in `wgsl/` has a Rust
//! twin of the same name in the simulator's `cpu` module.
//!
//! ```
//! let marines = shaders::Variant { slots: [10, 11], rules: [1, 1], ..Default::default() };
//! // Six fights of 21 units fill four warps, all but two threads.
//! assert_eq!(marines.fights_per_workgroup(), 6);
//! let source = marines.source("// The simulator's layouts and constants go here.");
//! assert!(source.contains("const FIGHTS = 6u;") && source.contains(shaders::ENTRY_POINT));
//! ```

/// The name of the shader's entry point.
pub const ENTRY_POINT: &str = "play";
/// The storage buffers that every variant binds.
pub const STORAGE_BUFFERS: u32 = 22;
/// Whether both twins keep their costlier checks. The simulator cannot tell, since it is never built with debug assertions.
pub const IS_CHECKED: bool = cfg!(debug_assertions);

/// The most threads that every adapter allows in a workgroup.
const MOST_THREADS: u32 = 256;
/// Workgroups are scheduled in whole warps of this many threads, or a multiple.
const WARP: u32 = 32;
/// Larger workgroups wait longer at barriers, and for their last fight to end.
const PREFERRED_THREADS: u32 = 128;

/// Under fog each fight keeps a census in workgroup memory.
const MOST_FOGGED_FIGHTS: u32 = 16;

/// With more rules a side, testing each unit under all of them costs more than testing it at each scan.
const MOST_SHARED_RULES: u32 = 8;

const PASSES: [&str; 31] = [
    include_str!("../wgsl/math.wgsl"),
    include_str!("../wgsl/state.wgsl"),
    include_str!("../wgsl/bodies.wgsl"),
    include_str!("../wgsl/watch.wgsl"),
    include_str!("../wgsl/review.wgsl"),
    include_str!("../wgsl/heat.wgsl"),
    include_str!("../wgsl/duty.wgsl"),
    include_str!("../wgsl/accounts.wgsl"),
    include_str!("../wgsl/build.wgsl"),
    include_str!("../wgsl/site.wgsl"),
    include_str!("../wgsl/army.wgsl"),
    include_str!("../wgsl/survey.wgsl"),
    include_str!("../wgsl/appraise.wgsl"),
    include_str!("../wgsl/scan.wgsl"),
    include_str!("../wgsl/quarry.wgsl"),
    include_str!("../wgsl/choose.wgsl"),
    include_str!("../wgsl/skills.wgsl"),
    include_str!("../wgsl/act.wgsl"),
    include_str!("../wgsl/errand.wgsl"),
    include_str!("../wgsl/cast.wgsl"),
    include_str!("../wgsl/attack.wgsl"),
    include_str!("../wgsl/neighbours.wgsl"),
    include_str!("../wgsl/walk.wgsl"),
    include_str!("../wgsl/detour.wgsl"),
    include_str!("../wgsl/route.wgsl"),
    include_str!("../wgsl/resolve.wgsl"),
    include_str!("../wgsl/blast.wgsl"),
    include_str!("../wgsl/status.wgsl"),
    include_str!("../wgsl/birth.wgsl"),
    include_str!("../wgsl/score.wgsl"),
    include_str!("../wgsl/fight.wgsl"),
];

/// What a shader is specialised by. Scenarios that agree on it share a pipeline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Variant {
    /// The most units on our side, and on theirs.
    pub slots: [u32; 2],
    /// The rules in our playbook, and in theirs.
    pub rules: [u32; 2],
    /// The most missiles that one unit has in flight.
    pub missiles: u32,
    /// Whether any unit regains health, shields or energy.
    pub regenerates: bool,
    /// The simulator's bits for the systems that are on.
    pub systems: u32,
    /// The most abilities that one unit has.
    pub abilities: u32,
    /// Whether any unit can merge.
    pub merges: bool,
    /// The cells of a heatmap; 0 without fog.
    pub heat_cells: u32,
    /// All zero outside a match.
    pub grounds: Grounds,
    /// The most loop iterations that a match adds to a review.
    pub match_iterations: u32,
}

/// The lengths of a match's tables. They are constants because lavapipe compiles a shader anew, and leaks
/// it, at each dispatch if a loop counts to a uniform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grounds {
    /// The unit types that we can have, and that they can.
    pub lines: [u32; 2],
    /// The markers of one side.
    pub markers: u32,
    /// The first of those, which are towns.
    pub towns: u32,
    /// The resource spots.
    pub spots: u32,
}

impl Variant {
    /// The slots of both sides.
    pub fn all_slots(&self) -> u32 {
        self.slots[0] + self.slots[1]
    }

    /// The fights in a workgroup: the number that leaves the smallest share of its warps idle.
    pub fn fights_per_workgroup(&self) -> u32 {
        let slots = self.all_slots();
        let most = if self.heat_cells > 0 { MOST_FOGGED_FIGHTS } else { MOST_THREADS };
        let cost = |fights: &u32| {
            let threads = fights * slots;
            let idle_percent = 100 - 100 * threads / threads.next_multiple_of(WARP);
            idle_percent + threads.abs_diff(PREFERRED_THREADS) / 16
        };
        (1..=most.min(MOST_THREADS / slots)).min_by_key(cost).unwrap_or(1)
    }

    /// Whether each unit is tested once against all of the enemy's rules, rather than by each unit that scans it.
    pub fn shares_verdicts(&self) -> bool {
        self.rules[0].max(self.rules[1]) <= MOST_SHARED_RULES
    }

    /// The length of a unit's list of missiles. WGSL has no empty arrays.
    pub fn missile_words(&self) -> u32 {
        self.missiles.max(1)
    }

    /// The most loop iterations that a thread can run in one tick, for drivers that cap them.
    /// `validators` and `turns` are the simulator's limits.
    pub fn iterations_per_tick(&self, validators: u32, turns: u32) -> u32 {
        let army = self.slots[0].max(self.slots[1]) + 1;
        let fight = self.all_slots() + 16;
        let tests = validators + 2;
        let survey = army + self.missiles;
        let appraise = MOST_SHARED_RULES * tests;
        let scan = 2 * army * (tests + 1) + tests + 2 * army;
        let walk = fight * (turns + 5);
        let resolve = army + 8 + self.missiles;
        // Spells weigh each candidate and ask each ally about it; each blast has rings and a status.
        let choose = self.abilities * (army * (2 * tests + army) + fight) + u32::from(self.merges) * army * army / 2;
        let extras = if self.systems == 0 { 0 } else { choose + 16 * army + 14 * fight + 64 };
        // Each side's scouts search its heatmap together, and a review has fixed loops over cells, towns and clauses.
        let fog = if self.heat_cells == 0 { 0 } else { 2 * self.heat_cells + 7 * army + 256 };
        survey + appraise + scan + walk + resolve + extras + fog
    }

    /// The whole shader. `shared` declares the layouts and constants that it shares with Rust.
    pub fn source(&self, shared: &str) -> String {
        let numbers = [
            ("OUR_SLOTS", self.slots[0]),
            ("THEIR_SLOTS", self.slots[1]),
            ("OUR_RULES", self.rules[0]),
            ("THEIR_RULES", self.rules[1]),
            ("FIGHTS", self.fights_per_workgroup()),
            ("MISSILE_WORDS", self.missile_words()),
            ("HEAT_CELLS", self.heat_cells.max(1)),
            ("OUR_LINES", self.grounds.lines[0]),
            ("THEIR_LINES", self.grounds.lines[1]),
            ("MARKERS", self.grounds.markers.max(1)),
            ("TOWNS", self.grounds.towns),
            ("SPOTS", self.grounds.spots),
            ("SYSTEMS", self.systems),
        ];
        let switches = [
            ("HAS_MISSILES", self.missiles > 0),
            ("HAS_REGENERATION", self.regenerates),
            ("SHARES_VERDICTS", self.shares_verdicts()),
        ];
        let numbers = numbers.map(|(name, value)| format!("const {name} = {value}u;\n")).concat();
        let switches = switches.map(|(name, is_on)| format!("const {name} = {is_on};\n")).concat();
        [numbers, switches, shared.to_owned(), PASSES.join("\n")].join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_size_of_fight_fits_a_workgroup() {
        for theirs in 1..=255 {
            let variant = Variant { slots: [1, theirs], rules: [1, 1], ..Variant::default() };
            let threads = variant.fights_per_workgroup() * (1 + theirs);
            assert!((64..=MOST_THREADS).contains(&threads), "{theirs}: {threads}");
        }
    }
}
