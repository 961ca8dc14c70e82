//! Figures of one match as it went.

use anyhow::Result;
use plotters::style::{BLACK, Color, RGBColor};
use sim_kernel::TICKS_PER_SECOND;
use sim_kernel::ledger::Ledger;
use sim_kernel::replay::Replay;
use sim_kernel::roster::{Category, Level};
use sim_kernel::scenario::Side;
use strum::VariantArray;

use crate::charts::style::*;
use crate::charts::{Curve, Curves, Figure, Scale, Strips};
use crate::replay::{Contestant, Showing};

/// From pale to dark, so that their order shows without colour.
const LEVEL_COLOURS: [RGBColor; 7] = [
    RGBColor(255, 240, 200),
    RGBColor(253, 215, 130),
    RGBColor(250, 178, 70),
    RGBColor(235, 130, 30),
    RGBColor(195, 80, 10),
    RGBColor(135, 45, 10),
    RGBColor(60, 20, 5),
];

/// One second of a match.
struct Moment {
    /// Ours, then theirs.
    ledgers: [Ledger; 2],
    levels: Vec<Level>,
}

fn moments(showing: &Showing<'_>, ours: &Contestant) -> Result<Vec<Moment>> {
    let lineup = showing.lineup(ours)?;
    let (mut replay, mut moments) = (Replay::new(&lineup, 0, &showing.setup), Vec::new());
    while replay.outcome().is_none() {
        replay.play_until(replay.ticks() + TICKS_PER_SECOND);
        let ledgers =
            replay.ledger(Side::Ours, &ours.playbook).zip(replay.ledger(Side::Theirs, &showing.theirs.playbook));
        let Some((ledgers, briefing)) = ledgers.zip(replay.briefing(Side::Ours)) else { break };
        moments.push(Moment {
            ledgers: ledgers.into(),
            levels: briefing.threats.iter().map(|threat| threat.level).collect(),
        });
    }
    Ok(moments)
}

/// Of the last of a showing's playbooks, beside the first. There are none unless it is a match.
pub(super) fn figures(showing: &Showing<'_>) -> Result<Vec<Figure<'static>>> {
    if showing.arena.scenario().terms.is_none() {
        return Ok(Vec::new());
    }
    let (baseline, result) = (&showing.ours[0], &showing.ours[showing.ours.len() - 1]);
    let (stock, own) = (moments(showing, baseline)?, moments(showing, result)?);
    let Some(first) = own.first() else { return Ok(Vec::new()) };
    let scale = Scale::Seconds(stock.len().max(own.len()) as u64);
    let curves = |read: &dyn Fn(&Ledger) -> f64| {
        let rivals = [
            (&stock, Side::Ours, &baseline.label, BLACK),
            (&own, Side::Theirs, &showing.theirs.label, VERMILION),
            (&own, Side::Ours, &result.label, DEEP_BLUE),
        ];
        let curve = |(moments, side, label, colour): (&Vec<Moment>, Side, &String, RGBColor)| Curve {
            label: if side == Side::Ours { label.clone() } else { format!("Its opponent, {label}") },
            style: colour.stroke_width(if colour == DEEP_BLUE { 3 } else { 2 }),
            is_dashed: colour == BLACK,
            points: moments
                .iter()
                .zip(1..)
                .map(|(moment, second)| (f64::from(second), read(&moment.ledgers[side as usize])))
                .collect(),
        };
        rivals.map(curve).into()
    };
    let [mass, energy] = first.ledgers[0].resources.each_ref().map(|resource| &resource.name);
    let income = curves(&|ledger| ledger.resources.iter().map(|resource| resource.income).sum());
    let army = curves(&|ledger| ledger.army_value.into());
    let table = result.playbook.build_table();
    let states = |mood: &String| {
        let state = if table.heeds(mood) { 1 } else { 2 };
        own.iter().map(|moment| state * usize::from(moment.ledgers[0].moods.contains(mood))).collect()
    };
    let moods = Strips {
        states: vec![
            ("Holds, and an entry names it".to_owned(), DEEP_BLUE),
            ("Holds, to no effect".to_owned(), SILVER),
        ],
        strips: table.moods.keys().map(|mood| (mood.clone(), states(mood))).collect(),
    };
    let levels = |&category: &Category| {
        (category.to_string(), own.iter().map(|moment| moment.levels[category as usize] as usize).collect())
    };
    let threats = Strips {
        states: Level::VARIANTS[1..].iter().map(Level::to_string).zip(LEVEL_COLOURS).collect(),
        strips: Category::VARIANTS.iter().map(levels).collect(),
    };
    Ok(vec![
        Figure::new(
            "income",
            "Income",
            format!("In the typical match: {mass} and {energy} together."),
            Curves { curves: income, ..Curves::new(scale, "A second") },
        ),
        Figure::new(
            "army",
            "Army value",
            "In the typical match: what the living fighters are worth.",
            Curves { curves: army, ..Curves::new(scale, "Value") },
        ),
        Figure::new("threats", "Threat levels", "In the typical match: what our side made of its sightings.", threats),
        Figure::new("moods", "Moods", "In the typical match: the moods that decided what our side could build.", moods),
    ])
}
