// Reads the reel, and says what a fight holds at any moment. `replay/recording.rs` describes the rows.

const FLAGS = { hidden: 1, stunned: 2, scout: 4 };
/** No unit walks this many cells in a tick. One that seems to has died, and its place has gone to a later wave. */
const IMPOSSIBLE_SPEED = 0.75;

async function unpackReel(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const reel = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  const fights = reel.fights.map((recording) => new Fight(recording));
  const units = fights.flatMap((fight) => fight.units);
  const glyphs = glyphsByType(units);
  for (const unit of units) {
    unit.glyph = glyphs.get(unit.name);
    // A unit's place in `units` can differ from fight to fight. Its key cannot.
    unit.key = `${unit.side} ${unit.unit}`;
    unit.title = `${unit.name} ${unit.unit}`;
  }
  return {
    ...reel,
    fights,
    /** Each unit once, whichever fights it appears in. */
    units: [...new Map(units.map((unit) => [unit.key, unit])).values()].sort((one, other) => one.unit - other.unit),
    ticks: Math.max(...fights.map((fight) => fight.ticks)),
    seconds: (tick, digits = 1) => `${(tick / reel.ticks_per_second).toFixed(digits)} s`,
  };
}

/** One or two letters for each type. The smallest bodies choose first, since they have room for only one. */
function glyphsByType(units) {
  const glyphs = new Map();
  for (const { name } of [...units].sort((one, other) => one.radius - other.radius)) {
    if (glyphs.has(name)) continue;
    const [initial, ...rest] = name.replaceAll(" ", "");
    const laterInitials = name.split(" ").slice(1).map(([letter]) => letter);
    const wishes = ["", ...laterInitials, ...rest, glyphs.size].map((second) => initial + second);
    glyphs.set(name, wishes.find((wish) => ![...glyphs.values()].includes(wish)));
  }
  return glyphs;
}

/** How many of some records, which are in order of time, are at or before a tick. */
function countUntil(records, tick) {
  let [low, high] = [0, records.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (records[middle].tick <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

const latest = (records, tick) => records[countUntil(records, tick) - 1];
const recent = (records, tick, span) => records.slice(countUntil(records, tick - span), countUntil(records, tick));

class Fight {
  constructor({ label, ticks, margin, winner, units, frames, scans, shots, blasts, heat_cells, heatmaps }) {
    Object.assign(this, { label, ticks, margin, winner, units, frames, heatCells: heat_cells, heatmaps });
    this.blasts = blasts.map(({ at: [x, y], ...blast }) => ({ ...blast, x: x / 100, y: y / 100 }));
    this.shots = shots.map(([tick, flight, from, to]) => ({ tick, flight, from, to }));
    this.longestFlight = this.shots.reduce((longest, shot) => Math.max(longest, shot.flight), 0);
    this.scans = Object.fromEntries(SIDES.map((side) => [side, scans.filter((scan) => scan.side === side)]));
    /** Whether the frames say exactly what each scan saw. */
    this.hasFrameForEachScan = scans.every(({ tick }) => latest(frames, tick).tick === tick);
    for (const frame of frames) {
      frame.rowsByPlace = [];
      for (const row of frame.units) frame.rowsByPlace[row[0]] = row;
    }
  }

  /** The living units. */
  bodiesAt(tick) {
    const index = countUntil(this.frames, tick) - 1;
    return this.frames[index].units.map((row) => this.#body(row, index, tick));
  }

  /** One unit, if it lives. */
  bodyAt(place, tick) {
    const index = countUntil(this.frames, tick) - 1;
    const row = this.frames[index].rowsByPlace[place];
    return row && this.#body(row, index, tick);
  }

  /** The units that left the field in the last `span` ticks, each as it last was, and when. */
  deathsBefore(tick, span) {
    return recent(this.frames, tick, span).flatMap((frame) => {
      const index = countUntil(this.frames, frame.tick) - 2;
      const fallen = this.frames[index]?.units.filter((row) => !this.#nextRow(row, index)) ?? [];
      return fallen.map((row) => ({ tick: frame.tick, body: this.#body(row, index, frame.tick) }));
    });
  }

  /** A unit's latest recorded scan, with what each of its slots found. A slot that found nobody has no reason. */
  scanOf(place, tick) {
    const unit = this.units[place];
    const scan = latest(this.scans[unit.side], tick);
    const picks = unit.slots.map((slot, index) => {
      const row = scan?.picks.find(([scanner, slotIndex]) => scanner === place && slotIndex === index);
      const [, , target = -1, reason, numbers = []] = row ?? [];
      const candidates = Array.from({ length: numbers.length / 3 }, (_, order) => {
        const [place, passedBits, rank] = numbers.slice(3 * order, 3 * order + 3);
        return { place, rank, passes: slot.validators.map((_, validator) => Boolean((passedBits >> validator) & 1)) };
      });
      return { slot, target, reason, candidates };
    });
    return { tick: scan?.tick ?? 0, picks };
  }

  /** The same unit's row in the next frame, unless it dies first. */
  #nextRow([place, x, y], index) {
    const [frame, next] = [this.frames[index], this.frames[index + 1]];
    const row = next?.rowsByPlace[place];
    const isWalk = row && Math.hypot(row[1] - x, row[2] - y) / 100 < IMPOSSIBLE_SPEED * (next.tick - frame.tick);
    return isWalk ? row : undefined;
  }

  #body(row, index, tick) {
    const [place, x, y, health, shields, energy, flags] = row;
    const [start, next] = [this.frames[index].tick, this.#nextRow(row, index)];
    const share = next ? (tick - start) / (this.frames[index + 1].tick - start) : 0;
    const [, nextX, nextY] = next ?? row;
    const at = { x: mix(x, nextX, share) / 100, y: mix(y, nextY, share) / 100 };
    return { place, unit: this.units[place], x: at.x, y: at.y, health, shields, energy, flags };
  }
}
