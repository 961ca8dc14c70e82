// Site: where a structure goes.

fn is_nearer(one: Vector, other: Vector, distance: u32) -> bool {
    return length_squared(one - other) < distance * distance;
}

// The nearest free spot to the builder, or the nearest free plot to its marker; or zero. Units need neither.
fn find_site(index: u32, marker: Site) -> Vector {
    let line = line_at(side, index);
    let entry = &plans[player.plan].entries[index];
    if line.is_structure == 0 {
        return position(slot);
    }
    if entry.placement == IN_BLOCKS {
        for (var plot = marker.first_plot; plot < marker.end_plot; plot++) {
            let point = point_of(sites[plot]);
            if !is_nearer(point, point_of(marker), entry.max_distances[marker.kind] + 1) {
                break;
            }
            if sites[plot].clearance >= line.radius && can_reach(slot, point) && is_free(index, point) {
                return point;
            }
        }
        return ZERO;
    }
    var best = ZERO;
    var bound = entry.look_distance * entry.look_distance + 1;
    for (var number = 0u; number < SPOTS; number++) {
        let spot = sites[2 * MARKERS + number];
        let distance = length_squared(point_of(spot) - position(slot));
        if spot.kind == entry.placement && distance < bound && can_reach(slot, point_of(spot)) && is_free(index, point_of(spot)) {
            best = point_of(spot);
            bound = distance;
        }
    }
    return best;
}

// Whether a structure would keep clear of those that its side has, has ordered or remembers. In blocks it leaves a lane.
fn is_free(index: u32, point: Vector) -> bool {
    let line = line_at(side, index);
    let entry = &plans[player.plan].entries[index];
    if line.is_structure == 0 {
        return true;
    }
    let reach = line.radius + LANE * u32(entry.placement == IN_BLOCKS);
    for (var other_index = 0u; other_index < line_count(side); other_index++) {
        let other = line_at(side, other_index);
        let distance = max(reach + other.radius, entry.separation * u32(other_index == index));
        for (var ally = other.first_slot; ally < other.end_slot * other.is_structure; ally++) {
            let labour = &fogs[fight_index].labours[ally];
            let place = select(Vector(labour.place_x, labour.place_y), position(ally), labour.order == UNORDERED);
            if (is_living(ally) || labour.order != UNORDERED) && is_nearer(place, point, distance) {
                return false;
            }
        }
    }
    for (var other_index = 0u; other_index < line_count(1 - side); other_index++) {
        let other = line_at(1 - side, other_index);
        for (var enemy = other.first_slot; enemy < other.end_slot * other.is_structure; enemy++) {
            let known = fogs[fight_index].dossiers[enemy];
            if known.memory == KNOWN && is_nearer(Vector(known.x, known.y), point, reach + other.radius) {
                return false;
            }
        }
    }
    return true;
}

// Whether a builder is near enough to work. One that cannot walk always is.
fn is_at_site(builder: u32, index: u32) -> bool {
    let line = line_at(side, index);
    let labour = &fogs[fight_index].labours[builder];
    return line.is_structure == 0
        || kinds[true_kind(builder)].step == 0
        || is_nearer(position(builder), Vector(labour.site_x, labour.site_y), line.radius + BUILD_REACH);
}

// Whether an enemy structure stands where a builder's is to go.
fn is_taken_by_enemy(builder: u32, line: Line) -> bool {
    let labour = &fogs[fight_index].labours[builder];
    var is_taken = false;
    for (var index = 0u; index < line_count(1 - side) * line.is_structure; index++) {
        let other = line_at(1 - side, index);
        for (var enemy = other.first_slot; enemy < other.end_slot * other.is_structure; enemy++) {
            let is_near = is_nearer(position(enemy), Vector(labour.site_x, labour.site_y), line.radius + other.radius);
            is_taken |= is_living(enemy) && is_near;
        }
    }
    return is_taken;
}
