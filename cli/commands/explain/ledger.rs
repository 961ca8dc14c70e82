//! What `explain` says of a match.

use std::fmt;

use sim_kernel::ledger::{Balance, Builder, Ledger, Odds, Project};

use super::{listed, point};
use crate::output::table;

pub fn write_ledger(formatter: &mut fmt::Formatter<'_>, ledger: &Ledger) -> fmt::Result {
    let Ledger { resources, moods, population, army_value, attacking, builders } = ledger;
    let header = ["Resource", "Stored", "Storage", "Income", "Expected use"];
    writeln!(formatter, "\n{}", table(header, 1, resources.iter().map(balance_row)))?;
    writeln!(formatter, "\nMoods: {}", listed(moods.iter().cloned()))?;
    writeln!(
        formatter,
        "{population} units and structures. The army is worth {army_value}, and {attacking} of it are attacking."
    )?;
    writeln!(
        formatter,
        "\n{}",
        table(["Builder", "Marker", "Building", "Odds of a draw now"], 4, builders.iter().map(builder_row))
    )
}

fn balance_row(Balance { name, stored, storage, income, expected_use }: &Balance) -> [String; 5] {
    [
        name.clone(),
        format!("{stored:.0}"),
        format!("{storage:.0}"),
        format!("{income:.1}"),
        format!("{expected_use:.1}"),
    ]
}

fn builder_row(builder: &Builder) -> [String; 4] {
    let project =
        builder.project.as_ref().map_or("nothing".to_owned(), |Project { unit_type, at, progress, is_approaching }| {
            let stage = if *is_approaching { "on its way".to_owned() } else { format!("{:.0}%", 100.0 * progress) };
            format!("{unit_type} at {}, {stage}", point(*at))
        });
    let mut odds: Vec<_> = builder.odds.iter().collect();
    odds.sort_by(|one, other| other.chance.total_cmp(&one.chance).then(one.obstacle.cmp(&other.obstacle)));
    let line = |alike: &[&Odds]| match alike[0].obstacle {
        Some(obstacle) => format!("{obstacle}: {}", listed(alike.iter().map(|odds| odds.unit_type.clone()))),
        None => listed(alike.iter().map(|odds| format!("{} {:.0}%", odds.unit_type, 100.0 * odds.chance))),
    };
    let lines: Vec<_> = odds.chunk_by(|one, other| one.obstacle == other.obstacle).map(line).collect();
    [format!("{} {}", builder.unit_type, builder.unit), builder.marker.to_string(), project, lines.join("\n")]
}
