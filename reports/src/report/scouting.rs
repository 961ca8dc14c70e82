//! The figure of where the scouts went in one fight.

use std::collections::BTreeMap;

use anyhow::Result;
use sim_kernel::TICKS_PER_SECOND;
use sim_kernel::replay::Replay;
use sim_kernel::scenario::Side;

use crate::charts::{Figure, Heatmaps, ScoutingRecord, Trail};
use crate::replay::{Contestant, Showing};

/// There is none without fog. `fight` is a sentence that says which fight it is.
pub(super) fn figure<'a>(showing: &'a Showing<'_>, fight: &str) -> Result<Option<Figure<'a>>> {
    let scenario = showing.arena.scenario();
    if !scenario.has_fog() {
        return Ok(None);
    }
    let records = showing.ours.iter().map(|ours| record(showing, ours)).collect::<Result<_>>()?;
    let subtitle = format!("{fight} Heat is as of its end.");
    Ok(Some(Figure::new("scouting", "Where the scouts went", subtitle, Heatmaps { scenario, records })))
}

fn record<'a>(showing: &Showing<'_>, ours: &'a Contestant) -> Result<ScoutingRecord<'a>> {
    let (lineup, scenario, setup) = (showing.lineup(ours)?, showing.arena.scenario(), &showing.setup);
    let mut replay = Replay::new(&lineup, 0, setup);
    let (mut trails, mut afoot, mut buildings) = (Vec::new(), BTreeMap::<usize, Trail>::new(), BTreeMap::new());
    let outcome = loop {
        replay.play_until(replay.ticks() + TICKS_PER_SECOND);
        let mut earlier = std::mem::take(&mut afoot);
        for scout in replay.scouts(Side::Ours) {
            let fresh = Trail { pool: scout.pool, points: Vec::new(), ends_in_death: false };
            afoot.entry(scout.unit).or_insert(earlier.remove(&scout.unit).unwrap_or(fresh)).points.push(scout.at);
        }
        let is_dead = |unit| replay.survivors(Side::Ours).all(|survivor| survivor.id.unit != unit);
        trails.extend(earlier.into_iter().map(|(unit, trail)| Trail { ends_in_death: is_dead(unit), ..trail }));
        let standing =
            replay.survivors(Side::Theirs).filter(|unit| scenario.roster.units[unit.unit_type].is_structure());
        buildings.extend(standing.map(|unit| (unit.id.unit, unit.at)));
        if let Some(outcome) = replay.outcome() {
            break outcome;
        }
    };
    trails.extend(afoot.into_values());
    let briefing = replay.briefing(Side::Ours).expect("the scenario has fog");
    Ok(ScoutingRecord {
        label: &ours.label,
        trails,
        heatmap: replay.heatmap(Side::Ours).collect(),
        towns: briefing.towns.iter().map(|town| town.at).collect(),
        enemy_buildings: buildings.into_values().collect(),
        result: outcome.scouting(Side::Ours),
        margin: setup.margin(&outcome),
    })
}
