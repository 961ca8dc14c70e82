//! The search against a toy evaluator, whose best answer is known.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use optimizer::{Evaluator, Score, Search, Setups};
use populations::job::Entrant;
use populations::{Focus, GenePool, Job, dishes};
use sim_kernel::Purpose;
use sim_kernel::control::{Pick, Playbook, Preset, Profile, Property};
use sim_kernel::input::Source;

/// Pays `reward` for each entry's profile, under noise as large as the rewards. Equal rewards play alike.
struct Toy {
    reward: fn(&str, &Profile, &Setups) -> f64,
    asked: Vec<(Vec<Playbook>, Setups)>,
}

fn toy(reward: fn(&str, &Profile, &Setups) -> f64) -> Toy {
    Toy { reward, asked: Vec::new() }
}

impl Evaluator for Toy {
    fn score(&mut self, playbooks: &[Playbook], setups: &Setups) -> anyhow::Result<Vec<Score>> {
        self.asked.push((playbooks.to_vec(), setups.clone()));
        let score = |playbook: &Playbook| {
            let entries = playbook.profiles.iter().filter(|(entry, _)| *entry != "default");
            let worth: f64 = entries.map(|(entry, slots)| (self.reward)(entry, &slots["attack"], setups)).sum();
            let margin = |index: u64| {
                let mut hasher = DefaultHasher::new();
                ((worth * 1e6).round() as i64, setups.purpose as u8, index).hash(&mut hasher);
                worth + 0.2 * (hasher.finish() as f64 / u64::MAX as f64 - 0.5)
            };
            let margins: Vec<_> = setups.indices.clone().map(margin).collect();
            Score { fights: margins.len() as u64, margins, wins: 0 }
        };
        Ok(playbooks.iter().map(score).collect())
    }

    fn fights(&self) -> u64 {
        self.asked.iter().map(|(playbooks, setups)| (playbooks.len() * setups.indices.clone().count()) as u64).sum()
    }
}

impl Toy {
    fn asked_for(&self, purpose: Purpose) -> impl Iterator<Item = &(Vec<Playbook>, Setups)> {
        self.asked.iter().filter(move |(_, setups)| setups.purpose == purpose)
    }
}

fn job() -> Job {
    Job { population: 48, fights: 16, validation_fights: 512, test_fights: 512, ..Job::load("quick-start").unwrap() }
}

/// Ten types of unit, which is a large playbook.
fn large_job(keys: &str) -> Job {
    let army = "{ unit = ['SCV', 'Probe', 'Drone', 'Zergling', 'Roach', 'Hydralisk', 'Stalker', 'Adept', 'Immortal', 'Thor'], budget = 900, at = [9, 16] }";
    let text = format!(
        "population = 24\nfights = 16\nvalidation_fights = 128\ntest_fights = 256\n{keys}\nscenarios = [{{ ours = [{army}], theirs = [{army}] }}]"
    );
    Source::text("job", &text).read(Job::read).unwrap()
}

fn search<'a>(job: &'a Job, pool: &'a GenePool, toy: &mut Toy, generations: u64) -> Search<'a> {
    let mut search = Search::start(job, pool, toy).unwrap();
    for _ in 0..generations {
        search.step(toy).unwrap();
    }
    search
}

fn asks(profile: &Profile, words: &str) -> bool {
    profile.validators.iter().any(|validator| validator.to_string().contains(words))
}

fn crowds(_: &str, profile: &Profile, _: &Setups) -> f64 {
    0.1 * f64::from(asks(profile, "Crowd Greater Than"))
}

#[test]
fn the_champion_has_the_validators_that_pay_and_no_others() {
    let (job, mut toy) = (job(), toy(crowds));
    let verdict = search(&job, &GenePool::new(&job), &mut toy, 60).conclude(&mut toy).unwrap();
    for profile in verdict.champion.profiles.values().flat_map(|slots| slots.values()) {
        assert!(profile.validators.len() == 1 && asks(profile, "Crowd Greater Than"), "{profile:?}");
    }
    let [low, high] = verdict.test.gain_ci95;
    assert!(low > 0.38 && high < 0.42, "{low} {high}");
    assert_eq!(verdict.fights, toy.fights());
}

