//! Whom each of our units picks at one scan, and why. It only observes the CPU reference.

use serde::Serialize;

use crate::briefing::Briefing;
use crate::control::{Playbook, Profile};
use crate::cpu::Choice;
use crate::input::{InputError, Result};
use crate::ledger::Ledger;
use crate::replay::{Replay, Sighting, UnitId};
use crate::roster::{Ability, Target};
use crate::scenario::Side;
use crate::{Arena, Fixed, Lineup, STEPS_PER_CELL, Setup, TICKS_PER_SECOND};

/// One scan of our side.
#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    /// When it happens.
    pub tick: u32,
    /// The same, in game seconds.
    pub seconds: f64,
    /// One for each profile of each survivor.
    pub picks: Vec<UnitPick>,
    /// Under fog: what our side knows and plans. Scouts have no picks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scouting: Option<Briefing>,
    /// In a match: our economy, moods and builders.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub economy: Option<Ledger>,
}

/// What one profile of one unit found.
#[derive(Clone, Debug, Serialize)]
pub struct UnitPick {
    /// The unit's number in its army.
    pub unit: usize,
    /// Its type.
    #[serde(rename = "type")]
    pub unit_type: String,
    /// `attack`, or a weapon's or an ability's name.
    pub slot: String,
    /// Whom it will attack through this slot.
    pub target: Option<UnitId>,
    /// That unit's type.
    pub target_type: Option<String>,
    /// Why that unit, or why none.
    pub reason: Reason,
    /// The rules that it used.
    pub profile: Profile,
    /// The legal targets in its scan radius, best first.
    pub candidates: Vec<Candidate>,
}

/// Why a scan ended as it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::VariantArray)]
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
    /// The profile retaliates, and that unit hit this one or an ally near it.
    #[strum(to_string = "it attacked this unit or an ally near it")]
    Provoked,
    /// The unit's other weapon has the target.
    #[strum(to_string = "its other weapon is in use")]
    OtherWeapon,
    /// No legal target is near enough.
    #[strum(to_string = "nobody within reach")]
    NobodyNear,
    /// An ability has candidates, but none matches.
    #[strum(to_string = "nothing matches, so the ability is held")]
    Held,
    /// An ability lacks energy, or is cooling down.
    #[strum(to_string = "not enough energy, or still cooling down")]
    NotReady,
    /// The unit is stunned, merging, or using an earlier ability.
    #[strum(to_string = "busy with something else")]
    Busy,
}

/// One unit that a profile could pick.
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
    // Under fog it must be a scan at which our side also reviews what it knows.
    let scan_period = lineup.players[0].scan_period;
    let is_whole = |period: &u32| !arena.scenario().has_fog() || period.is_multiple_of(arena.review_period());
    let period = (1..).map(|scans| scans * scan_period).find(is_whole).expect("two periods have a common multiple");
    let tick = tick.next_multiple_of(period);
    let mut replay = Replay::new(&lineup, 0, setup);
    replay.play_until(tick);
    if let Some(outcome) = replay.outcome() {
        let last_scan = (outcome.ticks - 1) / period * period;
        return Err(InputError::new(format!("this fight is over after {} s", in_seconds(outcome.ticks)))
            .help(format!("its last scan is at {} s", in_seconds(last_scan)))
            .at("--at"));
    }
    let (picks, scanned) = replay.scan(Side::Ours, ours);
    Ok(Explanation {
        tick,
        seconds: in_seconds(tick),
        picks,
        scouting: scanned.briefing(Side::Ours),
        economy: scanned.ledger(Side::Ours, ours),
    })
}

impl Replay<'_, '_> {
    /// What a side that is [about to scan](Replay::is_about_to_scan) will pick by its playbook, and a copy of the fight
    /// as that scan leaves it. The copy is for looking at, not for playing on.
    pub fn scan(&self, side: Side, playbook: &Playbook) -> (Vec<UnitPick>, Self) {
        let mut copy = self.clone();
        copy.fight.observe();
        let before: Vec<_> = copy.fight.scanners(side).iter().map(|slot| copy.sighting(slot)).collect();
        copy.fight.scan_now(side);
        let picks = |unit| [weapon_picks(&copy, playbook, unit), ability_picks(&copy, playbook, unit)];
        (before.iter().flat_map(picks).flatten().collect(), copy)
    }
}

