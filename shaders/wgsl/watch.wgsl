// Watch: under fog, who is in the enemy's sight, and what the enemy remembers.

// What a fight has only under fog. Pairs are by side.
struct Fog {
    // As of the last review or dispatch; each thread has its own in registers.
    dossiers: array<Dossier, SLOTS>,
    duties: array<Duty, SLOTS>,
    intel: array<Intel, 2>,
    // The ground scouts, and the air scouts, that each town has cost.
    losses: array<array<array<atomic<u32>, NO_TOWN + 1>, 2>, 2>,
    heatmaps: array<array<atomic<u32>, HEAT_CELLS>, 2>,
    accounts: array<Accounts, 2>,
    labours: array<Labour, select(1u, SLOTS, HAS_MATCH)>,
}

var<workgroup> sights: array<u32, select(1u, THREADS, HAS_FOG)>;

var<private> dossier: Dossier;
var<private> duty: Duty;

fn start_fog() {
    sights[thread(slot)] = kind.sight;
    dossier = fogs[fight_index].dossiers[slot];
    duty = fogs[fight_index].duties[slot];
    duty.claim = select(duty.claim, NO_CELL, dispatch.first_tick == 0);
}

fn save_fog() {
    fogs[fight_index].dossiers[slot] = dossier;
    fogs[fight_index].duties[slot] = duty;
}

// Works out whether the enemy sees the unit, and updates the enemy's memory of it.
fn watch() {
    let is_remembered = dossier.memory == KNOWN && kind.is_structure == 1;
    if unit.health == 0 && !is_remembered {
        return;
    }
    var is_seen = (extras.flags & REVEALED) != 0;
    var is_place_seen = false;
    for (var watcher = first_slot(1 - side); watcher < end_slot(1 - side); watcher++) {
        is_seen |= has_flags(watcher, LIVING) & is_in_sight(watcher, Vector(unit.x, unit.y), kind.radius);
        is_place_seen |= has_flags(watcher, LIVING) & is_in_sight(watcher, Vector(dossier.x, dossier.y), kind.radius);
    }
    is_seen &= unit.health > 0 && !(kind.is_cloaked == 1 && (extras.flags & HIDDEN) != 0);
    if unit.health > 0 {
        extras.flags = (extras.flags & ~HIDDEN) | (HIDDEN * u32(!is_seen));
        marks[thread(slot)] = extras.flags;
    }
    if is_seen {
        dossier = Dossier(KNOWN, select(tick, dossier.known_since, dossier.memory == KNOWN), tick, unit.x, unit.y);
    } else if is_remembered && is_place_seen {
        write_off();
    }
}

// Whether a unit sees any part of a circle.
fn is_in_sight(watcher: u32, centre: Vector, circle: u32) -> bool {
    let reach = sights[thread(watcher)] + circle;
    return length_squared(centre - position(watcher)) <= reach * reach;
}

// The enemy knows that the unit is gone.
fn write_off() {
    dossier.memory = min(dossier.memory, SEEN);
}

// A unit cannot follow an enemy into the fog, even until its next scan.
fn lose_sight() {
    unit.quarry = select(unit.quarry, NOBODY, is_unseen(unit.quarry));
    extras.threat = select(extras.threat, NOBODY, is_unseen(extras.threat));
    extras.casting = select(extras.casting, NO_ABILITY, is_unseen(extras.cast_target));
}

fn is_unseen(other: u32) -> bool {
    return is_living(other) && side_of(other) != side && is_hidden(other);
}
