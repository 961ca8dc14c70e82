//! The bounds on users' input. Within them the simulation's 32-bit arithmetic cannot overflow.

use std::ops::RangeInclusive;

/// Bytes in one input file.
pub const FILE_BYTES: u64 = 16 << 20;
/// Words, signs and gaps in one input file. Its parsed form takes up to about 200 bytes for each.
pub const FILE_TOKENS: usize = 2_000_000;
/// Units on one side.
pub const UNITS_A_SIDE: usize = 128;
/// Kinds of unit on one side: one for each type, spawner and draw of upgrades.
pub const TROOPS_A_SIDE: usize = 256;
/// The ways in which one side's upgrades can be drawn.
pub const UPGRADE_DRAWS: usize = 256;
/// Waves of one group that are alive together.
pub const WAVES_ALIVE: u32 = 16;
/// The value that a random army is bought for.
pub const BUDGET: u32 = 10_000_000;
/// Entries in one side's table of routes. Only a large map of noise or mazes comes near it.
pub const ROUTES: usize = 70_000_000;
/// Abilities on one unit.
pub const ABILITIES: usize = 4;
/// Rings in an area, or bounces of a hit.
pub const RINGS: usize = 3;
/// Different statuses in one scenario.
pub const STATUSES: usize = 24;
/// Validators in one profile; their results share a byte.
pub const VALIDATORS: usize = 8;
/// Unit types in one roster; likewise abilities, and upgrades.
pub const UNIT_TYPES: usize = 256;
/// Weapons on one unit.
pub const WEAPONS: usize = 2;
/// Hits in one attack.
pub const HITS: usize = 8;
/// Missiles that one unit has in flight.
pub const MISSILES: usize = 16;
/// Towns on a map; sets of them share a word.
pub const TOWNS: usize = 31;
/// The least cells between two towns, which keeps them in different cells of the heatmap.
pub const TOWN_GAP: f64 = 12.0;
/// The units that a threat table may ask for before a threat is High.
pub const HIGH_COUNT: u32 = 16;
/// Types on one side of a match, and moods in a build table; sets of them share a word.
pub const LINES: usize = 32;
/// See [`LINES`].
pub const MOODS: usize = 32;
/// Thresholds in a mood, or in a special condition.
pub const THRESHOLDS: usize = 3;
/// Conditions on moods in an entry of a build table.
pub const MOOD_CONDITIONS: usize = 4;
/// Naval markers on a map; likewise, Defense markers.
pub const MARKERS: usize = 16;
/// Spots of one resource on a map.
pub const SPOTS: usize = 64;
/// Attributes in one roster.
pub const ATTRIBUTES: usize = 64;
/// Races in one roster's threat tables.
pub const RACES: usize = 64;
/// Rosters that one extends, directly or through others.
pub const ANCESTORS: usize = 16;
/// Plans of one side.
pub const PLANS: usize = 128;
/// Scenarios in one job; likewise, in its test.
pub const SCENARIOS: usize = 64;
/// Spawners in one playbook: all that a league's scenarios can name.
pub const SPAWNERS: usize = SCENARIOS * 2 * UNITS_A_SIDE;
/// Characters in a name.
pub const NAME_LENGTH: usize = 100;
/// Characters in a unit's note, which each copy of the unit carries.
pub const NOTE_LENGTH: usize = 10_000;

/// The range of a number that may have decimals.
pub type Bounds = RangeInclusive<f64>;

/// Cells along a map's side.
pub const MAP_SIDE: RangeInclusive<u32> = 4..=256;
/// Seconds in a fight.
pub const TIME_LIMIT: Bounds = 0.0625..=1800.0;
/// Ticks between scans.
pub const SCAN_PERIOD: RangeInclusive<u32> = 1..=256;
/// A scan radius, or its distance from the weapon's range.
pub const SCAN_RADIUS: Bounds = 0.0..=128.0;
/// The number in a validator.
pub const THRESHOLD: Bounds = 0.0..=1_000_000.0;
/// Health.
pub const HEALTH: Bounds = 0.5..=100_000.0;
/// Shields or energy.
pub const POOL: Bounds = 0.0..=100_000.0;
/// The damage of one hit, a bonus, armor, or regeneration a second.
pub const DAMAGE: Bounds = 0.0..=10_000.0;
/// Minerals or gas.
pub const COST: Bounds = 0.0..=100_000.0;
/// A unit's worth in the margin.
pub const VALUE: Bounds = 0.01..=200_000.0;
/// Cells a second.
pub const SPEED: Bounds = 0.0..=16.0;
/// A missile's cells a second; 0 stands for an instant weapon.
pub const MISSILE_SPEED: Bounds = 0.0..=1000.0;
/// A unit's radius.
pub const RADIUS: Bounds = 0.0625..=8.0;
/// A weapon's range, acquire range or slop.
pub const RANGE: Bounds = 0.0..=32.0;
/// Seconds between attacks.
pub const COOLDOWN: Bounds = 0.0625..=600.0;
/// Seconds of wind-up or of delay before regeneration.
pub const DELAY: Bounds = 0.0..=600.0;
/// Seconds added at random to a cooldown.
pub const RANDOM_DELAY: Bounds = -4.0..=4.0;
/// Attack target priority.
pub const PRIORITY: Bounds = 0.0..=255.0;
/// The radius or length of an area.
pub const AREA: Bounds = 0.0..=16.0;
/// A cone's opening, in degrees.
pub const ARC: Bounds = 1.0..=180.0;
/// Seconds between pulses.
pub const PERIOD: Bounds = 0.0625..=60.0;
/// The pulses of a spell.
pub const PULSES: RangeInclusive<u32> = 1..=1000;
/// A factor on move speed.
pub const SPEED_FACTOR: Bounds = 0.0..=4.0;
/// A factor on attacks a second.
pub const RATE_FACTOR: Bounds = 0.25..=4.0;
/// How far a unit sees. It must see the point that it has arrived at.
pub const SIGHT: Bounds = 2.0..=32.0;
/// A second of a fight.
pub const MOMENT: Bounds = 0.0..=*TIME_LIMIT.end();
/// The heat that a cell gains a second.
pub const HEAT_WEIGHT: Bounds = 0.0..=100.0;
/// A factor on that.
pub const HEAT_FACTOR: Bounds = 0.0..=25.0;
/// The heat that a cell of travel costs.
pub const TRAVEL_COST: Bounds = 0.0..=1000.0;
/// The enemy's value over that of our counters.
pub const HIGH_RATIO: Bounds = 0.0..=100.0;
/// A resource that one unit yields a second.
pub const INCOME: Bounds = 0.0..=1000.0;
/// Seconds of building.
pub const BUILD_TIME: Bounds = 0.0625..=*TIME_LIMIT.end();
/// A factor on the speed of building.
pub const BUILD_RATE: Bounds = 0.0625..=100.0;
/// A weight in a builder's draw.
pub const BUILD_WEIGHT: Bounds = 0.0..=10_000.0;
/// A distance in a build table.
pub const BUILD_DISTANCE: Bounds = 0.0..=250.0;
