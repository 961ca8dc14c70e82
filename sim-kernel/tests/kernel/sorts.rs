//! The four sorts, held to the set-by-set wording of the post that describes the Control System.

use proptest::prelude::*;

use crate::stage::{Stage, seeded};

/// Name, health, speed, and whether it is Light, Armored and flying.
const TYPES: [(&str, u32, f64, [bool; 3]); 5] = [
    ("Marine", 45, 2.25, [true, false, false]),
    ("Roach", 145, 2.25, [false, true, false]),
    ("Reaper", 60, 3.75, [true, false, false]),
    ("Banshee", 140, 2.75, [true, false, true]),
    ("VikingFighter", 135, 2.75, [false, true, true]),
];

type Compare = fn(&f64, &f64) -> bool;
const OPERATORS: [(&str, Compare); 6] = [
    ("Less Than", f64::lt),
    ("Less Than or Equal To", f64::le),
    ("Equal To", f64::eq),
    ("Not Equal To", f64::ne),
    ("Greater Than or Equal To", f64::ge),
    ("Greater Than", f64::gt),
];

#[derive(Clone, Debug)]
struct Enemy {
    kind: usize,
    health: u32,
    /// Cells from the caster.
    offset: [i32; 2],
}

#[derive(Clone, Debug)]
struct Test {
    subject: usize,
    operator: usize,
    number: u32,
}

impl Test {
    /// Its sentence, and whether an enemy passes it. This shares no code with the simulator.
    fn read(&self, enemy: &Enemy) -> (String, bool) {
        let (name, full, speed, [is_light, is_armored, flies]) = TYPES[enemy.kind];
        let (operator, compare) = OPERATORS[self.operator];
        let (health, number) = (f64::from(enemy.health), f64::from(self.number));
        let (words, passes) = match self.subject {
            0 => (
                format!("with Current Health {operator} {} Raw Value", number * 5.0),
                compare(&health, &(number * 5.0)),
            ),
            1 => (
                format!("with Current Health {operator} {} Percent", number * 10.0),
                compare(&(health * 10.0), &(number * f64::from(full))),
            ),
            2 => (format!("with Move Speed {operator} 2.75 Raw Value"), compare(&speed, &2.75)),
            3 => (format!("with Current Health {operator} Caster Current Health"), compare(&health, &30.0)),
            4 => ("with Light attribute".to_owned(), is_light),
            5 => ("with Armored attribute".to_owned(), is_armored),
            6 => ("with Flying trait".to_owned(), flies),
            _ => (format!("of type {}", TYPES[self.number as usize % 5].0), name == TYPES[self.number as usize % 5].0),
        };
        (format!("Enemy units {words}"), passes)
    }
}

/// The units among which each sort takes the closest.
fn finalists(sort: &str, tests: &[Test], enemies: &[Enemy]) -> Vec<usize> {
    let everyone: Vec<usize> = (0..enemies.len()).collect();
    let those = |set: &[usize], test: &Test| -> Vec<usize> {
        set.iter().copied().filter(|&unit| test.read(&enemies[unit]).1).collect()
    };
    let matches = |unit: usize| tests.iter().filter(|test| test.read(&enemies[unit]).1).count();
    let chosen = match sort {
        "distance" => everyone.iter().copied().filter(|&unit| matches(unit) >= 1).collect(),
        "hunter" => tests.iter().map(|test| those(&everyone, test)).find(|set| !set.is_empty()).unwrap_or_default(),
        "majority" => {
            let most = everyone.iter().map(|&unit| matches(unit)).max();
            everyone.iter().copied().filter(|&unit| Some(matches(unit)) == most).collect()
        }
        _ => {
            let mut selection = everyone.clone();
            for test in tests {
                let narrowed = those(&selection, test);
                if narrowed.is_empty() {
                    break;
                }
                selection = narrowed;
            }
            selection
        }
    };
    if chosen.is_empty() { everyone } else { chosen }
}

fn enemy() -> impl Strategy<Value = Enemy> {
    (0..TYPES.len(), 1..=12_u32, [-6..=6, -6..=6]).prop_map(|(kind, fives, offset)| Enemy {
        kind,
        health: (5 * fives).min(TYPES[kind].1),
        offset,
    })
}

