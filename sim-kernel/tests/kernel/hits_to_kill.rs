//! Damage, armor, shields, bonuses and regeneration, against figures from the game's data.

use sim_kernel::roster::Roster;

use crate::stage::Stage;

/// The hits that one attacker lands on a defender that stands still and cannot answer.
/// An attacker that dies in its attack is sent again.
fn hits(attacker: &str, defender: &str, regenerates: bool) -> usize {
    let roster = Roster::standard();
    let steady = |weapon: &sim_kernel::roster::Weapon| format!("{{ name = '{}', random_delay = [0, 0] }}", weapon.name);
    let weapons: Vec<_> = roster.unit(attacker).unwrap().weapons.iter().map(steady).collect();
    let regeneration = if regenerates { "" } else { "health_regen = 0" };
    let stage = Stage::of(&format!(
        "time_limit = 600
        ours = [{{ unit = 'Attacker', at = [10, 16], waves = {{ every = 5, limit = 1 }} }}]
        theirs = [{{ unit = 'Dummy', at = [16, 16], order = 'hold' }}]
        [roster]
        extends = 'sc2'
        units.Attacker = {{ like = '{attacker}', abilities = [], weapons = [{}] }}
        [roster.units.Dummy]
        like = '{defender}'
        weapons = []
        abilities = []
        cloaked = false
        {regeneration}",
        weapons.join(", ")
    ));
    assert!(stage.play().0.last().unwrap()[1].is_empty(), "{attacker} never kills {defender}");
    stage.wounds(0).len()
}

#[test]
fn every_pair_within_the_roster_takes_the_games_number_of_hits() {
    let roster = Roster::standard();
    let mut checked = 0;
    for line in include_str!("hits_to_kill.csv").lines().filter(|line| !line.starts_with('#')) {
        let [attacker, defender, plain_hits, attacks, with_regeneration] = line.split(',').collect::<Vec<_>>()[..]
        else {
            panic!("{line}")
        };
        let (Ok(one), Ok(other)) = (roster.unit(attacker), roster.unit(defender)) else { continue };
        let hits_an_attack = one.weapons[one.weapon_for(other).unwrap()].attacks as usize;
        let landed = hits(attacker, defender, false);
        assert_eq!(
            [landed, landed.div_ceil(hits_an_attack)].map(|count| count.to_string()),
            [plain_hits, attacks],
            "{line}"
        );
        if !with_regeneration.is_empty() {
            assert_eq!(
                hits(attacker, defender, true).div_ceil(hits_an_attack).to_string(),
                with_regeneration,
                "{line}"
            );
        }
        checked += 1;
    }
    assert_eq!(checked, 54);
}
