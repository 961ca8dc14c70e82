// Lists of the units that walkers could touch before the lists are next made. They only save work.

fn find_neighbours() {
    for (var word = 0u; word < FIGHT_WORDS; word++) {
        var found = 0u;
        for (var other = word * 32; other < min(word * 32 + 32, SLOTS); other++) {
            let is_near = has_flags(other, LIVING | SOLID) & touches(other, kind.neighbour_radius);
            found |= u32(is_near & (other != slot)) << (other % 32);
        }
        neighbours[word] = found;
    }
}
