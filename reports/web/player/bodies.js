// Draws the units. The shape tells ground, air and structure apart; solid or hollow tells the side, as colour does.

const LOOKS = {
  ours: { fill: COLOURS.ours, edge: COLOURS.paper, letters: COLOURS.paper, edgeWidth: 1 },
  theirs: { fill: "#ffe8d6", edge: COLOURS.theirs, letters: "#8a3500", edgeWidth: 1.75 },
};
const LEAST_LETTER_SIZE = 5.5;

/** Fliers lie over the rest, and the small over the large, so that none is lost from sight. */
const drawingOrder = (one, other) => one.unit.is_flying - other.unit.is_flying || other.unit.radius - one.unit.radius;

function drawBody(pen, { unit, pixel, size, flags, isGhost, opacity = 1 }) {
  const look = LOOKS[unit.side];
  if (unit.is_flying && !isGhost) {
    traceShape(pen, unit, towards(pixel, 1.1, 0.45 * size), size).fill(COLOURS.shadow, opacity);
  }
  const edgeWidth = Math.min(look.edgeWidth, size / 4);
  traceShape(pen, unit, pixel, size - edgeWidth / 2);
  if (isGhost) pen.fill(COLOURS.paper, opacity).stroke(COLOURS[unit.side], 1.25, 1, [2, 3]);
  else pen.fill(look.fill, opacity).stroke(look.edge, edgeWidth, opacity);

  const letterSize = Math.min(size * (unit.glyph.length === 1 ? 1.25 : 0.95), 18);
  const letters = isGhost ? COLOURS.ink : look.letters;
  if (letterSize >= LEAST_LETTER_SIZE) pen.text(unit.glyph, pixel, letterSize, letters, opacity);
  if (flags & FLAGS.stunned) pen.circle(pixel, size + 2).stroke(COLOURS.spell, 2.5, opacity, [0.1, 4.5]);
}

function traceShape(pen, unit, at, size) {
  if (unit.is_structure) {
    const half = 0.88 * size;
    return pen.path((context) => context.roundRect(at.x - half, at.y - half, 2 * half, 2 * half, size / 5));
  }
  if (unit.is_flying) return pen.line(...[0, 1, 2, 3, 4].map((corner) => towards(at, (corner * TURN) / 4, 1.3 * size)));
  return pen.circle(at, size);
}

/** A unit that is unhurt shows only its energy, which keeps a crowd legible. */
function drawBars(pen, body) {
  const { unit, pixel, size, opacity } = body;
  const isHurt = body.health < unit.health || body.shields < unit.shields;
  const pools = (isHurt ? ["health", "shields", "energy"] : ["energy"]).filter((pool) => unit[pool] > 0);
  const [width, height] = [1.6 * size, clamp(size / 5, 1.5, 3.5)];
  pools.forEach((pool, row) => {
    const corner = { x: pixel.x - width / 2, y: pixel.y - size - (row + 0.5) * height - row / 2 };
    drawBar(pen, corner, width, height, pool, body[pool] / unit[pool], opacity);
  });
}

function drawBar(pen, { x, y }, width, height, pool, share, opacity = 1) {
  const filled = width * Math.min(share, 1);
  pen.box(x - 0.5, y - 0.5, width + 1, height + 1, COLOURS.paper, opacity);
  pen.box(x, y, filled, height, COLOURS[pool], opacity);
  pen.box(x + filled, y, width - filled, height, COLOURS.track, opacity);
}
