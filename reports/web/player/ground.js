// Draws what lies under the units: the ground, fog, heat, walls, towns and scouts' claims.

const HOTTEST_OPACITY = 0.8;
/** In pixels. */
const LEAST_GRID_STEP = 9;

function drawGround(pen, scene) {
  const { reel, view, layers } = scene;
  pen.box(0, 0, pen.width, pen.height, layers.fog ? COLOURS.fog : COLOURS.ground);
  if (layers.heat) drawHeat(pen, scene);
  if (layers.fog) drawSight(pen, scene);
  drawGrid(pen, scene);
  drawWalls(pen, scene);
  for (const [x, y] of reel.towns) drawTown(pen, view.toPixels({ x, y }), Math.max(3.5 * view.scale, 7));
  if (layers.claims) drawClaims(pen, scene);
}

function drawHeat(pen, { reel, fight, tick, view }) {
  const side = reel.heat_cell_side;
  latest(fight.heatmaps, tick).cells.forEach((hundredths, index) => {
    const [west, south] = fight.heatCells[index].map((cells) => cells - (cells % side));
    const { x, y } = view.toPixels({ x: west, y: south + side });
    pen.box(x, y, side * view.scale, side * view.scale, COLOURS.heat, (HOTTEST_OPACITY * hundredths) / 100);
  });
}

function drawSight(pen, { bodies, view }) {
  pen.path((context) => {
    for (const { unit, pixel } of bodies.filter(({ unit }) => unit.side === "ours")) {
      context.moveTo(pixel.x, pixel.y);
      context.arc(pixel.x, pixel.y, unit.sight * view.scale, 0, TURN);
    }
  }).fill(COLOURS.ground, 0.92);
}

/** Lines every cell, or as far apart as the heatmap's cells where that would be too dense. */
function drawGrid(pen, { reel, view }) {
  const step = view.scale * (view.scale >= LEAST_GRID_STEP ? 1 : reel.heat_cell_side);
  const origin = view.toPixels({ x: 0, y: 0 });
  for (let x = origin.x % step; x < pen.width; x += step) pen.box(x - 0.5, 0, 1, pen.height, COLOURS.grid);
  for (let y = origin.y % step; y < pen.height; y += step) pen.box(0, y - 0.5, pen.width, 1, COLOURS.grid);
}

/** The walls and all beyond the map are one path, which leaves no seams. */
function drawWalls(pen, { reel, view }) {
  const [width, height] = reel.size;
  const origin = view.toPixels({ x: 0, y: 0 });
  pen.path((context) => {
    context.rect(0, 0, pen.width, pen.height);
    // This one winds the other way, and so cuts the map out.
    context.rect(origin.x, origin.y, width * view.scale, -height * view.scale);
    for (const [west, south, length] of reel.walls) {
      const { x, y } = view.toPixels({ x: west, y: south + 1 });
      context.rect(x, y, length * view.scale, view.scale);
    }
  }).fill(COLOURS.wall);
}

function drawTown(pen, at, radius) {
  const corner = (_, index) => towards(at, (index * TURN) / 6, radius);
  pen.line(...Array.from({ length: 7 }, corner)).stroke(COLOURS.softInk, 1.25, 0.8);
}

function drawClaims(pen, { fight, tick, view }) {
  for (const [place, x, y] of latest(fight.frames, tick).claims) {
    const scout = fight.bodyAt(place, tick);
    if (scout) drawClaim(pen, view.toPixels(scout), view.toPixels({ x, y }));
  }
}

function drawClaim(pen, scout, claim) {
  pen.line(scout, claim).stroke(COLOURS.ours, 1.5, 1, [2, 4]);
  pen.circle(claim, 3).fill(COLOURS.paper).stroke(COLOURS.ours, 2);
}
