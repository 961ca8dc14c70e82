// Build: each idle builder draws among the entries that it may build, and its side grants the wishes in turn.

// Where the builder goes: to its site or, if it has been idle for a while, on to its side's next marker.
fn builder_goal() -> Vector {
    if fogs[fight_index].labours[slot].instalments == 0 {
        make_wish();
    }
    let labour = fogs[fight_index].labours[slot];
    if labour.instalments > 0 || labour.wish > 0 {
        let index = select(kinds[true_kind(labour.product)].line, labour.wish - 1, labour.wish > 0);
        return Vector(labour.site_x, labour.site_y) * i32(!is_at_site(slot, index));
    }
    let goal = Vector(duty.goal_x, duty.goal_y);
    if is_zero(goal) && kind.step > 0 && tick / dispatch.review_period % IDLE_REVIEWS == IDLE_REVIEWS - 1 {
        return next_marker();
    }
    return goal;
}

fn marker_at(index: u32) -> Site {
    return sites[side * MARKERS + index];
}

fn point_of(site: Site) -> Vector {
    return Vector(site.x, site.y);
}

// The next after the nearest that is by one of the side's towns, and that the builder can get to; or zero.
fn next_marker() -> Vector {
    let nearest = nearest_marker();
    for (var later = 1u; later < MARKERS; later++) {
        let marker = marker_at((nearest + later) % MARKERS);
        if ((fogs[fight_index].intel[side].own >> marker.town) & 1) == 1 && can_reach(slot, point_of(marker)) {
            return point_of(marker);
        }
    }
    return ZERO;
}

fn nearest_marker() -> u32 {
    var nearest = vec2(0xffffffffu, 0u);
    for (var index = 0u; index < MARKERS; index++) {
        let distance = length_squared(point_of(marker_at(index)) - position(slot));
        nearest = select(nearest, vec2(distance, index), distance < nearest.x);
    }
    return nearest.y;
}

// Draws a line by weight. The wish stands if there is a site for it.
fn make_wish() {
    let marker = marker_at(nearest_marker());
    var total = 0u;
    for (var index = 0u; index < line_count(side); index++) {
        total += weight(index, marker.kind);
    }
    let ticket = wide_product(random(~unit.stream, tick), total).x;
    // Weights are worked out again, since an array of running totals would take every thread's registers.
    var running_total = 0u;
    for (var index = 0u; index < line_count(side) && total > 0; index++) {
        running_total += weight(index, marker.kind);
        if ticket < running_total {
            let site = find_site(index, marker);
            let labour = &fogs[fight_index].labours[slot];
            labour.wish = (index + 1) * u32(!is_zero(site));
            labour.site_x = site.x;
            labour.site_y = site.y;
            return;
        }
    }
}

// A line's weight in the builder's draw, at one kind of marker.
fn weight(index: u32, marker_kind: u32) -> u32 {
    let given = plans[player.plan].entries[index].weights[marker_kind] * ((kind.builds >> index) & 1);
    return given * u32(given > 0 && obstacle(index) == NO_OBSTACLE);
}

// The first thing that keeps the side from starting a unit of a line now.
fn obstacle(index: u32) -> u32 {
    let line = line_at(side, index);
    let entry = &plans[player.plan].entries[index];
    let accounts = &fogs[fight_index].accounts[side];
    var is_in_the_mood = false;
    for (var condition = 0u; condition < MAX_MOOD_CONDITIONS; condition++) {
        let required = entry.required[condition];
        is_in_the_mood |= (accounts.moods & required) == required && (accounts.moods & entry.excluded[condition]) == 0;
    }
    let means = pair(accounts.income) + pair(accounts.stores) / STORE_SECONDS;
    let expected_use = pair(entry.expected_use);
    if line.tech != 0 && (line.tech & accounts.standing) == 0 {
        return LACKS_TECH;
    } else if accounts.counts[index] >= min(entry.limit, line.end_slot - line.first_slot) {
        return AT_LIMIT;
    } else if accounts.population >= dispatch.unit_limit {
        return AT_UNIT_LIMIT;
    } else if !is_in_the_mood {
        return LACKS_MOODS;
    } else if !all_hold(entry.special) {
        return LACKS_SPECIAL;
    } else if any((expected_use > vec2(0u)) & (pair(accounts.committed) + expected_use > means)) {
        return LACKS_RESOURCES;
    }
    return NO_OBSTACLE;
}

// The earliest builder has the first claim on limits, resources and ground. One that is refused draws again next time.
fn grant_wishes() {
    for (var builder = first_slot(side); builder < end_slot(side); builder++) {
        let labour = &fogs[fight_index].labours[builder];
        if labour.wish == 0 {
            continue;
        }
        let index = labour.wish - 1;
        labour.wish = 0;
        let line = line_at(side, index);
        if obstacle(index) != NO_OBSTACLE || !is_free(index, Vector(labour.site_x, labour.site_y)) {
            continue;
        }
        var product = line.first_slot;
        while product < line.end_slot && !(is_available(product) && fogs[fight_index].labours[product].order == UNORDERED) {
            product++;
        }
        if product == line.end_slot {
            continue;
        }
        let work = kinds[true_kind(builder)].build_rate * dispatch.review_period;
        labour.instalments = (line.build_ticks * ONE + work - 1) / work;
        labour.product = product;
        let ordered = &fogs[fight_index].labours[product];
        ordered.order = ORDERED;
        ordered.place_x = labour.site_x;
        ordered.place_y = labour.site_y;
        fogs[fight_index].accounts[side].counts[index]++;
        fogs[fight_index].accounts[side].population++;
        commit(index);
    }
}
