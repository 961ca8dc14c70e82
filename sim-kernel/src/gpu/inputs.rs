//! What the shader reads of a lineup and its setups.

use bytemuck::Pod;

use super::buffers::upload;
use super::{Device, Shelf};
use crate::Setup;
use crate::scenario::Side;
use crate::tables::{Dispatch, Lineup, Routes, Spawn};

/// The read-only bindings, in order.
pub(super) type Tables = [wgpu::Buffer; 17];

/// Uploads the batch's own tables, and those of its scenario that are not on the shelf.
pub(super) fn tables(
    device: &Device,
    shelf: &mut Shelf<wgpu::Buffer>,
    lineup: &Lineup<'_>,
    setups: &[Setup],
) -> Tables {
    let (arena, tests) = (lineup.arena, &lineup.rows.tests);
    let spawns: Vec<&[Spawn]> = setups.iter().map(|setup| &setup.spawns[..]).collect();
    [
        shelved(device, shelf, &arena.kinds),
        shelved(device, shelf, &arena.matchups),
        upload(device, &[&lineup.players]),
        upload(device, &[&lineup.rules]),
        upload(device, &[&tests.prospects]),
        upload(device, &[&tests.intervals]),
        upload(device, &[&tests.comparisons]),
        upload(device, &spawns),
        shelved(device, shelf, &arena.actions),
        shelved(device, shelf, &arena.effects),
        shelved(device, shelf, &arena.statuses),
        shelved(device, shelf, arena.routes.as_ref().map_or(&[], Routes::table)),
        shelved(device, shelf, &arena.atlas.spots),
        shelved(device, shelf, &arena.omens),
        shelved(device, shelf, &arena.estate.lines),
        shelved(device, shelf, &arena.estate.sites),
        upload(device, &[&lineup.plans]),
    ]
}

fn shelved<T: Pod>(device: &Device, shelf: &mut Shelf<wgpu::Buffer>, table: &[T]) -> wgpu::Buffer {
    shelf.find_or(table, || upload(device, &[table]))
}

/// The uniforms that hold for a whole batch.
pub(super) fn uniforms(lineup: &Lineup<'_>, setups: &[Setup]) -> Dispatch {
    let arena = lineup.arena;
    Dispatch {
        unit_limit: arena.estate.unit_limit,
        first_mass: arena.estate.first_stores[0],
        first_energy: arena.estate.first_stores[1],
        setups: setups.len() as u32,
        our_players: lineup.counts[0] as u32,
        their_players: lineup.counts[1] as u32,
        tick_limit: arena.tick_limit(),
        scan_period: arena.scenario().scan_period,
        gauges: lineup.players.iter().fold(0, |gauges, player| gauges | player.gauges | player.caster_gauges),
        map_width: arena.map_size().x,
        map_height: arena.map_size().y,
        our_kinds: arena.first_kind(Side::Theirs),
        rest: arena.rest,
        ours_reinforced_until: arena.reinforced_until[0],
        theirs_reinforced_until: arena.reinforced_until[1],
        review_period: arena.review_period(),
        heat_columns: arena.atlas.columns,
        starts: arena.atlas.starts,
        mainland: arena.atlas.mainland,
        ..Dispatch::default()
    }
}
