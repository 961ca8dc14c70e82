//! What a report opens with: the presets in sentences, and their gain.

use populations::job::{Evolvable, ExportTarget};
use populations::run::{Gain, Summary};
use populations::{Job, Menu, dishes};
use serde::Serialize;
use sim_kernel::control::Playbook;

#[derive(Serialize)]
pub(super) struct Answer {
    /// None until the run has ended.
    result: Option<Outcome>,
    presets: Vec<Card>,
    settings: Vec<String>,
    exports: Vec<Offer>,
}

#[derive(Serialize)]
struct Outcome {
    verdict: String,
    #[serde(flatten)]
    gain: Gain,
    is_clear: bool,
    fights: u64,
    baseline: String,
    /// The champion's and the baseline's, where a fight can be won.
    win_rates: Option<[f64; 2]>,
    over_game_default: Option<String>,
}

#[derive(Serialize)]
struct Card {
    name: String,
    description: String,
    rules: String,
    validators: Vec<String>,
}

#[derive(Serialize)]
struct Offer {
    format: ExportTarget,
    purpose: &'static str,
    objections: Vec<String>,
}

/// What a run hands over, and its gain over the stock baseline.
pub(super) fn headline(summary: &Summary) -> (&'static str, Gain) {
    summary.menu.as_ref().map_or(("champion", summary.test.over_baseline()), |menu| ("menu", menu.over_baseline))
}

impl Answer {
    pub fn new(job: &Job, summary: Option<&Summary>, result: &Playbook, menu: &Menu) -> Self {
        let outcome = |summary: &Summary| {
            let ((subject, gain), test) = (headline(summary), &summary.test);
            Outcome {
                verdict: gain.verdict(subject),
                gain,
                is_clear: gain.is_clear(),
                fights: test.fights,
                baseline: test.baseline.clone(),
                win_rates: job.can_be_won().then_some([test.champion_score.win_rate, test.baseline_score.win_rate]),
                over_game_default: summary.menu.as_ref().map(|menu| menu.over_game_default.to_string()),
            }
        };
        let evolved = dishes(result).into_iter().filter(|_| job.evolve.contains(&Evolvable::Profiles));
        let cards = evolved.map(|dish| Card {
            rules: dish.preset.profile.to_string(),
            validators: dish.preset.profile.validators.iter().map(ToString::to_string).collect(),
            name: dish.preset.name,
            description: dish.preset.description,
        });
        let offer =
            |format: ExportTarget| Offer { format, purpose: format.purpose(), objections: format.objections(menu) };
        Self {
            result: summary.map(outcome),
            presets: cards.collect(),
            settings: result.other_rules(),
            exports: ExportTarget::for_job(job).map(offer).collect(),
        }
    }
}
