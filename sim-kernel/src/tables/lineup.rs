//! The playbooks' tables.

use super::Arena;
use super::doctrine::doctrine;
use super::layout::*;
use super::plan::plan;
use super::rows::{Rows, Use};
use crate::control::{Playbook, Profile, Setting};
use crate::input::Result;
use crate::roster::{Target, Weapon};
use crate::scenario::{Side, Troop};
use crate::{Fixed, Setup};

/// Playbooks for both sides of an arena, compiled for the simulator.
///
/// A back end plays each of our playbooks against each of theirs on each setup. Outcomes come in
/// that order: by our playbook, then by theirs, then by setup.
pub struct Lineup<'a> {
    pub(crate) arena: &'a Arena,
    /// Our playbooks, and those of theirs that each setup is played against.
    pub(crate) counts: [usize; 2],
    /// The arena's systems, and those that the playbooks add.
    pub(crate) systems: u32,
    /// Ours, then theirs.
    pub(crate) players: Vec<Player>,
    pub(crate) rules: Vec<Rule>,
    /// In a match, one for each player.
    pub(crate) plans: Vec<Plan>,
    pub(crate) rows: Rows,
}

/// A rule that waits for its row.
struct Request {
    player: usize,
    row: usize,
    has_second: bool,
    widest_radius: u32,
}

impl<'a> Lineup<'a> {
    /// Compiles the playbooks. It fails if one's scan period does not suit the scenario.
    pub fn new(arena: &'a Arena, ours: &[Playbook], theirs: &[Playbook]) -> Result<Self> {
        Self::reusing(Rows::default(), arena, ours, theirs)
    }

    /// Like [`Lineup::new`], with the rows of an earlier lineup of **the same arena**.
    pub fn reusing(rows: Rows, arena: &'a Arena, ours: &[Playbook], theirs: &[Playbook]) -> Result<Self> {
        let (counts, players) = ([ours.len(), theirs.len()], Vec::with_capacity(ours.len() + theirs.len()));
        let mut lineup = Self {
            arena,
            counts,
            systems: arena.systems,
            players,
            rules: Vec::new(),
            plans: Vec::new(),
            rows: rows.trimmed(),
        };
        let mut requests = Vec::with_capacity(ours.len() * arena.rules(Side::Ours));
        lineup.rows.reserve(ours.len());
        for (side, playbooks) in Side::BOTH.into_iter().zip([ours, theirs]) {
            for playbook in playbooks {
                lineup.add_player(side, playbook, &mut requests)?;
            }
        }
        lineup.rows.compile(arena);
        for Request { player, row, has_second, widest_radius } in requests {
            let (player, row) = (&mut lineup.players[player], lineup.rows.rows[row]);
            player.gauges |= row.gauges;
            player.caster_gauges |= row.caster_gauges;
            lineup.rules.push(Rule { has_second: has_second.into(), widest_radius, ..row.rule });
        }
        Ok(lineup)
    }

    /// Has each setup played against just one of their playbooks: the one that [`Setup::against`] names.
    #[must_use]
    pub fn taking_turns(self) -> Self {
        Self { counts: [self.counts[0], 1], ..self }
    }

    /// What it has compiled, for [`Lineup::reusing`].
    pub fn into_rows(self) -> Rows {
        self.rows
    }

    /// The pairs of playbooks that each setup is played by.
    pub fn pairings(&self) -> usize {
        self.counts[0] * self.counts[1]
    }

    /// Our player and theirs in one fight.
    pub(crate) fn players_of(&self, pairing: usize, setup: &Setup) -> [Player; 2] {
        let theirs = self.counts[0] + pairing % self.counts[1] + setup.opponent();
        [self.players[pairing / self.counts[1]], self.players[theirs]]
    }

    fn add_player(&mut self, side: Side, playbook: &Playbook, requests: &mut Vec<Request>) -> Result<()> {
        let skill = |setting| playbook.settings[setting];
        let fraction = |setting| Fixed::nearest(skill(setting).exact() / 100.0).bits();
        let (arena, player) = (self.arena, self.players.len());
        self.players.push(Player {
            scan_period: playbook.scan_period_in(arena.scenario())?,
            first_rule: requests.len() as u32,
            stim_floor: fraction(Setting::StimFloor),
            stim_dry_floor: fraction(Setting::StimDryFloor),
            stim_enemy_worth: skill(Setting::StimEnemyValue).exact().ceil() as u32,
            merge_below_energy: skill(Setting::MergeBelowEnergy).bits(),
            merge_keep: skill(Setting::MergeKeep).exact() as u32,
            kiting_gap: skill(Setting::KitingDistance).steps(),
            plan: self.plans.len() as u32,
            doctrine: if arena.scenario().has_fog() { doctrine(&playbook.settings) } else { Doctrine::default() },
            ..Player::default()
        });
        self.plans.extend(arena.scenario().terms.map(|_| plan(playbook.build_table(), arena.scenario(), side)));
        if self.players[player].kiting_gap > 0 {
            self.systems |= SYSTEM_KITING | SYSTEM_EXTRAS;
        }
        let troops = arena.muster(side).fielded().zip(arena.first_kind(side)..);
        for (troop, kind) in troops.clone() {
            let profiles = playbook.profiles_of(troop);
            let (has_two, widest_radius) = (profiles.len() == 2, widest_radius(troop, &profiles, playbook));
            // Where two weapons share a profile, the first rule covers both and the second finds nothing.
            for slot in 0..troop.unit.profile_slots() {
                let row = match profiles.get(slot) {
                    Some((_, profile)) if has_two => self.rows.request(kind, Use::Weapon(slot as u8), profile),
                    Some((_, profile)) => self.rows.request(kind, Use::Attack, profile),
                    None => self.rows.request(kind, Use::Nothing, &Profile::default()),
                };
                requests.push(Request { player, row, has_second: has_two && slot == 0, widest_radius });
            }
        }
        for (troop, kind) in troops {
            for (ability, index) in troop.abilities.iter().zip(0..) {
                let row = self.rows.request(kind, Use::Ability(index), playbook.ability_profile(troop, ability));
                requests.push(Request { player, row, has_second: false, widest_radius: 0 });
            }
        }
        Ok(())
    }
}

fn widest_radius(troop: &Troop, profiles: &[(&str, &Profile)], playbook: &Playbook) -> u32 {
    let radius = |weapon: &Weapon, profile: &Profile| profile.scan_radius.of(weapon).max(weapon.range).steps();
    let weapons =
        troop.unit.weapons.iter().zip(profiles.iter().cycle()).map(|(weapon, (_, profile))| radius(weapon, profile));
    let spells = troop.abilities.iter().filter(|ability| ability.target == Target::Enemy);
    let spells = spells.map(|ability| radius(&ability.as_weapon(), playbook.ability_profile(troop, ability)));
    weapons.chain(spells).max().unwrap_or(0)
}
