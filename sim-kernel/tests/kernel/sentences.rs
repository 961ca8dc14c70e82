//! Parsing and printing validators.

use proptest::prelude::*;
use sim_kernel::control::{Allegiance, Condition, Glossary, Playbook, Threshold, Validator};
use sim_kernel::input::to_toml;
use sim_kernel::roster::Roster;
use sim_kernel::scenario::Side;
use sim_kernel::{Arena, Purpose, Seed, sample};

use crate::stage::{playbook, seeded};

fn parse(sentence: &str) -> Result<String, String> {
    let parsed = Validator::parse(sentence, &Glossary::of_roster(&Roster::standard()), Allegiance::Enemy);
    parsed.map(|validator| validator.to_string()).map_err(|error| error.to_string())
}

#[test]
fn loose_spellings_print_as_the_full_sentence() {
    let cases: &[(&str, &[&str])] = &[
        (
            "Enemy units with Current Health Less Than or Equal To 50 Percent",
            &[
                "current health <= 50%",
                "  ENEMY  units with CurrentHealth ≤ 50 percent.",
                "„Cur\u{ad}rent\u{202f}Health ≤ 50\u{2009}%“\u{200e}",
                "'current health <= 50%'",
                "“Current\u{a0}Health less than or equal to 50 %”",
            ],
        ),
        (
            "Enemy units with Move Speed Greater Than 2.25 Raw Value",
            &["move speed > 2.25", "Enemy units with move_speed>2.25"],
        ),
        (
            "Enemy units with Current Health Less Than Caster Damage",
            &["current health < caster's damage", "Current Health < Caster’s Damage"],
        ),
        ("Allied units with Massive attribute", &["allied massive", "allies with MASSIVE"]),
        ("Enemy units of type Void Ray", &["VoidRay", "enemy units of type void ray"]),
        ("Enemy units with Flying trait", &["Flying", "enemy units with flying"]),
        ("Enemy units without Biological attribute", &["without biological", "not Biological"]),
        ("Enemy units with Does AOE trait", &["does aoe"]),
    ];
    for (full, spellings) in cases {
        for spelling in spellings.iter().chain([full]) {
            assert_eq!(parse(spelling).as_deref(), Ok(*full), "{spelling}");
        }
    }
}

#[test]
fn a_wrong_sentence_is_told_why() {
    let cases = [
        ("Enemy units with Curent Health < 5", "did you mean `Current Health`?"),
        ("Enemy units with Biologcal attribute", "did you mean `Biological`?"),
        ("Enemy units of type Marnie", "did you mean `Marine`?"),
        ("Enemy units with Current Health Les Than 5", "did you mean `Less Than`?"),
        ("Health < 50%", "did you mean `Current Health`?"),
        ("Enemy units with Outlaw attribute", "unknown attribute `Outlaw`"),
        ("Cost < 50%", "Cost has no percentage"),
        ("Current Health > 100%", "can never pass"),
        ("Current Health < lots", "give a number"),
        ("Current Health < NaN", "give a number"),
        ("", "a sentence reads like"),
    ];
    for (sentence, expected) in cases {
        let message = parse(sentence).unwrap_err();
        assert!(message.contains(expected), "{sentence}: {message}");
    }
}

#[test]
fn a_name_that_starts_like_a_word_of_the_language_or_is_long_reads_back() {
    let attributes =
        ["Withered", "Outlaw", "Notable", "Of Type", "United", "Enemy", &"𠮷".repeat(100)].map(str::to_owned);
    let glossary = Glossary::of_roster(&Roster { attributes: attributes.to_vec(), ..Roster::default() });
    for (attribute, negated) in attributes.iter().flat_map(|name| [(name, false), (name, true)]) {
        let validator = Validator { negated, ..Validator::enemy(Condition::Attribute(attribute.clone())) };
        assert_eq!(Validator::parse(&validator.to_string(), &glossary, Allegiance::Enemy).unwrap(), validator);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_playbook_reads_back_from_its_file(seed: u64) {
        let mut rng = Seed(seed, Purpose::Sampling).rng(0);
        let arena = Arena::new(sample::scenario(&mut rng, 10, sample::Richness::Rich));
        let written = Playbook { settings: sample::settings(&mut rng, true), ..sample::playbook(&mut rng, &arena, Side::Ours) };
        prop_assert_eq!(playbook(&to_toml(&written), arena.scenario()).unwrap(), written);
    }

    #[test]
    fn whatever_parses_prints_as_a_sentence_that_means_the_same(
        words in prop::collection::vec("enemy|with|without|of type|caster|current health|cost|<|>=|not|50|%|light|trait|\\PC{1,3}", 0..7),
    ) {
        if let Ok(full) = parse(&words.join(" ")) {
            prop_assert_eq!(parse(&full), Ok(full));
        }
    }

    #[test]
    fn a_threshold_that_parses_prints_as_one_that_means_the_same(
        sentence in "(mass|gas income|energy percent|time|stealth|\\PC)( is)? ?(<|≥|not equal to) ?([0-9]{1,7}(\\.[0-9]{1,5})?|high|\\PC)(%|\\.)?",
    ) {
        if let Ok(threshold) = Threshold::parse(&sentence) {
            prop_assert_eq!(Threshold::parse(&threshold.to_string()).unwrap(), threshold);
        }
    }
}
