// Integer geometry and hashing. Rounding is symmetric about zero, so that no direction is favoured.

alias Vector = vec2<i32>;

const ZERO = Vector(0, 0);

// Exact up to 256 cells, and the largest word beyond.
fn length_squared(vector: Vector) -> u32 {
    let sides = vec2<u32>(abs(vector));
    let squares = sides * sides;
    return squares.x + min(squares.y, ~squares.x);
}

// The vector of `steps` that points the same way. It must be neither zero nor over 181 cells.
fn with_length(vector: Vector, steps: u32) -> Vector {
    const UNIT = 1 << 20;
    let long = vector * i32(steps * UNIT / root(length_squared(vector)));
    return (long + sign(long) * (UNIT / 2)) / UNIT;
}

// Half of a vector that is too long for `with_length`, which gives the same step.
fn manageable(vector: Vector) -> Vector {
    return select(vector, vector / 2, length_squared(vector) >= (1u << 30));
}

// The vector of `DIRECTION_LENGTH` that points the same way, or zero.
fn direction(vector: Vector) -> Vector {
    if is_zero(vector) {
        return ZERO;
    }
    return with_length(manageable(vector), u32(DIRECTION_LENGTH));
}

fn turned_left(vector: Vector) -> Vector {
    return Vector(-vector.y, vector.x);
}

// Positive if `other` points to the left of `vector`.
fn leftness(vector: Vector, other: Vector) -> i32 {
    return dot(turned_left(vector), other);
}

fn is_zero(vector: Vector) -> bool {
    return all(vector == ZERO);
}

// The square root of a number up to 2³¹, rounded up. The float is only a first guess.
fn root(square: u32) -> u32 {
    let guess = u32(sqrt(f32(square)) + 0.5);
    return guess + u32(guess * guess < square);
}

fn saturating_sub(left: u32, right: u32) -> u32 {
    return max(left, right) - right;
}

// A 64-bit product, high word first.
fn wide_product(left: u32, right: u32) -> vec2<u32> {
    let a = vec2(left >> 16, left & 0xffff);
    let b = vec2(right >> 16, right & 0xffff);
    let middle = a.x * b.y + ((a.y * b.y) >> 16);
    let carry = (a.y * b.x + (middle & 0xffff)) >> 16;
    return vec2(a.x * b.x + (middle >> 16) + carry, left * right);
}

// `value` times a factor that has 12 fraction bits. The product must fit a word.
fn scaled(value: u32, factor: u32) -> u32 {
    let product = wide_product(value, factor);
    return (product.x << 20) | (product.y >> 12);
}

fn wide_greater(left: vec2<u32>, right: vec2<u32>) -> bool {
    return select(left.x > right.x, left.y > right.y, left.x == right.x);
}

fn hash(input: u32) -> u32 {
    var bits = input;
    bits = (bits ^ (bits >> 16)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
    return bits ^ (bits >> 16);
}

// The random number of one stream at one tick.
fn random(stream: u32, at_tick: u32) -> u32 {
    return hash(stream + at_tick * 0x9e3779b9u);
}
