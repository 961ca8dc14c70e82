// The memory of a dispatch. Its twin is the `Fight` struct.

const SLOTS = OUR_SLOTS + THEIR_SLOTS;
const THREADS = FIGHTS * SLOTS;
// Words in a set of a fight's slots, and of one army's.
const FIGHT_WORDS = (SLOTS + 31) / 32;
const ARMY_WORDS = (max(OUR_SLOTS, THEIR_SLOTS) + 31) / 32;
// Words that hold a byte for each of one side's rules.
const VERDICT_WORDS = select(1u, (max(OUR_RULES, THEIR_RULES) + 3) / 4, SHARES_VERDICTS);

const HAS_EXTRAS = (SYSTEMS & SYSTEM_EXTRAS) != 0;
const HAS_BLASTS = (SYSTEMS & SYSTEM_BLASTS) != 0;
const HAS_ABILITIES = (SYSTEMS & SYSTEM_ABILITIES) != 0;
const HAS_STATUSES = (SYSTEMS & SYSTEM_STATUSES) != 0;
const HAS_CLOAK = (SYSTEMS & SYSTEM_CLOAK) != 0;
const HAS_BIRTHS = (SYSTEMS & SYSTEM_BIRTHS) != 0;
const HAS_MERGES = (SYSTEMS & SYSTEM_MERGES) != 0;
const HAS_WALLS = (SYSTEMS & SYSTEM_WALLS) != 0;
const HAS_KITING = (SYSTEMS & SYSTEM_KITING) != 0;
const HAS_FOG = (SYSTEMS & SYSTEM_FOG) != 0;
const HAS_MATCH = (SYSTEMS & SYSTEM_MATCH) != 0;

alias Slots = array<u32, FIGHT_WORDS>;

// A unit between two dispatches.
struct Saved {
    unit: Unit,
    missiles: array<u32, MISSILE_WORDS>,
}

@group(0) @binding(0) var<uniform> dispatch: Dispatch;
@group(0) @binding(1) var<storage> kinds: array<Kind>;
@group(0) @binding(2) var<storage> matchups: array<Matchup>;
@group(0) @binding(3) var<storage> players: array<Player>;
@group(0) @binding(4) var<storage> rules: array<Rule>;
@group(0) @binding(5) var<storage> prospects: array<Prospect>;
@group(0) @binding(6) var<storage> intervals: array<Interval>;
@group(0) @binding(7) var<storage> comparisons: array<Comparison>;
@group(0) @binding(8) var<storage> spawns: array<Spawn>;
@group(0) @binding(9) var<storage> actions: array<Action>;
@group(0) @binding(10) var<storage> effects: array<Effect>;
@group(0) @binding(11) var<storage> statuses: array<StatusRule>;
@group(0) @binding(12) var<storage> routes: array<u32>;
@group(0) @binding(13) var<storage> spots: array<Spot>;
@group(0) @binding(14) var<storage> omens: array<Omen>;
@group(0) @binding(15) var<storage> lines: array<Line>;
@group(0) @binding(16) var<storage> sites: array<Site>;
@group(0) @binding(17) var<storage> plans: array<Plan>;
@group(0) @binding(18) var<storage, read_write> saved: array<Saved>;
@group(0) @binding(19) var<storage, read_write> saved_extras: array<Extras>;
@group(0) @binding(20) var<storage, read_write> fogs: array<Fog>;
@group(0) @binding(21) var<storage, read_write> outcomes: array<Outcome>;
@group(0) @binding(22) var<storage, read_write> counters: array<atomic<u32>, COUNTERS>;

// What the threads of a workgroup publish to each other. An array with several words for each
// thread keeps each word's threads together, which avoids bank conflicts.
var<workgroup> bodies: array<vec2<u32>, THREADS>;
var<workgroup> gauges: array<array<u32, THREADS>, STORED_GAUGES>;
var<workgroup> expected: array<atomic<u32>, THREADS>;
var<workgroup> attackers: array<u32, THREADS>;
var<workgroup> verdicts: array<array<u32, THREADS>, VERDICT_WORDS>;
// The hit that each unit makes in this tick, and the enemies that strike each.
var<workgroup> strikes: array<u32, THREADS>;
var<workgroup> strikers: array<array<atomic<u32>, THREADS>, ARMY_WORDS>;
// The units that keep each side standing.
var<workgroup> pillars: array<array<atomic<u32>, 2>, FIGHTS>;
var<workgroup> fights_running: atomic<u32>;
// Each unit's flags and statuses, and the target that it holds.
var<workgroup> marks: array<u32, select(1u, THREADS, HAS_EXTRAS)>;
var<workgroup> claims: array<u32, select(1u, THREADS, HAS_ABILITIES)>;
// What each unit lands in this tick, and the units of each side that land something.
var<workgroup> blasts: array<Blast, select(1u, THREADS, HAS_BLASTS)>;
var<workgroup> blasters: array<array<array<atomic<u32>, ARMY_WORDS>, 2>, FIGHTS>;
// The tick that follows each fight's latest birth.
var<workgroup> born_before: array<atomic<u32>, FIGHTS>;

// Where this thread's unit is: its fight within the workgroup, its slot within that, and its side.
var<private> fight: u32;
var<private> slot: u32;
var<private> side: u32;
// Its fight within the dispatch, and its rows in the tables.
var<private> fight_index: u32;
var<private> player_index: u32;
var<private> first_spawn: u32;
var<private> player: Player;
var<private> enemy_player: Player;

var<private> tick: u32;
var<private> unit: Unit;
var<private> extras: Extras;
var<private> kind: Kind;
// Soonest first.
var<private> missiles: array<u32, MISSILE_WORDS>;
var<private> neighbours: Slots;
var<private> has_struck: bool;
var<private> has_blasted: bool;
// Whether this slot takes the next unit of its line.
var<private> is_next: bool;
var<private> is_pillar: bool;

// The thread that plays one of this fight's slots.
fn thread(of_slot: u32) -> u32 {
    return fight * SLOTS + of_slot;
}

fn first_slot(of_side: u32) -> u32 {
    return select(0u, OUR_SLOTS, of_side == 1);
}

fn end_slot(of_side: u32) -> u32 {
    return select(OUR_SLOTS, SLOTS, of_side == 1);
}

// The unit's number within its side.
fn number() -> u32 {
    return slot - first_slot(side);
}

// How far the unit walks in this tick.
fn own_step() -> u32 {
    return select(kind.step, extras.step, HAS_STATUSES);
}

fn side_of(of_slot: u32) -> u32 {
    return u32(of_slot >= OUR_SLOTS);
}

fn matchup_index(enemy: u32) -> u32 {
    return kind.first_matchup + column(enemy);
}

fn shot(enemy: u32, weapon: u32) -> Shot {
    return matchups[matchup_index(enemy)].shots[weapon];
}
