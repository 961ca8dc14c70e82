//! The shaders against the CPU reference.

#[path = "../../../tests/support/vulkan.rs"]
mod vulkan;

use std::collections::HashSet;
use std::sync::Mutex;

use sim_kernel::bench::{RULES_SIGNATURE, rules_signature};
use sim_kernel::control::{Condition, Operand, Operator, Pick, Playbook, Preset, Property, Retarget, Sort, Trait};
use sim_kernel::gpu::{Gpu, variant};
use sim_kernel::replay::UnitId;
use sim_kernel::roster::Roster;
use sim_kernel::scenario::{Scenario, Side};
use sim_kernel::verify::{Mismatch, Trial};
use sim_kernel::{Arena, Backend, Lineup, Purpose, Seed, Setup};
use strum::VariantArray;

use crate::stage::{Stage, playbook, scenario};

const FIGHTS: usize = 10_000;
const DUEL: &str = "ours = [{ unit = 'Marine', at = [9, 16] }]\ntheirs = [{ unit = 'Marine', at = [23, 16] }]";

fn gpu() -> Option<Gpu> {
    vulkan::adapter().map(|adapter| Gpu::open(adapter).unwrap())
}

#[test]
fn ten_thousand_random_fights_end_identically() {
    // Compiling a shader takes one core, so two threads share the trials.
    let trials = Mutex::new(Trial::plan(None, FIGHTS, 1));
    let compare_the_rest = || {
        let Some(mut gpu) = gpu() else { return };
        for trial in std::iter::from_fn(|| trials.lock().unwrap().next()) {
            assert_eq!(trial.compare(&mut gpu).unwrap(), None);
        }
    };
    std::thread::scope(|scope| {
        scope.spawn(compare_the_rest);
        compare_the_rest();
    });
}

#[test]
fn the_shaders_give_the_published_signature() {
    let Some(gpu) = gpu() else { return };
    assert_eq!(rules_signature(&mut Backend::Gpu(Box::new(gpu))).unwrap().to_string(), RULES_SIGNATURE);
}

#[test]
fn those_fights_cover_every_word_and_the_largest_armies() {
    let trials: Vec<_> = Trial::plan(None, FIGHTS, 1).collect();
    assert!(trials.iter().map(Trial::fights).sum::<usize>() >= FIGHTS);
    assert!(trials.iter().any(|trial| trial.arena.slots() == 256));
    let playbooks = trials.iter().flat_map(|trial| trial.playbooks.iter().flatten());
    let mut words = HashSet::new();
    for profile in playbooks.flat_map(|playbook| playbook.profiles.values().flat_map(|slots| slots.values())) {
        words.extend([profile.sort.to_string(), profile.pick.to_string(), profile.retarget.to_string()]);
        words.extend(profile.validators.iter().flat_map(|validator| match &validator.condition {
            Condition::Value { property, operator, operand, percent } => {
                let form = format!("{} {percent}", matches!(operand, Operand::Caster(_)));
                vec![property.to_string(), operator.to_string(), form]
            }
            Condition::Trait(wanted) => vec![wanted.to_string()],
            Condition::Attribute(_) => vec![format!("attribute {}", validator.negated)],
            Condition::Unit(_) => vec![format!("unit {}", validator.negated)],
        }));
    }
    let settings = Sort::VARIANTS.len() + Pick::all().count() + Retarget::VARIANTS.len();
    let forms = 4 + 2 + 2;
    assert_eq!(
        words.len(),
        settings + Property::VARIANTS.len() + Operator::VARIANTS.len() + Trait::VARIANTS.len() + forms
    );
}

#[test]
fn those_fights_switch_every_system_on_and_off() {
    let switches = |trial: Trial| {
        let variant = variant(&Lineup::new(&trial.arena, &trial.playbooks[0], &trial.playbooks[1]).unwrap());
        (variant.systems, variant.shares_verdicts())
    };
    let (systems, shares): (Vec<_>, HashSet<_>) = Trial::plan(None, FIGHTS, 1).map(switches).unzip();
    assert!(systems.contains(&0) && shares.len() == 2);
    assert!((0..11).all(|bit| systems.iter().filter(|&on| on >> bit & 1 == 1).count() >= 3), "{systems:?}");
}

#[test]
fn the_built_in_scenarios_with_spells_lanes_and_fog_end_identically() {
    let Some(mut gpu) = gpu() else { return };
    for name in
        ["32v32-spells", "phoenix-lift", "vikings-vs-brood-lords", "archon-merge", "tug-of-war", "hunt", "recon"]
    {
        let scenario = Scenario::load(name, &Roster::standard()).unwrap();
        let trial = Trial::plan(Some(&scenario), 60, 1).nth(1).unwrap();
        assert_eq!(trial.compare(&mut gpu).unwrap(), None);
    }
}

