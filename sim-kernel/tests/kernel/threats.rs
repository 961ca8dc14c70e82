//! Threat levels: each line of the Protoss table, and the rules that it leaves to ratios and tech.

use sim_kernel::briefing::{Cause, Threat};
use sim_kernel::roster::Category::{self, *};
use sim_kernel::roster::Level::{self, *};

use crate::stage::Stage;

/// Each of these sees the whole showground. `Army` counters everything but never gets to shoot, and `Gun` kills all.
const WATCHERS: &str = "[roster]\nextends = 'sc2'\n[roster.units]
    Eye = { health = 10, speed = 0, radius = 1, sight = 32 }
    Army = { like = 'Eye', value = 9000, detection = 32, weapon = { targets = ['ground', 'air'], damage = 1, range = 0, cooldown = 1 } }
    Gun = { like = 'Army', weapon = { damage = 9000, range = 32 } }
    Radar = { like = 'Eye', detection = 32, attributes = ['Structure'] }";

fn threat(category: Category, ours: &str, theirs: &str, playbook: &str) -> Threat {
    let army = |types: &str, x| -> String {
        types.split_whitespace().map(|unit| format!("{{ unit = '{unit}', at = [{x}, 16], order = 'hold' }},")).collect()
    };
    let scenario = format!(
        "mission = 'recon'\nsize = [128, 32]\nours = [{}]\ntheirs = [{} {}]\n{WATCHERS}",
        army(ours, 4),
        army(theirs, 30),
        army("Nexus Gateway", 120),
    );
    Stage::of(&scenario).playbook(playbook).briefing(4.0).threats.remove(category as usize)
}

/// In each line, any one of the sightings that commas separate gives the level.
fn check(category: Category, lines: &[(Level, &str, &str)]) {
    for &(level, ours, sightings) in lines {
        for theirs in sightings.split(',') {
            assert_eq!(threat(category, ours, theirs, "").level, level, "{category}: {ours} sees {theirs}");
        }
    }
}

#[test]
fn ground_to_ground() {
    check(
        GroundToGround,
        &[
            (Possible, "Army", ",Pylon"),
            (Expected, "Army", "Gateway,Forge"),
            (Structures, "Army", "PhotonCannon"),
            (Light, "Gun", "Zealot,Stalker"),
            (Moderate, "Army", "Zealot,Stalker,Colossus,DarkTemplar,HighTemplar,Sentry,Archon,Immortal"),
            (Moderate, "Eye Zergling Zergling Zergling Zergling", "Zealot"),
            (High, "Eye Zergling Zergling Zergling", "Zealot"),
            (High, "Eye SpawningPool", "Zealot"),
            (Severe, "Eye Overlord", "Zealot"),
        ],
    );
}

#[test]
fn ground_to_air() {
    check(
        GroundToAir,
        &[
            (Possible, "Army", ",Gateway,Zealot,Immortal"),
            (Expected, "Army", "Forge,CyberneticsCore"),
            (Structures, "Army", "PhotonCannon"),
            (Light, "Gun", "Stalker"),
            (Moderate, "Army", "Stalker,HighTemplar,Sentry,Archon"),
            (High, "Eye Zergling", "Stalker"),
            (Severe, "Eye", "Stalker"),
        ],
    );
}

#[test]
fn air_to_ground() {
    check(
        AirToGround,
        &[
            (None, "Army", ",PhotonCannon"),
            (Possible, "Army", "CyberneticsCore"),
            (Expected, "Army", "Stargate"),
            (Expected, "Eye", "Stargate"),
            (Light, "Army", "Phoenix"),
            (Moderate, "Army", "Mothership,VoidRay,FleetBeacon"),
            (High, "Army", "Carrier"),
            (High, "Gun", "Carrier"),
            (High, "Eye HydraliskDen", "Phoenix,VoidRay"),
            (High, "Eye SporeCrawler", "Phoenix"),
            (Severe, "Eye Roach RoachWarren", "Phoenix,VoidRay,Carrier"),
        ],
    );
}

#[test]
fn air_to_air() {
    check(
        AirToAir,
        &[
            (None, "Army", ","),
            (Possible, "Army", "CyberneticsCore"),
            (Expected, "Army", "Stargate"),
            (Light, "Gun", "Phoenix,VoidRay"),
            (Moderate, "Army", "FleetBeacon,VoidRay,Phoenix,Mothership"),
            (High, "Army", "Carrier"),
            (High, "Eye Spire", "Phoenix"),
            (Severe, "Eye Roach", "Phoenix"),
        ],
    );
}

#[test]
fn detection() {
    check(
        Detection,
        &[
            (Possible, "Army", ","),
            (Possible, "Eye", "Observer"),
            (Expected, "Army", "Forge"),
            (Structures, "Army", "PhotonCannon"),
            (Light, "Army", "RoboticsFacility"),
            (Moderate, "Army", "Observer"),
            (High, "Army", "Observer Observer,Observer Observer Observer"),
            (High, "Radar", "Observer Observer RoboticsFacility PhotonCannon"),
        ],
    );
}

#[test]
fn stealth() {
    check(
        Stealth,
        &[
            (None, "Army", ",PhotonCannon"),
            (Possible, "Army", "TwilightCouncil"),
            (Light, "Army", "RoboticsFacility,Observer"),
            (Light, "Gun", "Observer"),
            (Light, "Eye", "RoboticsFacility"),
            (Moderate, "Army", "DarkShrine,DarkTemplar"),
            (High, "Eye Lair", "DarkShrine"),
            (High, "Radar", "DarkShrine,DarkTemplar"),
            (Severe, "Eye", "DarkShrine"),
        ],
    );
}

#[test]
fn terran_and_zerg_have_tables_too() {
    check(GroundToAir, &[(Structures, "Army", "MissileTurret,SporeCrawler"), (Moderate, "Army", "Marine,Hydralisk")]);
    check(AirToGround, &[(Expected, "Army", "Starport,Spire"), (High, "Army", "Battlecruiser,BroodLord")]);
}

#[test]
fn the_ratio_for_high_is_the_playbooks() {
    let level = |ratio| {
        threat(GroundToGround, "Eye Zergling", "Zealot", &format!("scouting.safety.high_ratio = {ratio}")).level
    };
    assert_eq!([level(3.9), level(4.0)], [High, Moderate]);
}

#[test]
fn each_level_names_its_cause_and_its_sighting() {
    for (category, ours, theirs, cause, behind) in [
        (Stealth, "Army", "Zealot", Cause::Start, ""),
        (GroundToAir, "Army", "Forge Zealot Stalker", Cause::Sighted, "Stalker"),
        (GroundToGround, "Eye Zergling", "Forge Zealot", Cause::Outvalued, "Zealot"),
        (Detection, "Army", "Observer Forge Observer", Cause::Several, "Observer"),
        (AirToAir, "Eye Spire", "Stargate Phoenix", Cause::NoCounter, "Phoenix"),
        (Stealth, "Eye", "DarkShrine TwilightCouncil", Cause::NoTech, "DarkShrine"),
    ] {
        let threat = threat(category, ours, theirs, "");
        assert_eq!((threat.cause, &*threat.sighting.map(|seen| seen.unit_type).unwrap_or_default()), (cause, behind));
    }
}
