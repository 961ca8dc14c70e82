//! What `explain` says of a fight under fog.

use std::fmt;

use sim_kernel::briefing::{Briefing, Scout, Threat, Town};

use super::{listed, point};
use crate::output::table;

pub fn write_briefing(formatter: &mut fmt::Formatter<'_>, briefing: &Briefing) -> fmt::Result {
    let Briefing { threats, buildings, units, scouts, towns } = briefing;
    writeln!(formatter, "\n{}", table(["Threat", "Level", "Why"], 3, threats.iter().map(threat_row)))?;
    let buildings = buildings.iter().map(|building| format!("{} at {}", building.unit_type, point(building.at)));
    writeln!(formatter, "\nKnown buildings: {}", listed(buildings))?;
    writeln!(formatter, "Known units: {}", listed(units.iter().map(|(unit, count)| format!("{count} {unit}"))))?;
    if scouts.is_empty() {
        writeln!(formatter, "\nNo unit is scouting.")?;
    } else {
        writeln!(formatter, "\n{}", table(["Scout", "At", "Claim"], 3, scouts.iter().map(scout_row)))?;
    }
    if !towns.is_empty() {
        let header = ["Town", "At", "Found", "Heat", "Risks"];
        writeln!(formatter, "\n{}", table(header, 5, towns.iter().enumerate().map(town_row)))?;
    }
    Ok(())
}

fn threat_row(threat: &Threat) -> [String; 3] {
    let sighting = threat.sighting.as_ref().map(|seen| {
        let fate = if seen.is_gone { ", now gone" } else { "" };
        format!(": {} at {}, last seen at {} s{fate}", seen.unit_type, point(seen.at), seen.seconds)
    });
    [threat.category.to_string(), threat.level.to_string(), format!("{}{}", threat.cause, sighting.unwrap_or_default())]
}

fn scout_row(scout: &Scout) -> [String; 3] {
    let claim = scout.claim.map_or(format!("none; in the {} pool", scout.pool), |cell| {
        let town = cell.town.map(|town| format!(" in town {town}")).unwrap_or_default();
        let sacrifice = if scout.is_sacrifice { ", as a sacrifice" } else { "" };
        format!("{}{town}, heat {:.0}{sacrifice}", point(cell.at), cell.heat)
    });
    [format!("{} {}", scout.unit_type, scout.unit), point(scout.at), claim]
}

fn town_row((number, town): (usize, &Town)) -> [String; 5] {
    let hazards = town.hazardous.iter().map(|plane| format!("hazardous for {plane} scouts"));
    // The first clause for each pool is enough to read. JSON has them all.
    let firsts = town.barred.chunk_by(|one, other| one.scouts == other.scouts).map(|bars| &bars[0]);
    let bars = firsts.map(|bar| format!("no {} scouts: {} ({})", bar.scouts, bar.reason, bar.clause));
    let risks: Vec<_> = hazards.chain(bars).collect();
    [
        format!("{number} {}", town.kind),
        point(town.at),
        town.state.to_string(),
        format!("{:.0}", town.heat),
        risks.join("\n"),
    ]
}
