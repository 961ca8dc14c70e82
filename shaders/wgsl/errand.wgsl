// Errand: all that a unit may do in place of its attack. In order: merge, cast, kite, or walk to its goal.

struct Errand {
    is_occupied: bool,
    wished: Vector,
}

const NO_ERRAND = Errand(false, ZERO);

// What comes before attacks: the dead burst, and the living drop the plans that have lapsed.
fn prepare() {
    if HAS_BLASTS && (extras.flags & BURSTING) != 0 && !has_blasted {
        blast(kind.burst_action, NOBODY, position(slot), false);
        extras.flags &= ~BURSTING;
    }
    if unit.health == 0 {
        return;
    }
    if HAS_BIRTHS {
        forget_the_dead();
    }
    if HAS_MERGES {
        review_pair();
    }
    if HAS_ABILITIES {
        review_cast();
    }
    if (extras.flags & STUNNED) != 0 || extras.partner != NOBODY {
        end_attack(false);
        extras.casting = NO_ABILITY;
    }
    if HAS_ABILITIES && extras.urge != NO_ABILITY {
        launch_spell(extras.urge, slot);
        extras.urge = NO_ABILITY;
    }
}

// Their slots may be filled again before the next scan.
fn forget_the_dead() {
    unit.quarry = select(NOBODY, unit.quarry, is_living(unit.quarry));
    unit.attacker = select(NOBODY, unit.attacker, is_living(unit.attacker));
    extras.threat = select(NOBODY, extras.threat, is_living(extras.threat));
}

// The step that the unit's errand calls for, if it has one.
fn errand() -> Errand {
    if (extras.flags & STUNNED) != 0 {
        return Errand(true, ZERO);
    }
    if HAS_MERGES && extras.partner != NOBODY {
        return Errand(true, merge());
    }
    if HAS_ABILITIES && extras.casting != NO_ABILITY {
        let casting = carry_cast_on();
        if casting.is_occupied {
            return casting;
        }
    }
    if HAS_KITING {
        let retreat = kite();
        if !is_zero(retreat) {
            return Errand(true, retreat);
        }
    }
    let point = own_goal();
    if !is_zero(point) && !is_living(unit.quarry) && !has_reached(point) {
        return Errand(true, wish(point, GOAL_REACH));
    }
    return NO_ERRAND;
}

// The point that the unit goes to when it has no target, or zero.
fn own_goal() -> Vector {
    if kind.has_goal == 1 {
        return inside(Vector(kind.goal_x, kind.goal_y));
    }
    return select(ZERO, Vector(duty.goal_x, duty.goal_y), HAS_FOG);
}

fn has_reached(goal: Vector) -> bool {
    return length_squared(goal - position(slot)) <= GOAL_REACH * GOAL_REACH;
}
