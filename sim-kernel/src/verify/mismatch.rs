//! Finding the first word in which the GPU's state differs from the reference's, and naming it.

use std::fmt;
use std::slice::Iter;

use serde::Serialize;

use super::Trial;
use crate::replay::{Replay, UnitId};
use crate::tables::{Accounts, Dossier, Duty, Extras, Intel, Labour, Outcome, Unit, layouts};

impl Trial {
    pub(super) fn unit_mismatch(
        &self,
        fight: usize,
        replay: &Replay<'_, '_>,
        gpu_words: [&[u32]; 3],
    ) -> Option<Mismatch> {
        let in_units = (0..self.arena.slots()).find_map(|slot| {
            let [gpu_unit, gpu_extras, _] = part(&gpu_words, slot, self.arena.slots());
            let (unit, extras) = (replay.fight.units.get(slot as u32), &replay.fight.extras[slot as u32]);
            let missiles = &replay.fight.missiles[slot as u32][..unit.missiles_in_flight as usize];
            let in_extras = || self.mismatch::<Extras>(fight, replay, words_of(extras).iter().zip(gpu_extras));
            let mismatch = self
                .mismatch::<Unit>(fight, replay, words_of(&unit).iter().chain(missiles).zip(gpu_unit))
                .or_else(in_extras)?;
            Some(Mismatch { unit: Some(UnitId::of_slot(&self.arena, slot)), ..mismatch })
        });
        in_units.or_else(|| self.fog_mismatch(fight, replay, &mut gpu_words[2].iter()))
    }

    /// `gpu` yields the words of the shader's `Fog`, or none in a battle.
    fn fog_mismatch(&self, fight: usize, replay: &Replay<'_, '_>, gpu: &mut Iter<'_, u32>) -> Option<Mismatch> {
        let (fog, slots) = (&replay.fight.fog, 0..self.arena.slots() as u32);
        let of_unit =
            |slot: u32| move |found| Mismatch { unit: Some(UnitId::of_slot(&self.arena, slot as usize)), ..found };
        let in_dossier =
            |slot| self.next_mismatch::<Dossier>(fight, replay, &fog.dossiers[slot], gpu).map(of_unit(slot));
        let tables = [("losses", words_of(&fog.losses)), ("heatmap", &fog.heatmaps[0]), ("heatmap", &fog.heatmaps[1])];
        (slots.clone().find_map(in_dossier))
            .or_else(|| {
                slots.clone().find_map(|slot| {
                    self.next_mismatch::<Duty>(fight, replay, &fog.duties[slot], gpu).map(of_unit(slot))
                })
            })
            .or_else(|| fog.intel.iter().find_map(|intel| self.next_mismatch::<Intel>(fight, replay, intel, gpu)))
            .or_else(|| {
                tables.into_iter().find_map(|(field, cpu)| {
                    Some(Mismatch { field, ..self.mismatch::<Intel>(fight, replay, cpu.iter().zip(&mut *gpu))? })
                })
            })
            .or_else(|| {
                fog.accounts.iter().find_map(|accounts| self.next_mismatch::<Accounts>(fight, replay, accounts, gpu))
            })
            .or_else(|| {
                slots.clone().find_map(|slot| {
                    self.next_mismatch::<Labour>(fight, replay, &fog.labours[slot], gpu).map(of_unit(slot))
                })
            })
    }

    /// Compares a struct with as many of the GPU's next words.
    fn next_mismatch<T: bytemuck::Pod>(
        &self,
        fight: usize,
        replay: &Replay<'_, '_>,
        cpu: &T,
        gpu: &mut Iter<'_, u32>,
    ) -> Option<Mismatch> {
        self.mismatch::<T>(fight, replay, words_of(cpu).iter().zip(gpu))
    }

    pub(super) fn score_mismatch(&self, fight: usize, replay: &Replay<'_, '_>, gpu: &Outcome) -> Option<Mismatch> {
        self.mismatch::<Outcome>(fight, replay, words_of(&replay.fight.score()).iter().zip(words_of(gpu)))
    }

    /// The first pair of words that differ, named by the field of `T` that holds them.
    fn mismatch<'a, 'b, T>(
        &self,
        fight: usize,
        replay: &Replay<'_, '_>,
        words: impl Iterator<Item = (&'a u32, &'b u32)>,
    ) -> Option<Mismatch> {
        let (word, (&cpu, &gpu)) = words.enumerate().find(|(_, (cpu, gpu))| cpu != gpu)?;
        let layout = layouts().into_iter().find(|layout| std::any::type_name::<T>().ends_with(layout.name))?;
        let field = layout.fields.iter().rfind(|field| field.offset <= 4 * word).filter(|_| 4 * word < layout.size);
        Some(Mismatch {
            scenario: self.arena.scenario().name.clone(),
            fight,
            tick: replay.ticks() - 1,
            is_first: false,
            unit: None,
            field: field.map_or("missiles", |field| field.name),
            cpu: cpu as i32,
            gpu: gpu as i32,
        })
    }
}

fn words_of<T: bytemuck::Pod>(value: &T) -> &[u32] {
    bytemuck::cast_slice(std::slice::from_ref(value))
}

/// One of `count` equal parts of each buffer.
pub(super) fn part(buffers: &[impl AsRef<[u32]>; 3], index: usize, count: usize) -> [&[u32]; 3] {
    buffers
        .each_ref()
        .map(|words| &words.as_ref()[index * (words.as_ref().len() / count)..][..words.as_ref().len() / count])
}

/// Where the two back ends part.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mismatch {
    /// The scenario's name.
    pub scenario: String,
    /// The fight's number within its trial.
    pub fight: usize,
    /// The tick, from 0, after which the states differ.
    pub tick: u32,
    /// Whether no earlier tick differs. If not, no unit differed when the fight was stepped through.
    pub is_first: bool,
    /// The first unit that differs, or none if only the score or a side's knowledge does.
    pub unit: Option<UnitId>,
    /// Its first field that differs.
    pub field: &'static str,
    /// The field's raw value in the reference.
    pub cpu: i32,
    /// Its raw value on the GPU.
    pub gpu: i32,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scenario, fight, tick, field, cpu, gpu, .. } = self;
        let when = if self.is_first { "first differs at" } else { "differs at" };
        let owner = self.unit.map_or("the fight".to_owned(), |id| format!("{} unit {}", id.side, id.unit));
        write!(
            formatter,
            "fight {fight} of `{scenario}` {when} tick {tick}: {owner} has `{field}` {cpu} on the CPU and {gpu} on the GPU"
        )
    }
}
