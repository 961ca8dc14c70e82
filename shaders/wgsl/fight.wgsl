// The tick loop. Every fight of a dispatch is at the same tick, so barriers are reached together.

@compute @workgroup_size(THREADS)
fn play(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    fight = lane / SLOTS;
    slot = lane % SLOTS;
    side = side_of(slot);
    let index = workgroup.x * FIGHTS + fight;
    let was_running = index < dispatch.fights && outcomes[index].ticks == 0;
    if was_running {
        start(index);
    }

    var is_running = was_running;
    var ticks = 0u;
    var now = dispatch.first_tick;
    var laps = 0u;
    loop {
        laps++;
        let is_milestone = now == dispatch.first_tick || now % NEIGHBOUR_TICKS == 0;
        if now == dispatch.end_tick {
            break;
        }
        if is_milestone {
            if workgroupUniformLoad(&fights_running) == 0 {
                break;
            }
        }
        tick = now;
        if is_milestone && is_running && unit.health > 0 && kind.step > 0 && kind.flying == 0 {
            find_neighbours();
        }
        if now % dispatch.scan_period == 0 {
            scan_sides(is_running);
        }
        let has_walked = is_running && act();
        workgroupBarrier();
        if is_running {
            resolve(has_walked);
        }
        workgroupBarrier();
        now++;
        if is_running {
            take_refund();
            is_running = now < dispatch.tick_limit && both_sides_live();
            ticks = now;
            if !is_running && slot == 0 {
                atomicSub(&fights_running, 1u);
            }
        }
    }

    // A driver that caps loops leaves this one at its end, not by a `break`, and so a lap short.
    if laps != now - dispatch.first_tick + 1 {
        atomicAdd(&counters[COUNTER_CUT_SHORT], 1u);
    }
    if was_running && (is_running || dispatch.saves_ended == 1) {
        saved[index * SLOTS + slot] = Saved(unit, missiles);
    }
    let has_ended = was_running && !is_running;
    if has_ended {
        add_to_totals();
    }
    workgroupBarrier();
    if has_ended && slot == 0 {
        outcomes[index] = score(ticks);
    }
    if lane == 0 {
        atomicAdd(&counters[COUNTER_TICKS], now - dispatch.first_tick);
        atomicAdd(&counters[COUNTER_RUNNING], u32(atomicLoad(&fights_running) > 0));
    }
}

// Spawns the unit, or takes it up where the last dispatch left it.
fn start(index: u32) {
    let number = dispatch.first_fight + index;
    let pairing = number / dispatch.setups;
    let ours = pairing / dispatch.their_players;
    let theirs = dispatch.our_players + pairing % dispatch.their_players;
    player = players[select(ours, theirs, side == 1)];
    enemy_player = players[select(theirs, ours, side == 1)];
    if dispatch.first_tick == 0 {
        unit = spawned(spawns[number % dispatch.setups * SLOTS + slot]);
    } else {
        unit = saved[index * SLOTS + slot].unit;
        missiles = saved[index * SLOTS + slot].missiles;
    }
    kind = kinds[unit.kind];
    publish_body();
    atomicAdd(&survivors[fight][side], u32(unit.health > 0));
    if slot == 0 {
        atomicAdd(&fights_running, 1u);
    }
}

fn scan_sides(is_running: bool) {
    if is_running {
        survey();
    }
    if (dispatch.gauges & (1u << GAUGE_EXPECTED)) != 0 {
        workgroupBarrier();
        if is_running {
            announce_hits();
        }
        workgroupBarrier();
        settle_expected();
    }
    let is_alive = is_running && unit.health > 0;
    if is_alive {
        appraise();
    }
    workgroupBarrier();
    if is_alive && tick % player.scan_period == 0 {
        scan();
    }
}

fn both_sides_live() -> bool {
    return atomicLoad(&survivors[fight][0]) > 0 && atomicLoad(&survivors[fight][1]) > 0;
}

fn spawned(spawn: Spawn) -> Unit {
    var fresh: Unit;
    fresh.x = spawn.x;
    fresh.y = spawn.y;
    fresh.kind = spawn.kind;
    fresh.health = spawn.health;
    fresh.shields = spawn.shields;
    fresh.energy = spawn.energy;
    fresh.stream = spawn.stream;
    fresh.hurt_at = LONG_AGO;
    fresh.quarry = NOBODY;
    fresh.victim = NOBODY;
    return fresh;
}
