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
        let is_list_stale = is_milestone || (HAS_BIRTHS && atomicLoad(&born_before[fight]) == now);
        if is_list_stale && is_running && unit.health > 0 && kind.step > 0 && kind.solid == 1 {
            find_neighbours();
        }
        if now % dispatch.scan_period == 0 {
            scan_sides(is_running, now);
        }
        let has_walked = is_running && act();
        workgroupBarrier();
        resolve(is_running, has_walked);
        now++;
        if is_running {
            is_running = now < dispatch.tick_limit && stands(0, now) && stands(1, now);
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
        if HAS_EXTRAS {
            saved_extras[index * SLOTS + slot] = extras;
        }
        if HAS_FOG {
            save_fog();
        }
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
        // The host counts each workgroup as cut short until it gets here.
        atomicSub(&counters[COUNTER_CUT_SHORT], 1u);
    }
}

// Spawns the unit, or takes it up where the last dispatch left it.
fn start(index: u32) {
    let in_batch = dispatch.first_fight + index;
    let pairing = in_batch / dispatch.setups;
    first_spawn = in_batch % dispatch.setups * SLOTS;
    let ours = pairing / dispatch.their_players;
    let theirs = dispatch.our_players + pairing % dispatch.their_players + spawns[first_spawn].opponent;
    fight_index = index;
    player_index = select(ours, theirs, side == 1);
    player = players[player_index];
    enemy_player = players[select(theirs, ours, side == 1)];
    kind = kinds[true_kind(slot)];
    if dispatch.first_tick == 0 {
        unit = spawned(spawns[first_spawn + slot]);
        extras = fresh_extras();
    } else {
        unit = saved[index * SLOTS + slot].unit;
        missiles = saved[index * SLOTS + slot].missiles;
        if HAS_EXTRAS {
            extras = saved_extras[index * SLOTS + slot];
        }
    }
    if HAS_FOG {
        start_fog();
    }
    publish_body(dispatch.first_tick);
    count_pillar();
    if slot == 0 {
        atomicAdd(&fights_running, 1u);
    }
}

fn scan_sides(is_running: bool, now: u32) {
    if is_running {
        survey();
    }
    let is_alive = is_running && unit.health > 0;
    if HAS_CLOAK && is_alive && kind.is_cloaked == 1 {
        detect();
    }
    if HAS_FOG && is_running {
        watch();
    }
    if HAS_FOG && now % dispatch.review_period == 0 {
        review(is_running);
    }
    if (dispatch.gauges & (1u << GAUGE_EXPECTED)) != 0 {
        workgroupBarrier();
        if is_running {
            announce_hits();
        }
        workgroupBarrier();
        settle_expected();
    }
    if SHARES_VERDICTS && is_alive {
        appraise();
    }
    workgroupBarrier();
    let is_due = is_running && tick % player.scan_period == 0;
    if HAS_FOG && is_alive {
        lose_sight();
    }
    if is_alive && is_due {
        let is_scanner = !HAS_FOG || (duty.is_scout == 0 && kind.duty != DUTY_BUILD);
        if HAS_EXTRAS {
            choose(is_scanner);
        }
        if is_scanner {
            scan();
        } else {
            stand_down();
        }
    }
    unit.attacker = select(unit.attacker, NOBODY, is_due);
}

// With extras, a refund can call off a blast or a suicide, so it must be known before the rest is settled.
fn resolve(is_running: bool, has_walked: bool) {
    if is_running && unit.health > 0 {
        take_strikes();
    }
    if HAS_EXTRAS {
        workgroupBarrier();
        if is_running {
            take_refund();
        }
    }
    if is_running {
        settle(has_walked);
    }
    workgroupBarrier();
    if is_running && !HAS_EXTRAS {
        take_refund();
    }
    // Each unit clears only its own bit, so this need not wait for those that set theirs in the next tick.
    if is_running && HAS_BLASTS && has_blasted {
        atomicAnd(&blasters[fight][side][number() / 32], ~(1u << (number() % 32)));
    }
}

fn stands(of_side: u32, now: u32) -> bool {
    let reinforced_until = select(dispatch.ours_reinforced_until, dispatch.theirs_reinforced_until, of_side == 1);
    return atomicLoad(&pillars[fight][of_side]) > 0 || (HAS_BIRTHS && now < reinforced_until);
}

fn spawned(spawn: Spawn) -> Unit {
    var fresh: Unit;
    fresh.x = spawn.x;
    fresh.y = spawn.y;
    fresh.kind = spawn.kind;
    fresh.health = spawn.health * spawn.is_present;
    fresh.shields = spawn.shields * spawn.is_present;
    fresh.energy = spawn.energy;
    fresh.stream = spawn.stream;
    fresh.hurt_at = LONG_AGO;
    fresh.quarry = NOBODY;
    fresh.attacker = NOBODY;
    fresh.victim = NOBODY;
    return fresh;
}
