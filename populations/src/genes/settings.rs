//! The settings of skills and of scouting, as genes.

use rand::{Rng, RngExt};
use sim_kernel::Fixed;
use sim_kernel::control::{Clause, NEVER, Setting};
use sim_kernel::roster::{Ability, Plane, Pool};
use sim_kernel::sample::any;
use sim_kernel::scenario::{Muster, Scenario, Troop};

use super::lexicon::step;

/// The round values that a setting may take, rising.
pub(super) fn ladder(setting: Setting) -> Vec<Fixed> {
    use Setting::*;
    let rungs: &[f64] = match setting {
        StimFloor | StimDryFloor => &[0.0, 25.0, 40.0, 50.0, 60.0, 70.0, 80.0, 90.0, 100.0],
        StimEnemyValue => &[0.0, 50.0, 100.0, 150.0, 200.0, 300.0, 400.0, 600.0, 1000.0, 2000.0],
        MergeBelowEnergy => &[0.0, 25.0, 50.0, 75.0, 100.0, 150.0, 1000.0],
        MergeKeep => &[0.0, 1.0, 2.0, 3.0, 4.0, 6.0],
        KitingDistance => &[0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 7.0],
        StartWeight | ExpansionWeight => &[0.5, 1.0, 2.0, 3.0, 5.0, 8.0, 12.0, 20.0, 50.0],
        OtherWeight => &[0.0, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0],
        OwnFactor | EmptyFactor | OccupiedFactor => &[0.0, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 20.0],
        TravelCost => &[0.0, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 20.0, 50.0],
        Workers => &[0.0, 1.0, 2.0, 3.0],
        Fighters | AirScouts => &[0.0, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 20.0, 128.0],
        WorkersAfter | FightersAfter | AirScoutsAfter => &[0.0, 15.0, 30.0, 60.0, 90.0, 150.0, 240.0, 360.0],
        HighRatio => &[0.25, 0.5, 1.0, 1.5, 2.0, 4.0, 10.0],
        AirLosses | GroundLosses => &[1.0, 2.0, 3.0, 5.0],
        SacrificeHeat => &[50.0, 100.0, 200.0, 400.0, 800.0, 1500.0, 3000.0, 6000.0],
        // The threat levels from Possible up.
        _ => &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0],
    };
    let never = (setting.is_level() || setting == SacrificeHeat).then_some(NEVER);
    rungs.iter().copied().map(Fixed::nearest).chain(never).collect()
}

/// How often a setting is changed, beside a profile's 4. There are many clauses, and each seldom decides anything.
pub(super) fn prominence(setting: Setting) -> u32 {
    match setting.path()[0] {
        _ if setting.is_level() => 1,
        "safety" | "pools" => 2,
        _ => 4,
    }
}

/// Whether a setting can make a difference to our side in a scenario.
pub(super) fn matters(setting: Setting, scenario: &Scenario, [ours, theirs]: &[Muster; 2]) -> bool {
    use Setting::*;
    let to_troop = |troop: &Troop| {
        let pool = troop.pool().filter(|_| scenario.has_fog());
        let scouts_on = |plane| pool.is_some() && troop.unit.flying == (plane == Plane::Air);
        match setting {
            StimFloor | StimDryFloor | StimEnemyValue => troop.abilities.iter().any(Ability::is_stim),
            MergeBelowEnergy | MergeKeep => troop.unit.merge.is_some(),
            KitingDistance => theirs.fielded().any(|enemy| troop.unit.outranges(&enemy.unit)),
            Workers | WorkersAfter => pool == Some(Pool::Worker),
            Fighters | FightersAfter => pool == Some(Pool::Fighter),
            AirScouts | AirScoutsAfter => pool == Some(Pool::Air),
            AirLosses => scouts_on(Plane::Air),
            GroundLosses => scouts_on(Plane::Ground),
            CloakFailsAt => pool.is_some() && troop.unit.cloaked,
            _ => Clause::ALL
                .iter()
                .find(|clause| clause.setting == setting)
                .map_or(pool.is_some(), |clause| scouts_on(clause.scouts())),
        }
    };
    ours.fielded().any(to_troop)
}

pub(super) fn random(setting: Setting, rng: &mut impl Rng) -> Fixed {
    any(rng, &ladder(setting))
}

/// Another value, most often near this one.
pub(super) fn changed(setting: Setting, value: Fixed, rng: &mut impl Rng) -> Fixed {
    let ladder = ladder(setting);
    let rung = ladder.partition_point(|&rung| rung < value);
    let mut draws =
        std::iter::repeat_with(|| if rng.random_ratio(2, 3) { step(&ladder, rung, rng) } else { any(rng, &ladder) });
    draws.find(|&other| other != value).expect("the draws do not end")
}