#[test]
fn whole_matches_between_the_stock_tables_end_identically() {
    let Some(mut gpu) = gpu() else { return };
    let scenario = Scenario::load("match", &Roster::standard()).unwrap();
    let mut trial = Trial::plan(Some(&scenario), 1, 1).next().unwrap();
    trial.playbooks =
        ["balanced", "air"].map(|name| vec![playbook(&format!("build.preset = '{name}'"), &scenario).unwrap()]);
    assert_eq!(trial.compare(&mut gpu).unwrap(), None);
}

fn first_mismatch(gpu: Gpu, stage: &Stage, plant: fn(String) -> String) -> Mismatch {
    let trial = Trial::plan(Some(stage.arena.scenario()), 100, 1).next().unwrap();
    trial.compare(&mut gpu.rewriting_shaders(plant)).unwrap().expect("the fault shows")
}

#[test]
fn a_planted_fault_in_damage_is_found_at_the_first_hit() {
    let Some(gpu) = gpu() else { return };
    let stage =
        Stage::new("{ unit = 'Stalker', at = [10, 16] }", "{ unit = 'Overlord', at = [17, 16], order = 'hold' }");
    let mismatch = first_mismatch(gpu, &stage, |source| {
        source.replace("var damage = health_damage;", "var damage = health_damage + 1;")
    });
    let first_hit = stage.wounds(0)[0].0 as u32;
    assert!(first_hit > 5 && mismatch.is_first);
    assert_eq!(
        (mismatch.tick, mismatch.unit, mismatch.field),
        (first_hit, Some(UnitId { side: Side::Theirs, unit: 0 }), "health")
    );
    assert_eq!(mismatch.cpu - mismatch.gpu, 1);
}

#[test]
fn a_planted_fault_in_one_step_is_found_at_its_tick_and_unit() {
    let Some(gpu) = gpu() else { return };
    let stage =
        Stage::new("{ unit = 'Marine', count = 3, at = [2, 16] }", "{ unit = 'Marine', count = 3, at = [30, 16] }");
    let mismatch = first_mismatch(gpu, &stage, |source| {
        source.replace("unit.y = arrival.y", "unit.y = arrival.y + i32(tick == 17 && slot == 2)")
    });
    assert_eq!((mismatch.tick, mismatch.unit, mismatch.field), (17, Some(UnitId { side: Side::Ours, unit: 2 }), "y"));
}

#[test]
fn a_planted_fault_in_the_heatmap_is_found_at_its_review() {
    let Some(gpu) = gpu() else { return };
    let stage = Stage::of(
        "mission = 'recon'\nours = [{ unit = 'Overlord', at = [4, 4] }]\ntheirs = [{ unit = 'Pylon', at = [30, 30] }]",
    );
    let mismatch = first_mismatch(gpu, &stage, |source| {
        source.replace("[index], tick + SECOND)", "[index], tick + SECOND - u32(tick == 32))")
    });
    assert_eq!((mismatch.tick, mismatch.field), (32, "heatmap"));
}

#[test]
fn opponents_take_turns_alike_on_both_back_ends() {
    let Some(gpu) = gpu() else { return };
    let arena = Arena::new(Scenario::load("3m", &Roster::standard()).unwrap());
    let playbooks: Vec<_> =
        Preset::stock()[..4].iter().map(|preset| Playbook::uniform(preset.profile.clone())).collect();
    let (setups, lineup) = (
        Setup::draw_many(&arena, Seed(1, Purpose::Fight), 0..4),
        Lineup::new(&arena, &playbooks[..2], &playbooks).unwrap(),
    );
    let every_pairing = Backend::Cpu.play(&lineup, &setups).unwrap();
    let diagonal: Vec<_> = every_pairing.chunks(16).flat_map(|ours| ours.iter().step_by(5).copied()).collect();
    let (setups, lineup): (Vec<_>, _) =
        (setups.into_iter().zip(0..).map(|(setup, turn)| setup.against(turn)).collect(), lineup.taking_turns());
    for mut backend in [Backend::Cpu, Backend::Gpu(Box::new(gpu))] {
        assert_eq!(backend.play(&lineup, &setups).unwrap(), diagonal);
    }
}

fn play(backend: &mut Backend, text: &str) -> Result<Vec<sim_kernel::Outcome>, String> {
    let arena = Arena::new(scenario(text).unwrap());
    let lineup = Lineup::new(&arena, &[Playbook::default()], &[Playbook::default()]).unwrap();
    backend.play(&lineup, &Setup::draw_many(&arena, Seed(1, Purpose::Fight), 0..3)).map_err(|error| error.to_string())
}

