// Accounts: at each review of a match, a side takes its income, pays for its projects, and finds its moods.
//
// The side's first thread does all of it, since spending goes to the earliest unit.

fn keep_accounts() {
    take_income();
    for (var builder = first_slot(side); builder < end_slot(side); builder++) {
        if fogs[fight_index].labours[builder].instalments > 0 {
            carry_project_on(builder);
        }
    }
    count_lines();
    muster();
    let accounts = &fogs[fight_index].accounts[side];
    accounts.stores = array(min(accounts.stores[0], accounts.storage[0]), min(accounts.stores[1], accounts.storage[1]));
    var moods = 0u;
    for (var mood = 0u; mood < plans[player.plan].mood_count; mood++) {
        moods |= u32(all_hold(plans[player.plan].moods[mood])) << mood;
    }
    accounts.moods = moods;
}

fn line_count(of_side: u32) -> u32 {
    return select(OUR_LINES, THEIR_LINES, of_side == 1);
}

fn line_at(of_side: u32, index: u32) -> Line {
    return lines[of_side * OUR_LINES + index];
}

fn pair(amounts: array<u32, 2>) -> vec2<u32> {
    return vec2(amounts[0], amounts[1]);
}

// It also closes the orders that were delivered at the last review.
fn take_income() {
    var income = vec2(0u);
    var room = vec2(0u);
    var standing = 0u;
    for (var index = 0u; index < line_count(side); index++) {
        let line = line_at(side, index);
        var living = 0u;
        for (var other = line.first_slot; other < line.end_slot; other++) {
            living += u32(is_living(other));
            fogs[fight_index].labours[other].order %= DELIVERED;
        }
        income += living * pair(line.income);
        room += living * pair(line.storage);
        standing |= u32(living > 0) << index;
    }
    let accounts = &fogs[fight_index].accounts[side];
    let first = vec2(dispatch.first_mass, dispatch.first_energy);
    let stores = pair(accounts.stores) + first * u32(tick == 0) + income * dispatch.review_period / SECOND;
    accounts.stores = array(stores.x, stores.y);
    accounts.income = array(income.x, income.y);
    accounts.storage = array(room.x, room.y);
    accounts.committed = array(0u, 0u);
    accounts.standing = standing;
}

// A builder at its site pays the next instalment, if both resources suffice. What a lost project has cost is gone.
fn carry_project_on(builder: u32) {
    let labour = fogs[fight_index].labours[builder];
    let accounts = &fogs[fight_index].accounts[side];
    let index = kinds[true_kind(labour.product)].line;
    let line = line_at(side, index);
    let cost = pair(line.cost);
    let due = cost / labour.instalments + vec2<u32>(vec2(labour.paid) < cost % labour.instalments);
    let is_short = due > pair(accounts.stores);
    let is_starved = any(is_short & (pair(accounts.income) == vec2(0u)));
    let is_there = is_at_site(builder, index);
    if !is_living(builder) || is_starved || (is_there && is_taken_by_enemy(builder, line)) {
        end_project(builder, UNORDERED);
        return;
    }
    if is_there && !any(is_short) {
        accounts.stores = array(accounts.stores[0] - due.x, accounts.stores[1] - due.y);
        fogs[fight_index].labours[builder].paid++;
        if labour.paid + 1 == labour.instalments {
            deliver(builder, line);
            return;
        }
    }
    commit(index);
}

fn commit(index: u32) {
    let accounts = &fogs[fight_index].accounts[side];
    let committed = pair(accounts.committed) + pair(plans[player.plan].entries[index].expected_use);
    accounts.committed = array(committed.x, committed.y);
}

// A unit comes out of its builder on the side that faces the middle of the map.
fn deliver(builder: u32, line: Line) {
    let product = &fogs[fight_index].labours[fogs[fight_index].labours[builder].product];
    if line.is_structure == 0 {
        let middle = Vector(dispatch.map_width, dispatch.map_height) / 2;
        let outward = direction(middle - position(builder)) * i32(radius(builder) + line.radius);
        let door = inside(position(builder) + outward / DIRECTION_LENGTH);
        let place = select(position(builder), door, can_reach(builder, door));
        product.place_x = place.x;
        product.place_y = place.y;
    }
    end_project(builder, DELIVERED);
}

fn end_project(builder: u32, order: u32) {
    let labour = &fogs[fight_index].labours[builder];
    labour.instalments = 0;
    labour.paid = 0;
    fogs[fight_index].labours[labour.product].order = order;
}

fn count_lines() {
    let accounts = &fogs[fight_index].accounts[side];
    accounts.population = 0;
    for (var index = 0u; index < line_count(side); index++) {
        let line = line_at(side, index);
        var count = 0u;
        for (var other = line.first_slot; other < line.end_slot; other++) {
            count += u32(is_living(other) || fogs[fight_index].labours[other].order != UNORDERED);
        }
        accounts.counts[index] = count;
        accounts.population += count;
    }
}

fn all_hold(bounds: array<Bound, MAX_THRESHOLDS>) -> bool {
    var holds = true;
    for (var index = 0u; index < MAX_THRESHOLDS; index++) {
        let bound = bounds[index];
        let value = reading(bound.reading);
        holds &= ((bound.accepts >> (u32(value >= bound.value) + u32(value > bound.value))) & 1) == 1;
    }
    return holds;
}

// A percentage is rounded down to a whole one.
fn reading(which: u32) -> u32 {
    let accounts = &fogs[fight_index].accounts[side];
    let index = which % 2;
    if which < READ_PERCENTS {
        return accounts.stores[index];
    } else if which < READ_INCOMES {
        return accounts.stores[index] / RESOURCE_UNIT * 100 / max(accounts.storage[index] / RESOURCE_UNIT, 1u) * RESOURCE_UNIT;
    } else if which < READ_ARMY {
        return accounts.income[index];
    } else if which == READ_ARMY {
        return accounts.army_worth * RESOURCE_UNIT;
    } else if which == READ_TIME {
        return tick * RESOURCE_UNIT / SECOND;
    }
    return fogs[fight_index].intel[side].levels[which - READ_TIME - 1] * RESOURCE_UNIT;
}