#[test]
fn the_baseline_gives_each_unit_its_own_best_preset_and_nothing_false_is_claimed_over_it() {
    let (job, mut toy) =
        (job(), toy(|entry, profile, _| 0.1 * f64::from(*profile == Preset::stock()[entry.len() - 2].profile)));
    let test = search(&job, &GenePool::new(&job), &mut toy, 5).conclude(&mut toy).unwrap().test;
    assert_eq!(test.baseline_presets.len(), 4);
    assert!(test.baseline_presets.iter().all(|(entry, preset)| *preset == Preset::stock()[entry.len() - 2].name));
    assert_eq!((test.gain, test.gain_ci95), (0.0, [0.0, 0.0]));
}

#[test]
fn a_generation_races_distinct_candidates_on_fresh_setups_and_the_test_comes_last() {
    let (job, mut toy) = (job(), toy(|_, profile, _| profile.scan_radius.offset.exact() / 100.0));
    search(&job, &GenePool::new(&job), &mut toy, 3).conclude(&mut toy).unwrap();
    let rounds: Vec<_> = toy.asked_for(Purpose::Training).collect();
    assert!(rounds.windows(2).all(|pair| pair[0].1.indices.end <= pair[1].1.indices.start));
    for race in rounds.chunks(4) {
        assert_eq!(race[0].0.iter().collect::<HashSet<_>>().len(), 48);
        assert!(race[3].0.len() <= 5 && race[3].1.indices.clone().count() >= 32);
        assert!(
            race.iter().map(|(field, setups)| field.len() * setups.indices.clone().count()).sum::<usize>() <= 48 * 16
        );
    }
    let first_test = toy.asked.iter().position(|(_, setups)| setups.purpose == Purpose::Test).unwrap();
    assert!(toy.asked[first_test..].iter().all(|(_, setups)| setups.purpose == Purpose::Test));
}

#[test]
fn a_search_that_is_concluded_and_resumed_goes_on_like_an_unbroken_one() {
    let (job, mut toy) = (Job { league: true, ..job() }, toy(crowds));
    let pool = GenePool::new(&job);
    let first_half = search(&job, &pool, &mut toy, 15);
    first_half.conclude(&mut toy).unwrap();
    let mut resumed = Search::resume(&job, &pool, first_half.checkpoint(Duration::ZERO), &mut toy).unwrap();
    for _ in 0..15 {
        resumed.step(&mut toy).unwrap();
    }
    assert_eq!(resumed.checkpoint(Duration::ZERO), search(&job, &pool, &mut toy, 30).checkpoint(Duration::ZERO));
}

#[test]
fn under_other_rules_the_finalists_earn_their_scores_again() {
    let (job, mut toy) = (job(), toy(crowds));
    let pool = GenePool::new(&job);
    let mut saved = search(&job, &pool, &mut toy, 15).checkpoint(Duration::ZERO);
    assert!(Search::resume(&job, &pool, saved.clone(), &mut toy).unwrap().has_found_a_gain());
    saved.rules = "other".to_owned();
    let mut resumed = Search::resume(&job, &pool, saved, &mut toy).unwrap();
    assert!(!resumed.has_found_a_gain());
    resumed.step(&mut toy).unwrap();
    assert!(resumed.has_found_a_gain());
}