#[test]
fn a_thirty_minute_fight_goes_on_across_dispatches() {
    let Some(gpu) = gpu() else { return };
    let endless = "time_limit = 1800
        ours = [{ unit = 'Stalker', count = 2, at = [9, 16] }]
        theirs = [{ unit = 'Roach', count = 2, at = [23, 16] }]
        roster = { extends = 'sc2', units = { Stalker = { health = 90000 }, Roach = { health = 90000 } } }";
    let outcomes = play(&mut Backend::Gpu(Box::new(gpu)), endless).unwrap();
    assert_eq!(outcomes[0].ticks, 28_800);
    assert_eq!(Ok(outcomes), play(&mut Backend::Cpu, endless));
}

#[test]
fn the_largest_armies_go_on_across_dispatches() {
    let Some(gpu) = gpu() else { return };
    let crowds = "time_limit = 15
        ours = [{ unit = 'Marine', count = 128, at = [9, 16] }]
        theirs = [{ unit = 'Zergling', count = 128, at = [23, 16] }]";
    assert_eq!(play(&mut Backend::Gpu(Box::new(gpu)), crowds).unwrap(), play(&mut Backend::Cpu, crowds).unwrap());
}

#[test]
fn a_fight_that_does_not_finish_is_an_error_and_never_a_score() {
    type Plant = fn(String) -> String;
    let faults: [(Plant, &str); 3] = [
        (|source| source.replace("outcomes[index] = score(ticks);", ""), "did not finish"),
        // This leaves the tick loop as a driver's cap on loops does.
        (|source| source.replace("        now++;\n", "        now++;\n if now == 9 { break; }\n"), "shader early"),
        // And this ends the workgroup as a watchdog does.
        (|source| source.replace("        now++;\n", "        now++;\n if now == 9 { return; }\n"), "shader early"),
    ];
    for (plant, expected) in faults {
        let Some(gpu) = gpu() else { return };
        let message = play(&mut Backend::Gpu(Box::new(gpu.rewriting_shaders(plant))), DUEL).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_batch_is_split_to_the_adapters_limits() {
    let arena = Arena::new(scenario(DUEL).unwrap());
    let playbooks: Vec<_> = Preset::stock().iter().map(|preset| Playbook::uniform(preset.profile.clone())).collect();
    let lineup = Lineup::new(&arena, &playbooks, &playbooks).unwrap();
    let setups = Setup::draw_many(&arena, Seed(1, Purpose::Fight), 0..10);
    let expected = Backend::Cpu.play(&lineup, &setups).unwrap();
    assert!(expected.len() > 4 * variant(&lineup).fights_per_workgroup() as usize);
    let limits: [fn(&mut wgpu::Limits); 2] = [
        |limits| limits.max_compute_workgroups_per_dimension = 2,
        |limits| limits.max_storage_buffer_binding_size = 32 << 10,
    ];
    for lower in limits {
        let Some(adapter) = vulkan::adapter() else { return };
        assert_eq!(Backend::on(adapter.limited(lower)).unwrap().play(&lineup, &setups).unwrap(), expected);
    }
}

#[test]
fn an_adapter_with_too_few_bindings_does_not_open() {
    let Some(adapter) = vulkan::adapter() else { return };
    let error = Gpu::open(adapter.limited(|limits| limits.max_storage_buffers_per_shader_stage = 16)).err().unwrap();
    assert!(error.to_string().contains("it offers 16 storage buffers"), "{error}");
}

#[test]
fn the_cpu_takes_over_a_scenario_that_is_too_large_only_if_it_may() {
    static NOTICE: Mutex<String> = Mutex::new(String::new());
    let Some(adapter) = vulkan::adapter() else { return };
    let mut backend = Backend::on(adapter.limited(|limits| limits.max_compute_workgroup_storage_size = 1024)).unwrap();
    assert!(play(&mut backend, DUEL).is_err());

    let mut backend = backend.falling_back(|notice| *NOTICE.lock().unwrap() = notice);
    assert_eq!(play(&mut backend, DUEL).unwrap(), play(&mut Backend::Cpu, DUEL).unwrap());
    assert!(matches!(backend, Backend::Cpu));
    let notice = NOTICE.lock().unwrap();
    assert!(notice.contains("CPU takes over") && notice.contains("max_compute_workgroup_storage_size"), "{notice}");
}

#[test]
fn scenarios_that_take_turns_keep_their_own_tables() {
    let Some(gpu) = gpu() else { return };
    let mut backend = Backend::Gpu(Box::new(gpu));
    let armored = format!("{DUEL}\nroster = {{ extends = 'sc2', units = {{ Marine = {{ armor = 2 }} }} }}");
    assert_ne!(play(&mut Backend::Cpu, DUEL), play(&mut Backend::Cpu, &armored));
    for text in [DUEL, &armored, DUEL] {
        assert_eq!(play(&mut backend, text), play(&mut Backend::Cpu, text));
    }
}
