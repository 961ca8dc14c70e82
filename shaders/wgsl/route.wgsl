// Route: the way around walls. Their side reads the map turned half a turn.

fn inside(point: Vector) -> Vector {
    return clamp(point, Vector(1), Vector(dispatch.map_width, dispatch.map_height) - 1);
}

// The column and row of the cell that holds a point.
fn place_of(point: Vector) -> vec2<u32> {
    let turned = Vector(dispatch.map_width, dispatch.map_height) - inside(point);
    return vec2<u32>(select(inside(point), turned, side == 1)) / CELL;
}

// The word of that cell.
fn cell(point: Vector) -> u32 {
    let place = place_of(point);
    return routes[routes[side] + place.y * (u32(dispatch.map_width) / CELL) + place.x];
}

fn route_code(row: u32, index: u32) -> u32 {
    return (routes[row + index / 8] >> (index % 8 * 4)) & 0xf;
}

// Whether a ground unit's centre can be at a point.
fn is_open(point: Vector) -> bool {
    return !HAS_WALLS || (cell(point) & CELL_WALL) == 0;
}

// The record of the region that holds a point.
fn record_of(point: Vector) -> u32 {
    let cells = (u32(dispatch.map_width) / CELL) * (u32(dispatch.map_height) / CELL);
    return routes[side] + cells + cell(point) % CELL_WALL * REGION_WORDS;
}

fn route_to_district(walker: u32, record: u32) -> u32 {
    return route_code(routes[record + 1], cell(position(walker)) >> 16);
}

// Whether no wall keeps a unit of this side from ever getting to a point.
fn can_reach(walker: u32, point: Vector) -> bool {
    return !HAS_WALLS || kinds[true_kind(walker)].flying == 1
        || (is_open(point) && route_to_district(walker, record_of(point)) != NO_ROUTE);
}

// The direction in which to go toward a point, or zero to go straight.
fn route(point: Vector) -> Vector {
    if !HAS_WALLS || kind.flying == 1 {
        return ZERO;
    }
    let record = record_of(point);
    let in_window = place_of(position(slot)) + BLOCK - vec2(routes[record] & 0xffff, routes[record] >> 16);
    var code = NO_ROUTE;
    if max(in_window.x, in_window.y) < WINDOW {
        code = route_code(record + 2, in_window.y * WINDOW + in_window.x);
    }
    if code == NO_ROUTE {
        code = route_to_district(slot, record);
    }
    code = select(code, ROUTE_STRAIGHT, code == NO_ROUTE);
    return (Vector(vec2(code % 3, code / 3)) - 1) * select(DIRECTION_LENGTH, -DIRECTION_LENGTH, side == 1);
}

// What is left of a stride that meets a wall: the part along it.
fn slide(stride: Vector) -> Vector {
    let along_x = Vector(stride.x, 0);
    let along_y = Vector(0, stride.y);
    let x_is_open = is_open(position(slot) + along_x);
    let y_is_open = is_open(position(slot) + along_y);
    if is_open(position(slot) + stride) && (x_is_open || y_is_open) {
        return stride;
    }
    let slid = select(along_y * i32(y_is_open), along_x, x_is_open && (!y_is_open || abs(stride.x) >= abs(stride.y)));
    // A detour that ends at a wall tries the other way around.
    if 4 * length_squared(slid) < length_squared(stride) {
        unit.detour = -unit.detour;
    }
    return slid;
}