fn test() -> impl Strategy<Value = Test> {
    (0..8_usize, 0..OPERATORS.len(), 1..10_u32).prop_map(|(subject, operator, number)| Test {
        subject,
        operator,
        number,
    })
}

fn profile(sort: &str, sentences: &[&str]) -> String {
    format!("scan_radius = 12\nsort = '{sort}'\nvalidators = {sentences:?}")
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn each_sort_picks_whom_the_post_says(
        enemies in prop::collection::vec(enemy(), 1..12),
        tests in prop::collection::vec(test(), 0..=8),
    ) {
        let group = |Enemy { kind, health, offset: [x, y] }: &Enemy| {
            format!("{{ unit = '{}', health = {health}, at = [{}, {}] }},", TYPES[*kind].0, 16 + x, 16 + y)
        };
        let mut stage = Stage::new("{ unit = 'Marine', health = 30, at = [16, 16] }", &enemies.iter().map(group).collect::<String>());
        let sentences: Vec<_> = tests.iter().map(|test| test.read(&enemies[0]).0).collect();
        for sort in ["distance", "hunter", "majority", "linear"] {
            stage = stage.profile(&profile(sort, &sentences.iter().map(String::as_str).collect::<Vec<_>>()));
            let closest = finalists(sort, &tests, &enemies).into_iter().min_by_key(|&unit| enemies[unit].offset.map(|cells| cells * cells).iter().sum::<i32>());
            prop_assert_eq!(stage.pick(), closest, "{} of {:#?}", sort, sentences);
        }
    }
}

#[test]
fn hunter_takes_brood_lords_then_swarm_guardians_then_corruptors() {
    let roster = "units.SwarmGuardian = { like = 'Corruptor' }";
    let list =
        profile("hunter", &["Enemy units of type Brood Lord", "Swarm Guardian", "Enemy units of type Corruptor"]);
    let line = ["Overlord", "Corruptor", "SwarmGuardian", "BroodLord"];
    for present in 1..=line.len() {
        let groups =
            line[..present].iter().zip(12..).map(|(unit, x)| format!("{{ unit = '{unit}', at = [{x}, 16] }},"));
        let stage = Stage::with_roster(roster, "{ unit = 'VikingFighter', at = [9, 16] }", &groups.collect::<String>());
        assert_eq!(stage.profile(&list).pick(), Some(present - 1));
    }
}

#[test]
fn linear_profiling_homes_in_on_35_percent_health() {
    let bounds =
        ["< 60%", "> 20%", "< 50%", "> 30%", "< 40%", "> 33%", "< 37%"].map(|bound| format!("Current Health {bound}"));
    let list = profile("linear", &bounds.each_ref().map(String::as_str));
    // Each is further away than the last, and passes one more validator.
    let healths = [100, 10, 55, 25, 45, 32, 38, 35];
    for present in 1..=healths.len() {
        let group = |(health, x)| format!("{{ unit = 'Ghost', health = {health}, at = [{x}, 16] }},");
        let stage = Stage::new(
            "{ unit = 'Marine', at = [9, 16] }",
            &healths[..present].iter().zip(11..).map(group).collect::<String>(),
        );
        assert_eq!(stage.profile(&list).pick(), Some(present - 1));
    }
}

#[test]
fn the_archons_list_finds_the_dying_zealot_that_charges() {
    let roster = "units.ChargingZealot = { like = 'Zealot', speed = 4.95 }";
    let list = profile(
        "linear",
        &[
            "Enemy units with Biological attribute",
            "Enemy units with Current Health Less Than 30 Raw Value",
            "Enemy units with Move Speed Greater Than 2.25 Raw Value",
        ],
    );
    let line = [("Stalker", 20), ("ChargingZealot", 100), ("Zealot", 20), ("ChargingZealot", 29)];
    for present in 1..=line.len() {
        let group = |(&(unit, health), x): (&(&str, u32), u32)| {
            format!("{{ unit = '{unit}', health = {health}, at = [{x}, 16] }},")
        };
        let theirs: String = line[..present].iter().zip(12..).map(group).collect();
        let stage = Stage::with_roster(roster, "{ unit = 'Archon', at = [9, 16] }", &theirs);
        assert_eq!(stage.profile(&list).pick(), Some(present - 1));
    }
}