fn weapon_picks(replay: &Replay<'_, '_>, playbook: &Playbook, before: &Sighting<'_>) -> Vec<UnitPick> {
    let (fight, side, slot) = (&replay.fight, before.id.side, before.id.slot(replay.arena));
    let state = fight.units.get(slot);
    let profiles = playbook.profiles_of(replay.arena.troop(state.kind));
    let target = replay.sighting(slot).target;
    let pick = |(index, &(name, profile)): (usize, &(&str, &Profile))| {
        let rule = replay.arena.kinds[state.kind as usize].first_rule + index as u32;
        let candidates = candidates(replay, slot, profile, fight.weapon_choices(side, slot, rule).collect());
        let is_in_use = profiles.len() == 1 || state.quarry_weapon as usize == index;
        let reason = match candidates.first() {
            _ if target.is_none() => Reason::NobodyNear,
            _ if is_in_use && state.is_provoked == 1 => Reason::Provoked,
            _ if !is_in_use => Reason::OtherWeapon,
            Some(best) if Some(best.id) != target => Reason::Kept,
            Some(best) if best.rank > 0 => Reason::BestMatch,
            Some(_) => Reason::NoMatch,
            None if target == before.target && profile.retarget != Default::default() => Reason::Kept,
            None => Reason::Acquired,
        };
        unit_pick(replay, before, (name, profile), (target.filter(|_| is_in_use), reason), candidates)
    };
    profiles.iter().enumerate().map(pick).collect()
}

fn ability_picks(replay: &Replay<'_, '_>, playbook: &Playbook, before: &Sighting<'_>) -> Vec<UnitPick> {
    let (fight, side, slot) = (&replay.fight, before.id.side, before.id.slot(replay.arena));
    let (troop, extras) = (replay.arena.troop(fight.units.kind[slot]), &fight.extras[slot]);
    let pick = |(ability, index): (&Ability, u32)| {
        let profile = playbook.ability_profile(troop, ability);
        let candidates = candidates(replay, slot, profile, fight.ability_choices(side, slot, index).collect());
        let target = (extras.casting == index).then(|| UnitId::of_slot(replay.arena, extras.cast_target as usize));
        let reason = match candidates.first() {
            Some(best) if Some(best.id) == target && best.rank > 0 => Reason::BestMatch,
            _ if target.is_some() => Reason::Kept,
            _ if !fight.can_use(slot, index) => Reason::NotReady,
            None => Reason::NobodyNear,
            Some(best) if best.rank == 0 => Reason::Held,
            Some(_) => Reason::Busy,
        };
        unit_pick(replay, before, (&ability.name, profile), (target, reason), candidates)
    };
    troop.abilities.iter().zip(0..).filter(|(ability, _)| ability.target != Target::Caster).map(pick).collect()
}

fn unit_pick(
    replay: &Replay<'_, '_>,
    unit: &Sighting<'_>,
    (slot, profile): (&str, &Profile),
    (target, reason): (Option<UnitId>, Reason),
    candidates: Vec<Candidate>,
) -> UnitPick {
    UnitPick {
        unit: unit.id.unit,
        unit_type: unit.unit_type.to_owned(),
        slot: slot.to_owned(),
        target,
        target_type: target.map(|target| replay.sighting(target.slot(replay.arena)).unit_type.to_owned()),
        reason,
        profile: profile.clone(),
        candidates,
    }
}

/// Describes choices, each with the bits of the validators that it passed, best first.
fn candidates(
    replay: &Replay<'_, '_>,
    slot: u32,
    profile: &Profile,
    mut choices: Vec<(Choice, u32)>,
) -> Vec<Candidate> {
    choices.sort_by(|one, other| other.cmp(one));
    let describe = |(choice, passed): (Choice, u32)| {
        let sighting = replay.sighting(choice.slot());
        Candidate {
            id: sighting.id,
            unit_type: sighting.unit_type.to_owned(),
            distance: f64::from(replay.fight.bodies.gap(slot, choice.slot())) / f64::from(STEPS_PER_CELL),
            health: sighting.health,
            shields: sighting.shields,
            passed: (0..profile.validators.len()).filter(|index| passed >> index & 1 == 1).collect(),
            rank: choice.rank(),
        }
    };
    choices.into_iter().map(describe).collect()
}
