//! The search against a toy evaluator, whose best answer is known.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use optimizer::{Evaluator, Score, Search, Setups};
use populations::{GenePool, Genome, Job};
use sim_kernel::Purpose;
use sim_kernel::control::{Preset, Profile};

/// Pays `reward` for each profile, under noise as large as the rewards.
struct Toy {
    reward: fn(usize, &Profile) -> f64,
    asked: Vec<(usize, Setups)>,
}

impl Evaluator for Toy {
    fn score(&mut self, genomes: &[Genome], setups: &Setups) -> anyhow::Result<Vec<Score>> {
        self.asked.push((genomes.len(), setups.clone()));
        let score = |genome: &Genome| {
            let worth: f64 =
                genome.profiles.iter().enumerate().map(|(locus, profile)| (self.reward)(locus, profile)).sum();
            let mut hasher = DefaultHasher::new();
            (genome, setups.purpose as u8).hash(&mut hasher);
            let margin = |index: u64| {
                let mut hasher = hasher.clone();
                index.hash(&mut hasher);
                worth + 0.2 * (hasher.finish() as f64 / u64::MAX as f64 - 0.5)
            };
            Score {
                margins: setups.indices.clone().map(margin).collect(),
                fights: setups.indices.clone().count() as u64,
                wins: 0,
            }
        };
        Ok(genomes.iter().map(score).collect())
    }

    fn fights(&self) -> u64 {
        self.asked.iter().map(|(genomes, setups)| (genomes * setups.indices.clone().count()) as u64).sum()
    }
}

fn job() -> Job {
    Job { population: 48, fights: 16, validation_fights: 512, test_fights: 512, ..Job::load("quick-start").unwrap() }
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

fn crowds(_: usize, profile: &Profile) -> f64 {
    0.1 * f64::from(asks(profile, "Crowd Greater Than"))
}

#[test]
fn the_champion_has_the_validators_that_pay_and_no_others() {
    let (job, mut toy) = (job(), Toy { reward: crowds, asked: Vec::new() });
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
    let reward = |locus: usize, profile: &Profile| 0.1 * f64::from(*profile == Preset::stock()[locus + 3].profile);
    let (job, mut toy) = (job(), Toy { reward, asked: Vec::new() });
    let pool = GenePool::new(&job);
    let test = search(&job, &pool, &mut toy, 5).conclude(&mut toy).unwrap().test;
    for (locus, preset) in pool.loci().iter().zip(&Preset::stock()[3..]) {
        assert_eq!(test.baseline_presets[&locus.label()], preset.name);
    }
    assert_eq!((test.gain, test.gain_ci95), (0.0, [0.0, 0.0]));
}

#[test]
fn each_generation_plays_fresh_setups_together_and_test_setups_are_played_once_at_the_end() {
    let (job, mut toy) = (job(), Toy { reward: crowds, asked: Vec::new() });
    search(&job, &GenePool::new(&job), &mut toy, 3).conclude(&mut toy).unwrap();
    let of = |purpose| toy.asked.iter().filter(move |(_, setups)| setups.purpose == purpose);
    let training: Vec<_> = of(Purpose::Training).map(|(genomes, setups)| (*genomes, setups.indices.clone())).collect();
    assert_eq!(training, [(48, 0..16), (48, 16..32), (48, 32..48)]);
    assert_eq!(of(Purpose::Test).collect::<Vec<_>>(), [toy.asked.last().unwrap()]);
}

#[test]
fn a_search_that_is_concluded_and_resumed_goes_on_like_an_unbroken_one() {
    let (job, mut toy) = (job(), Toy { reward: crowds, asked: Vec::new() });
    let pool = GenePool::new(&job);
    let first_half = search(&job, &pool, &mut toy, 15);
    first_half.conclude(&mut toy).unwrap();
    let mut resumed = Search::resume(&job, &pool, first_half.checkpoint(Duration::ZERO), &mut toy).unwrap();
    for _ in 0..15 {
        resumed.step(&mut toy).unwrap();
    }
    assert_eq!(resumed.checkpoint(Duration::ZERO), search(&job, &pool, &mut toy, 30).checkpoint(Duration::ZERO));
}