#[test]
fn a_search_that_stalls_starts_afresh_keeps_its_best_and_stays_bounded() {
    let (job, mut toy) = (Job { league: true, population: 16, ..job() }, toy(crowds));
    let pool = GenePool::new(&job);
    let search = search(&job, &pool, &mut toy, 400);
    let saved = search.checkpoint(Duration::ZERO);
    assert!(saved.restarts >= 2, "{}", saved.restarts);
    assert_eq!([saved.finalists.len(), saved.hall_of_fame.len()], [6, 4]);
    assert_eq!(toy.asked_for(Purpose::Training).last().unwrap().1.rivals.len(), 4);
    assert!(search.conclude(&mut toy).unwrap().test.gain > 0.38);
    assert!(toy.asked_for(Purpose::Test).all(|(_, setups)| setups.rivals.is_empty()));
}

#[test]
fn a_large_playbook_changes_one_profile_at_a_time_on_the_fights_that_hold_it() {
    let (job, mut toy) = (large_job(""), toy(crowds));
    let pool = GenePool::new(&job);
    let verdict = search(&job, &pool, &mut toy, 60).conclude(&mut toy).unwrap();
    for (field, setups) in toy.asked_for(Purpose::Training).skip(4) {
        let Focus::Locus(locus) = setups.focus else { panic!("{setups:?}") };
        let is_fixed =
            |entry: &&String| field.iter().all(|playbook| playbook.profiles[*entry] == field[0].profiles[*entry]);
        assert!(
            field[0].profiles.keys().filter(|entry| !is_fixed(entry)).all(|entry| entry == pool.loci()[locus].entry())
        );
    }
    assert!(verdict.test.gain > 0.95);
}

#[test]
fn a_menu_holds_the_presets_that_together_gain_the_most_and_prices_their_validators() {
    // Each unit likes one of two validators, and each has a slight taste of its own for the scan radius.
    let reward = |entry: &str, profile: &Profile, _: &Setups| {
        let liked = if entry.len() > 5 { "Crowd Greater Than" } else { "Distance Greater Than" };
        0.1 * f64::from(asks(profile, liked))
            + 0.01 * f64::from(profile.scan_radius.offset.exact() == (entry.len() % 4) as f64)
            - 0.02 * profile.validators.len() as f64
    };
    let (job, mut toy) = (large_job("menu = 2"), toy(reward));
    let (menu, report) = search(&job, &GenePool::new(&job), &mut toy, 100).conclude(&mut toy).unwrap().menu.unwrap();
    assert_eq!((dishes(&menu).len(), menu.profiles.len()), (2, 11));
    assert!((0.85..1.0).contains(&report.share_kept.unwrap()), "{report:?}");
    for preset in report.presets {
        assert!(preset.name.contains("Clumped") != preset.name.contains("Distant"), "{preset:?}");
        let units = preset.default_for.iter().filter(|unit| *unit != "default").count();
        assert!((preset.validators[0].worth.gain - 0.08 * units as f64).abs() < 0.03, "{preset:?}");
    }
}

#[test]
fn of_two_good_playbooks_the_champion_is_the_one_whose_gain_survives_twists() {
    const BRITTLE: Pick = Pick::Highest(Property::Crowd);
    const STURDY: Pick = Pick::Lowest(Property::Crowd);
    let reward = |_: &str, profile: &Profile, setups: &Setups| match (profile.pick, setups.twist) {
        (BRITTLE, None) => 0.1,
        (STURDY, None) => 0.09,
        (STURDY, Some(_)) => 0.06,
        _ => 0.0,
    };
    let start_from =
        [BRITTLE, STURDY].map(|pick| Entrant(Playbook::uniform(Profile { pick, ..Profile::default() }))).to_vec();
    let (job, mut toy) = (Job { start_from, ..job() }, toy(reward));
    let verdict = search(&job, &GenePool::new(&job), &mut toy, 1).conclude(&mut toy).unwrap();
    assert!(verdict.champion.profiles.values().all(|slots| slots["attack"].pick == STURDY));
    assert!((verdict.sturdiness.share_kept.unwrap() - 2.0 / 3.0).abs() < 0.05);
}
