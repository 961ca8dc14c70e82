// Status: timed effects on a unit.

fn borne(until: u32, index: u32, phase: u32) -> u32 {
    return (until << 16) | (index << 11) | phase;
}

fn status_until(word: u32) -> u32 {
    return word >> 16;
}

fn status_index(word: u32) -> u32 {
    return (word >> 11) & 0x1f;
}

fn status_phase(word: u32) -> u32 {
    return word & 0x7ff;
}

// Gives a status, or renews it. With no place left, it takes that of the one that ends soonest.
fn afflict(index: u32) {
    var place = 0u;
    var phase = tick % statuses[index].period;
    for (var next = 0u; next < STATUS_PLACES; next++) {
        let word = extras.statuses[next];
        if word != 0 && status_index(word) == index {
            place = next;
            phase = status_phase(word);
            break;
        }
        if status_until(word) < status_until(extras.statuses[place]) {
            place = next;
        }
    }
    extras.statuses[place] = borne(tick + statuses[index].duration, index, phase);
}

fn end_statuses_on_attack() {
    for (var place = 0u; place < STATUS_PLACES; place++) {
        extras.statuses[place] *= 1 - statuses[status_index(extras.statuses[place])].ends_on_attack;
    }
}

// Ends the statuses that are over, lets the others pulse, and works out what they do in the next tick.
fn bear_statuses() {
    var speed = ONE;
    var pace = ONE;
    var flags = 0u;
    for (var place = 0u; place < STATUS_PLACES; place++) {
        let word = extras.statuses[place];
        if status_until(word) <= tick {
            extras.statuses[place] = 0;
            continue;
        }
        let status = statuses[status_index(word)];
        if (status.damage | status.heal) != 0 && tick % status.period == status_phase(word) {
            suffer(status.damage, status.damage, 0, status.heal);
        }
        speed = scaled(speed, max(status.speed, ONE * kind.is_frenzied));
        pace = min(scaled(pace, status.pace), 4 * ONE);
        flags |= status.flags | (1u << status_index(word));
    }
    extras.step = min(scaled(kind.step, speed), LONGEST_STEP);
    extras.pace = pace;
    extras.flags = (extras.flags & (HIDDEN | SPENT | GAVE_UP)) | flags;
}

// Takes damage, and then healing if the unit still lives.
fn suffer(shield_damage: u32, health_damage: u32, armor: u32, heal: u32) {
    if health_damage > 0 {
        take_hit(shield_damage, health_damage, armor);
    }
    if unit.health > 0 {
        unit.health = min(kind.max_health, unit.health + heal);
    }
}
