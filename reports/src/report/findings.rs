//! Figures of what a run found.

use populations::run::{Grid, Summary, Survival};
use sim_kernel::control::{Part, Playbook};
use sim_kernel::names;
use sim_kernel::scenario::Side;

use crate::charts::style::*;
use crate::charts::{Bar, Bars, Figure, Mark};

/// A chart of more than this many shows the largest.
const MOST_BARS: usize = 40;

pub(super) fn signed(number: f64) -> String {
    format!("{number:+.3}")
}

/// Keeps the bars that lie furthest from zero at the least, and says so.
fn keep_largest(bars: &mut Vec<Bar>) -> String {
    let assured = |bar: &Bar| bar.interval.map_or(0.0, |[low, high]| low.max(-high));
    let (all, mut order) = (bars.len(), Vec::from_iter(0..bars.len()));
    order.sort_by(|&one, &other| assured(&bars[other]).total_cmp(&assured(&bars[one])));
    order.truncate(MOST_BARS);
    let mut places = 0..;
    bars.retain(|_| places.next().is_some_and(|place| order.contains(&place)));
    if all > MOST_BARS { format!(" These are the clearest {MOST_BARS} of {all}.") } else { String::new() }
}

pub(super) fn worth(summary: &Summary) -> Option<Figure<'static>> {
    let validators =
        summary.presets().iter().flat_map(|preset| preset.validators.iter().map(move |validator| (preset, validator)));
    let mut bars = validators
        .map(|(preset, validator)| Bar::of_gain(&preset.name, &validator.sentence, validator.worth, 1.0))
        .collect();
    let subtitle = format!("What the whole result loses on test fights without it.{}", keep_largest(&mut bars));
    (!bars.is_empty())
        .then(|| Figure::new("validators", "Each validator's worth", subtitle, Bars::of_gains("Margin", signed, bars)))
}

fn grid(name: &'static str, title: &str, meaning: &str, grid: &Grid) -> Option<Figure<'static>> {
    let subtitle = format!("{meaning} Each figure is from {} test setups.", grid.samples);
    (!grid.rows.is_empty() && !grid.columns.is_empty()).then(|| Figure::new(name, title, subtitle, grid.clone()))
}

pub(super) fn by_unit(summary: &Summary) -> Option<Figure<'static>> {
    let meaning = "The margin gained when one unit takes a preset in place of Game Default, or an ability in place of the \
        roster's profile, while the others keep theirs.";
    let Grid { rows, left_out, .. } = &summary.study.by_unit;
    let part =
        format!(" These are {} of {}; more `test_fights` would show the rest.", rows.len(), rows.len() + left_out);
    grid(
        "units",
        "Presets by unit",
        &[meaning, if *left_out > 0 { &part } else { "" }].concat(),
        &summary.study.by_unit,
    )
}

pub(super) fn by_opponent(summary: &Summary) -> Option<Figure<'static>> {
    let meaning = "The margin gained over Game Default against each opponent, when all our units take one preset.";
    grid("opponents", "Presets by opponent", meaning, &summary.study.by_opponent)
}

pub(super) fn by_build(summary: &Summary) -> Option<Figure<'static>> {
    let meaning = "The margin of each build table of ours against each opponent. Above zero, ours is ahead.";
    grid("builds", "Build tables by opponent", meaning, &summary.study.by_build)
}

pub(super) fn balance(summary: &Summary) -> Option<Figure<'static>> {
    let mut changed: Vec<_> = summary.study.survival.iter().filter(|row| row.change.gain != 0.0).collect();
    changed.sort_by(|one, other| {
        (one.side as u8).cmp(&(other.side as u8)).then(other.change.gain.total_cmp(&one.change.gain))
    });
    let bar = |Survival { side, unit, baseline, change }: &Survival| {
        let heading = if *side == Side::Ours { "Our units" } else { "Their units" };
        Bar::of_gain(heading, format!("{}, from {:.0}%", names::spaced(unit), 100.0 * baseline), *change, 100.0)
    };
    let mut bars = changed.into_iter().map(bar).collect();
    let subtitle = format!(
        "The change in the share of each type that outlives a fight, when our side leaves the stock baseline.{}",
        keep_largest(&mut bars)
    );
    let chart =
        (!bars.is_empty()).then(|| Bars::of_gains("Percentage points", |points| format!("{points:+.1}"), bars))?;
    Some(Figure::new("balance", "Which units gain and lose", subtitle, chart))
}

pub(super) fn sturdiness(summary: &Summary) -> Option<Figure<'static>> {
    let twists =
        summary.sturdiness.twists.iter().map(|(twist, &gain)| Bar::of_gain("", format!("Other {twist}"), gain, 1.0));
    let bars = [Bar::of_gain("", "As trained", summary.test.over_baseline(), 1.0)].into_iter().chain(twists).collect();
    let kept = summary.sturdiness.share_kept.map(|share| format!(" It keeps {:.0}% of its gain.", 100.0 * share));
    let subtitle = format!(
        "The champion's gain over the stock baseline with stats off by up to 10%, bodies by 20%, or scans twice or half \
        as often.{}",
        kept.unwrap_or_default()
    );
    let chart = Bars::of_gains("Margin", signed, bars);
    (!summary.sturdiness.twists.is_empty()).then(|| Figure::new("sturdiness", "Sturdiness", subtitle, chart))
}

pub(super) fn weights([baseline, result]: [&Playbook; 2]) -> Figure<'static> {
    let rivals = [(baseline, "Stock baseline", SILVER), (result, "Evolved", DEEP_BLUE)];
    let bars = Part::Scouting.settings().filter(|setting| setting.path()[0] == "weights").flat_map(|setting| {
        rivals.map(|(playbook, name, colour)| {
            let (label, value) =
                (format!("{}, {}", setting.path()[1], name.to_lowercase()), playbook.settings[setting].decimal());
            Bar { heading: String::new(), label, value, interval: None, colour }
        })
    });
    let legend = rivals.map(|(_, name, colour)| (Mark::Patch(colour), name.to_owned())).into();
    let subtitle = "The heat that a start, an expansion or other ground gains a second; the factors on a town that is our \
        own, empty or occupied; and the cost of a cell of travel.";
    let chart = Bars { quantity: "Weight", format: |weight| weight.to_string(), bars: bars.collect(), legend };
    Figure::new("weights", "Scouting weights", subtitle, chart)
}
