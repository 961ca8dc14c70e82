//! Score: sum up a fight that has ended.

use super::Fight;
use crate::math::hash;
use crate::scenario::Side;
use crate::tables::*;

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    pub fn score(&self) -> Outcome {
        let mut outcome = Outcome { ticks: self.tick, ..Outcome::default() };
        for side in Side::BOTH {
            outcome.standing |= u32::from(self.stands(side)) << side as u32;
            for slot in self.armies[side as usize] {
                let unit = self.units.get(slot);
                let vitality = unit.health + unit.shields;
                outcome.value[side as usize] += unit_value(self.kinds[slot], vitality);
                outcome.vitality[side as usize] += vitality.div_ceil(1 << VITALITY_SHIFT);
                if RICH {
                    let is_ours = u32::from(side == Side::Ours);
                    outcome.bases[side as usize] += self.kinds[slot].is_base * vitality.div_ceil(1 << VITALITY_SHIFT);
                    let fresh = unit_value(self.kinds[slot], self.spawns[slot].health + self.spawns[slot].shields);
                    outcome.arrived[side as usize] += self.extras[slot].arrivals * (fresh >> ARRIVAL_SHIFT);
                    outcome.health_spent += is_ours * (self.extras[slot].health_spent >> VITALITY_SHIFT);
                    outcome.healer_energy_spent += is_ours * (self.extras[slot].healer_energy_spent >> VITALITY_SHIFT);
                }
                outcome.digest = outcome.digest.wrapping_add(digest(slot, &unit));
            }
            if self.has(SYSTEM_FOG) {
                let lost = self.armies[side as usize].iter().map(|slot| self.fog.duties[slot].lost).sum();
                [outcome.knowledge[side as usize], outcome.search[side as usize]] = self.scouting_score(side, lost);
            }
        }
        outcome
    }

    /// A side's words of `knowledge` and `search`. A search that its own fall cut short would have lasted to the end.
    fn scouting_score(&self, side: Side, lost: u32) -> [u32; 2] {
        let (intel, tick_limit) = (&self.fog.intel[side as usize], self.lineup.arena.tick_limit());
        let share = |right: u32, in_question: u32| (right * ONE).checked_div(in_question).unwrap_or(ONE);
        let unfinished = intel.is_searching * u32::from(self.stands(side.enemy())) * (tick_limit - self.tick);
        [
            share(intel.towns_right, intel.towns_in_question)
                | share(intel.levels_right, intel.levels_in_question) << 16,
            (intel.search_ticks + unfinished).min(tick_limit) | lost.min(ONE) << 16,
        ]
    }
}

fn digest(slot: u32, unit: &Unit) -> u32 {
    let words =
        [unit.x as u32 | (unit.y as u32) << 16, unit.health, unit.shields, unit.energy, unit.ready_at, unit.quarry];
    words.into_iter().fold(slot, |digest, word| hash(digest ^ word))
}
