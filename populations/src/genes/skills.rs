//! The settings of skills, as genes.

use rand::{Rng, RngExt};
use sim_kernel::Fixed;
use sim_kernel::control::Setting;
use sim_kernel::roster::Ability;
use sim_kernel::sample::any;
use sim_kernel::scenario::{Muster, Troop};
use strum::VariantArray;

use super::lexicon::step;

/// The round values that a setting may take, rising.
fn ladder(setting: Setting) -> Vec<Fixed> {
    let rungs: &[f64] = match setting {
        Setting::StimFloor | Setting::StimDryFloor => &[0.0, 25.0, 40.0, 50.0, 60.0, 70.0, 80.0, 90.0, 100.0],
        Setting::StimEnemyValue => &[0.0, 50.0, 100.0, 150.0, 200.0, 300.0, 400.0, 600.0, 1000.0, 2000.0],
        Setting::MergeBelowEnergy => &[0.0, 25.0, 50.0, 75.0, 100.0, 150.0, 1000.0],
        Setting::MergeKeep => &[0.0, 1.0, 2.0, 3.0, 4.0, 6.0],
        Setting::KitingDistance => &[0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 7.0],
    };
    rungs.iter().copied().map(Fixed::nearest).collect()
}

/// The settings that can make a difference to our side in any of these scenarios.
pub(super) fn of_use(musters: &[[Muster; 2]]) -> Vec<Setting> {
    let matters = |setting: Setting, troop: &Troop, theirs: &Muster| match setting {
        Setting::StimFloor | Setting::StimDryFloor | Setting::StimEnemyValue => {
            troop.abilities.iter().any(Ability::is_stim)
        }
        Setting::MergeBelowEnergy | Setting::MergeKeep => troop.unit.merge.is_some(),
        Setting::KitingDistance => theirs.fielded().any(|enemy| troop.unit.outranges(&enemy.unit)),
    };
    let anywhere = |&setting: &Setting| {
        musters.iter().any(|[ours, theirs]| ours.fielded().any(|troop| matters(setting, troop, theirs)))
    };
    Setting::VARIANTS.iter().copied().filter(anywhere).collect()
}

pub(super) fn random(setting: Setting, rng: &mut impl Rng) -> Fixed {
    any(rng, &ladder(setting))
}

/// Another value, most often near this one.
pub(super) fn changed(setting: Setting, value: Fixed, rng: &mut impl Rng) -> Fixed {
    let ladder = ladder(setting);
    let rung = ladder.partition_point(|&rung| rung < value);
    let draws =
        std::iter::repeat_with(|| if rng.random_ratio(2, 3) { step(&ladder, rung, rng) } else { any(rng, &ladder) });
    { draws }.find(|&other| other != value).expect("the draws do not end")
}
