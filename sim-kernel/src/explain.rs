//! Whom each of our units picks at one scan, and why. It only observes the CPU reference.

use serde::Serialize;

use crate::control::{Playbook, Profile};
use crate::input::{InputError, Result};
use crate::replay::{Replay, UnitId};
use crate::scenario::{Setup, Side};
use crate::{Arena, Fixed, Lineup, STEPS_PER_CELL, TICKS_PER_SECOND};

/// One scan of our side.
#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    /// When it happens.
    pub tick: u32,
    /// The same, in game seconds.
    pub seconds: f64,
    /// One for each profile of each armed survivor.
    pub picks: Vec<UnitPick>,
}

/// What one profile of one unit found.
#[derive(Clone, Debug, Serialize)]
pub struct UnitPick {
    /// The unit's number in our army.
    pub unit: usize,
    /// Its type.
    #[serde(rename = "type")]
    pub unit_type: String,
    /// `attack`, or a weapon's name.
    pub slot: String,
    /// Whom it will attack through this slot.
    pub target: Option<UnitId>,
    /// That unit's type.
    pub target_type: Option<String>,
    /// Why that unit, or why none.
    pub reason: Reason,
    /// The rules that it used.
    pub profile: Profile,
    /// The enemies in its scan radius, best first.
    pub candidates: Vec<Candidate>,
}

/// Why a scan ended as it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// The best candidate matched.
    #[strum(to_string = "the best match")]
    BestMatch,
    /// No candidate matched, so the pick was among all of them.
    #[strum(to_string = "nothing matches, so the pick is among all candidates")]
    NoMatch,
    /// The profile's `retarget` kept the last target.
    #[strum(to_string = "kept from an earlier scan")]
    Kept,
    /// There was no candidate, but an enemy in acquire range.
    #[strum(to_string = "no candidate, so the closest in acquire range")]
    Acquired,
    /// The unit's other weapon has the target.
    #[strum(to_string = "its other weapon is in use")]
    OtherWeapon,
    /// No enemy that it can hit is near enough.
    #[strum(to_string = "no enemy within reach")]
    NobodyNear,
}

/// One enemy that a profile could pick.
#[derive(Clone, Debug, Serialize)]
pub struct Candidate {
    /// Which it is.
    #[serde(flatten)]
    pub id: UnitId,
    /// Its type.
    #[serde(rename = "type")]
    pub unit_type: String,
    /// Cells between the two units' edges.
    pub distance: f64,
    /// Its health.
    pub health: Fixed,
    /// Its shields.
    pub shields: Fixed,
    /// The validators that it passed, from 0 in the profile's order.
    pub passed: Vec<usize>,
    /// Its rank under the profile's sort; 0 is no match.
    pub rank: u32,
}

/// Explains our first scan at or after `seconds` into the fight on `setup`.
pub fn explain(arena: &Arena, [ours, theirs]: &[Playbook; 2], setup: &Setup, seconds: f64) -> Result<Explanation> {
    let lineup = Lineup::new(arena, std::slice::from_ref(ours), std::slice::from_ref(theirs))?;
    let in_seconds = |ticks| f64::from(ticks) / f64::from(TICKS_PER_SECOND);
    let tick = ((seconds * f64::from(TICKS_PER_SECOND)).ceil() as u32).min(arena.tick_limit());
    let tick = tick.next_multiple_of(lineup.players[0].scan_period);
    let mut replay = Replay::new(&lineup, 0, setup);
    replay.play_until(tick);
    if let Some(outcome) = replay.outcome() {
        let last_scan = (outcome.ticks - 1) / lineup.players[0].scan_period * lineup.players[0].scan_period;
        return Err(InputError::new(format!("this fight is over after {} s", in_seconds(outcome.ticks)))
            .help(format!("its last scan is at {} s", in_seconds(last_scan)))
            .at("--at"));
    }
    let before: Vec<_> = replay.survivors(Side::Ours).collect();
    replay.fight.scan_side(Side::Ours);
    let picks = before.iter().flat_map(|unit| picks_of(&replay, ours, unit.id, unit.target)).collect();
    Ok(Explanation { tick, seconds: in_seconds(tick), picks })
}

fn picks_of(replay: &Replay<'_>, playbook: &Playbook, id: UnitId, earlier_target: Option<UnitId>) -> Vec<UnitPick> {
    let slot = id.slot(replay.arena);
    let state = &replay.fight.units[slot];
    let (group, unit_type) = replay.arena.model(state.kind);
    let profiles = playbook.profiles_of(group, unit_type);
    let target = replay.sighting(slot).target;
    let pick = |(index, &(name, profile)): (usize, &(&str, &Profile))| {
        let candidates =
            candidates(replay, slot, replay.arena.kinds[state.kind as usize].first_rule + index as u32, profile);
        let is_in_use = profiles.len() == 1 || state.quarry_weapon as usize == index;
        let reason = match candidates.first() {
            _ if target.is_none() => Reason::NobodyNear,
            _ if !is_in_use => Reason::OtherWeapon,
            Some(best) if Some(best.id) != target => Reason::Kept,
            Some(best) if best.rank > 0 => Reason::BestMatch,
            Some(_) => Reason::NoMatch,
            None if target == earlier_target && profile.retarget != Default::default() => Reason::Kept,
            None => Reason::Acquired,
        };
        let target = target.filter(|_| is_in_use);
        UnitPick {
            unit: id.unit,
            unit_type: unit_type.name.clone(),
            slot: name.to_owned(),
            target,
            target_type: target.map(|target| type_name(replay, target.slot(replay.arena))),
            reason,
            profile: profile.clone(),
            candidates,
        }
    };
    profiles.iter().enumerate().map(pick).collect()
}

fn candidates(replay: &Replay<'_>, slot: u32, rule: u32, profile: &Profile) -> Vec<Candidate> {
    let fight = &replay.fight;
    let enemies = fight.survivors(Side::Theirs).filter(|&enemy| fight.is_candidate(Side::Ours, slot, rule, enemy));
    let mut choices: Vec<_> = enemies.map(|enemy| fight.judge(Side::Ours, slot, rule, enemy)).collect();
    choices.sort_by(|one, other| other.cmp(one));
    let describe = |enemy: u32, rank| {
        let (sighting, passed) = (replay.sighting(enemy), fight.passed_by(Side::Ours, slot, rule, enemy));
        Candidate {
            id: sighting.id,
            unit_type: type_name(replay, enemy),
            distance: f64::from(fight.bodies.gap(slot, enemy)) / f64::from(STEPS_PER_CELL),
            health: sighting.health,
            shields: sighting.shields,
            passed: (0..profile.validators.len()).filter(|index| passed >> index & 1 == 1).collect(),
            rank,
        }
    };
    choices.into_iter().map(|choice| describe(choice.slot(), choice.rank())).collect()
}

fn type_name(replay: &Replay<'_>, slot: u32) -> String {
    replay.arena.model(replay.fight.units[slot].kind).1.name.clone()
}
