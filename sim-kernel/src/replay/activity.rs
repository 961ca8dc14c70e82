//! What a unit is in the middle of, between two ticks.

use serde::Serialize;

use super::{Replay, UnitId};
use crate::tables::*;

/// A unit's attack, casts and skills.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Activity<'a> {
    /// The ticks until it can start an attack.
    pub cooldown: f64,
    /// Whom its attack in progress is aimed at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub victim: Option<UnitId>,
    /// The ability that it is walking to cast, winding up or channelling.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cast: Option<Cast<'a>>,
    /// The ability that its scan has just chosen to cast on itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub urge: Option<&'a str>,
    /// The abilities that it could pay for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ready: Vec<&'a str>,
    /// The abilities whose status it bears, of those that skip such units.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bears: Vec<&'a str>,
    /// Whether it is held in the air.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_lifted: bool,
    /// Whom it is to merge with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partner: Option<UnitId>,
    /// The closest enemy that it outranges, if its side kites.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threat: Option<UnitId>,
}

/// An ability and its target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Cast<'a> {
    /// The ability's key.
    pub ability: &'a str,
    /// Its target.
    pub target: UnitId,
}

impl<'a> Replay<'a, '_> {
    /// What a living unit is doing.
    pub fn activity(&self, id: UnitId) -> Activity<'a> {
        let (arena, fight, slot) = (self.arena, &self.fight, id.slot(self.arena));
        let (unit, extras, abilities) = (fight.units.get(slot), &fight.extras[slot], &self.troop(id).abilities);
        let someone = |slot: u32| (slot != NOBODY).then(|| UnitId::of_slot(arena, slot as usize));
        let name = |ability: u32| abilities.get(ability as usize).map(|ability| ability.name.as_str());
        let all_abilities = arena.kinds.iter().zip(0..).flat_map(|(kind, index)| {
            arena.troop(index).abilities.iter().zip(&arena.actions[kind.first_ability as usize..])
        });
        let borne = all_abilities.filter(|(_, action)| extras.flags & action.status_bit != 0);
        Activity {
            cooldown: f64::from(unit.ready_at.saturating_sub(fight.tick * ONE)) / f64::from(ONE),
            victim: someone(unit.victim),
            cast: name(extras.casting)
                .zip(someone(extras.cast_target))
                .map(|(ability, target)| Cast { ability, target }),
            urge: name(extras.urge),
            ready: (0..abilities.len() as u32)
                .filter(|&ability| fight.can_use(slot, ability))
                .filter_map(name)
                .collect(),
            bears: Vec::from_iter(borne.map(|(ability, _)| ability.name.as_str()).collect::<indexmap::IndexSet<_>>()),
            is_lifted: extras.flags & LIFTED != 0,
            partner: someone(extras.partner),
            threat: someone(extras.threat),
        }
    }
}
