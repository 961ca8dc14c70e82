//! The vocabulary that a job draws from, and the operators that vary a genome.

use std::collections::BTreeSet;

use populations::{Focus, GenePool, Genome, Job, Locus, dishes};
use sim_kernel::control::{Playbook, Preset, Profile, Setting};
use sim_kernel::input::{Source, to_toml};
use sim_kernel::{Purpose, Seed, limits};

fn job(text: &str) -> Job {
    Source::text("job", text).read(Job::read).unwrap()
}

/// A long line of descent, with no selection to hold it back.
fn lineage(pool: &GenePool) -> Vec<Genome> {
    let mut rng = Seed(1, Purpose::Breeding).rng(0);
    let mut genomes = [(); 2].map(|()| pool.random(&pool.uniform(&Preset::stock()[0]), Focus::All, &mut rng)).to_vec();
    for index in 0..20_000 {
        let mut child = genomes[index + 1].crossed(&genomes[index / 2], &mut rng);
        let before = child.clone();
        pool.mutate(&mut child, Focus::All, &mut rng);
        assert_ne!(child, before);
        genomes.push(child);
    }
    genomes
}

fn profiles(text: &str) -> Vec<Profile> {
    lineage(&GenePool::new(&job(text)))
        .iter()
        .flat_map(|genome| &genome.profiles)
        .map(|profile| Profile::clone(profile))
        .collect()
}

fn sentences(text: &str) -> BTreeSet<String> {
    profiles(text).iter().flat_map(|profile| &profile.validators).map(ToString::to_string).collect()
}

#[test]
fn among_marines_only_what_changes_in_a_fight_is_asked() {
    let sentences = sentences("scenarios = ['3m']");
    let subjects =
        ["Current Health", "Expected Vitality", "Distance", "Crowd"].map(|name| format!("Enemy units with {name} "));
    assert!(
        sentences.iter().all(|sentence| subjects.iter().any(|subject| sentence.starts_with(subject))),
        "{sentences:#?}"
    );
    assert!(subjects.iter().all(|subject| sentences.iter().any(|sentence| sentence.starts_with(subject))));
    assert!(!sentences.iter().any(|sentence| sentence.ends_with(" 50 Raw Value")));
}

#[test]
fn among_mixed_enemies_what_splits_them_is_asked_and_what_they_share_is_not() {
    let sentences = sentences("scenarios = ['mixed-armies']");
    let mentions = |word| sentences.iter().any(|sentence| sentence.contains(word));
    assert!(["Light attribute", "Armored attribute", "Attacks Air"].into_iter().all(mentions), "{sentences:#?}");
    assert!(!["Biological", "Flying", "Shields", "Energy", "Marine"].into_iter().any(mentions), "{sentences:#?}");
}

#[test]
fn a_classic_job_keeps_to_the_original_words() {
    assert!(profiles("scenarios = ['air-and-ground']\nvocabulary = 'classic'").iter().all(Profile::is_classic));
    assert!(!profiles("scenarios = ['air-and-ground']").iter().all(Profile::is_classic));
}

#[test]
fn variation_reaches_every_sort_and_many_radii_and_stays_within_the_limit() {
    let profiles = profiles("scenarios = ['3s5z']");
    let distinct = |read: fn(&Profile) -> String| profiles.iter().map(read).collect::<BTreeSet<_>>().len();
    assert_eq!(
        [distinct(|profile| profile.sort.to_string()), distinct(|profile| profile.retarget.to_string())],
        [4, 3]
    );
    assert_eq!(distinct(|profile| profile.scan_radius.to_string()), 10);
    assert_eq!(profiles.iter().map(|profile| profile.validators.len()).max(), Some(limits::VALIDATORS));
}

#[test]
fn every_genome_is_a_playbook_that_reads_back() {
    let job = job("scenarios = ['air-and-ground', 'queen-heal', '32v32-spells']\nevolve = ['profiles', 'skills']");
    let (pool, glossary) = (GenePool::new(&job), job.glossary());
    for playbook in lineage(&pool).iter().step_by(50).map(|genome| pool.playbook(genome)) {
        let read = Source::text("playbook", &to_toml(&playbook)).read(|document| Playbook::read(document, &glossary));
        assert_eq!(read.unwrap(), playbook);
    }
}

#[test]
fn each_attack_and_ability_that_has_a_target_is_a_locus() {
    let job = job("[[scenarios]]
        theirs = [{ unit = 'Marine', at = [9, 9] }]
        ours = [
            { unit = 'Zergling', at = [1, 1] }, { unit = 'Zergling', at = [2, 2], name = 'flankers' },
            { unit = 'Zergling', at = [3, 3] }, { unit = 'Corruptor', at = [4, 4] },
            { unit = 'Infestor', at = [5, 5] },
        ]");
    assert_eq!(
        GenePool::new(&job).loci().iter().map(Locus::label).collect::<Vec<_>>(),
        ["Zergling", "flankers", "Infestor FungalGrowth"]
    );
}

#[test]
fn a_job_of_skills_alone_changes_only_those_that_its_units_have() {
    let genomes = lineage(&GenePool::new(&job("scenarios = ['stim-waves']\nevolve = ['skills']")));
    assert!(genomes.iter().all(|genome| genome.profiles == genomes[0].profiles));
    let varies = |setting| genomes.iter().any(|genome| genome.settings[setting] != genomes[0].settings[setting]);
    let settings = [Setting::StimFloor, Setting::StimEnemyValue, Setting::KitingDistance, Setting::MergeKeep];
    assert_eq!(settings.map(varies), [true, true, true, false]);
}

#[test]
fn thresholds_between_types_are_the_roundest_that_split_them() {
    let sentences = sentences("scenarios = ['random-armies']");
    let numbers: Vec<_> =
        sentences.iter().filter_map(|sentence| sentence.strip_suffix(" Raw Value")?.rsplit(' ').next()).collect();
    assert!(numbers.len() > 50 && numbers.iter().all(|number| number.split('.').nth(1).unwrap_or("").len() <= 2));
    assert!(!sentences.iter().any(|sentence| sentence.contains("Max Health") && sentence.ends_with(" 145 Raw Value")));
}

#[test]
fn a_preset_is_named_for_what_it_does() {
    let glossary = job("scenarios = ['3m']").glossary();
    for (profile, name) in [
        ("sort = 'linear', validators = ['Caster', 'Current Health < 40%']", "Target Wounded Casters"),
        ("sort = 'hunter', validators = ['Flying', 'Cost > 200']", "Target Air or Costly"),
        ("pick = 'highest Crowd', validators = ['without Armored']", "Target Clumped Non-Armored"),
        ("validators = ['Current Vitality <= Caster Damage']", "Target Killable"),
        ("scan_radius = 'range + 2'", "Target Closest to Range + 2"),
        ("preset = 'Target Light'", "Target Light"),
    ] {
        let text = format!("profiles.Marine.attack = {{ {profile} }}");
        let playbook = Source::text("playbook", &text).read(|document| Playbook::read(document, &glossary)).unwrap();
        assert_eq!(dishes(&playbook)[0].preset.name, name);
    }
}
