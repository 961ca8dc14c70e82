// Blast: splash, bounces and spells, as they land.
//
// A victim takes a tick's blasts after its direct hits: the enemy's first, each side's in its units' order.

// The bits that one slot of a chain takes.
const LINK_BITS = 9u;

fn link(links: i32, index: u32) -> u32 {
    return (u32(links) >> (index * LINK_BITS)) & ((1u << LINK_BITS) - 1);
}

// This tick's blast before its shape is worked out. Drivers inline every call, so that is done in one place.
var<private> aimed: Blast;

// Lands an action that was aimed at `victim`, who stood at `point`.
fn blast(index: u32, victim: u32, point: Vector, is_refundable: bool) {
    aimed = Blast(index, victim, point.x, point.y, 0, 0, u32(is_refundable));
    has_blasted = true;
}

fn publish_blast() {
    let index = aimed.action;
    let victim = aimed.victim;
    let point = Vector(aimed.x, aimed.y);
    let action = &actions[index];
    var centre = select(point, position(slot), action.is_around_caster == 1);
    var way = direction(point - position(slot));
    if action.shape == SHAPE_CROSS {
        way = turned_left(way);
    } else if action.shape == SHAPE_CHAIN {
        way = Vector(i32(chain(index, victim)), 0);
    } else if action.shape == SHAPE_SUMMON {
        let beside = inside(point - way * i32(radius(victim) + action.extent) / DIRECTION_LENGTH);
        centre = select(point, beside, is_open(beside));
    }
    blasts[thread(slot)] = Blast(index, victim, centre.x, centre.y, way.x, way.y, aimed.is_refundable);
    atomicOr(&blasters[fight][side][number() / 32], 1u << (number() % 32));
}

// The enemies that a hit leaps to, each the closest to the last.
fn chain(index: u32, victim: u32) -> u32 {
    let action = &actions[index];
    var last = victim;
    var links = NOBODY * (1 + (1u << LINK_BITS) + (1u << (2 * LINK_BITS)));
    for (var leap = 0u; leap < action.ring_count && last != NOBODY; leap++) {
        var closest = 0xffffffffu;
        var found = NOBODY;
        for (var next = first_slot(1 - side); next < end_slot(1 - side); next++) {
            let squared = length_squared(position(next) - position(last));
            let reach = radius(last) + action.extent + radius(next);
            let is_new = next != victim && next != link(i32(links), 0) && next != link(i32(links), 1);
            if is_visible(next) && is_new && squared <= reach * reach && squared < closest
                && effects[action.first_effect + apparent_kind(next)].is_reached == 1 {
                closest = squared;
                found = next;
            }
        }
        last = found;
        links ^= (found ^ NOBODY) << (leap * LINK_BITS);
    }
    return links;
}

// A blast that came with a refunded hit is called off.
fn is_called_off(caster: u32) -> bool {
    return blasts[thread(caster)].is_refundable == 1 && (strikes[thread(caster)] & WASTED) != 0;
}

fn take_blasts() {
    for (var turn = 0u; turn < 2; turn++) {
        let casters = side ^ turn ^ 1;
        for (var word = 0u; word < ARMY_WORDS; word++) {
            for (var rest = atomicLoad(&blasters[fight][casters][word]); rest != 0; rest &= rest - 1) {
                let caster = first_slot(casters) + word * 32 + firstTrailingBit(rest);
                if unit.health > 0 && !is_called_off(caster) {
                    take_blast(blasts[thread(caster)], turn == 0);
                }
            }
        }
    }
}

fn take_blast(landing: Blast, is_enemys: bool) {
    let action = &actions[landing.action];
    let effect = &effects[action.first_effect + apparent_kind(slot)];
    let is_struck = action.is_weapon == 1 && slot == landing.victim;
    if !is_struck {
        let found = ring(landing, is_enemys);
        if found == OUTSIDE {
            return;
        }
        let drained = min(unit.energy, action.drain_energy);
        unit.energy -= drained;
        if unit.shields > 0 && action.drain_shields > 0 {
            unit.shields = saturating_sub(unit.shields, action.drain_shields);
            unit.hurt_at = i32(tick);
        }
        let more = scaled(drained, action.damage_per_energy);
        suffer(effect.shield_damage[found] + more, effect.health_damage[found] + more, effect.armor, action.heal);
    }
    if HAS_STATUSES && effect.status != NO_STATUS && unit.health > 0 {
        afflict(effect.status);
    }
}

// The ring or the leap of a blast that falls on the unit, or `OUTSIDE`.
fn ring(landing: Blast, is_enemys: bool) -> u32 {
    let action = &actions[landing.action];
    if action.shape == SHAPE_SINGLE && slot == landing.victim {
        return 0;
    }
    if action.shape == SHAPE_CHAIN {
        for (var index = 0u; index < action.ring_count; index++) {
            if link(landing.aim_x, index) == slot {
                return index;
            }
        }
    }
    let is_meant = action.friendly_fire == 1 || is_enemys == (action.is_friendly == 0);
    if action.shape >= SHAPE_CIRCLE && is_meant && effects[action.first_effect + apparent_kind(slot)].is_reached == 1 {
        return ring_of_area(landing.action, position(slot) - Vector(landing.x, landing.y), Vector(landing.aim_x, landing.aim_y));
    }
    return OUTSIDE;
}

// The innermost ring that the unit touches, at `offset` from the area's centre.
fn ring_of_area(index: u32, offset: Vector, way: Vector) -> u32 {
    let action = &actions[index];
    var squared = length_squared(offset);
    if squared > (action.extent + kind.radius) * (action.extent + kind.radius) {
        return OUTSIDE;
    }
    let along = dot(way, offset) / DIRECTION_LENGTH;
    let aside = abs(leftness(way, offset)) / DIRECTION_LENGTH;
    if action.shape == SHAPE_CONE {
        let beyond_edge = (aside * action.cosine - along * action.sine) / DIRECTION_LENGTH;
        if max(beyond_edge, -along) > i32(kind.radius) {
            return OUTSIDE;
        }
    } else if action.shape != SHAPE_CIRCLE {
        squared = length_squared(Vector(along - clamp(along, action.span_start, action.span_end), aside));
    }
    for (var found = 0u; found < action.ring_count; found++) {
        if squared <= (action.rings[found] + kind.radius) * (action.rings[found] + kind.radius) {
            return found;
        }
    }
    return OUTSIDE;
}
