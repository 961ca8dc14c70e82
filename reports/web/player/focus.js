// Marks the selected unit's scan on the map: its radii, its candidates and its targets.

/** The selected unit, if it lives, with its latest scan and the places of all whom that concerns. */
function focusOn(fight, key, bodies, tick) {
  const body = bodies.find(({ unit }) => unit.key === key);
  if (!body) return null;
  const scan = fight.scanOf(body.place, tick);
  const others = scan.picks.flatMap(({ target, candidates }) => [target, ...candidates.map(({ place }) => place)]);
  return { body, scan, involved: new Set([body.place, ...others]) };
}

/** Returns the radii's captions. A candidate is within a radius if its body touches the circle. */
function drawScanRadii(pen, { focus: { body }, view }) {
  const radii = body.unit.slots.flatMap((slot) => slot.scan_radii.map((cells) => ({ name: slot.name, cells })));
  const freeAngles = new Set([-2, 2, -3, -1, 3, 1, 4, 0].map((eighths) => (eighths * TURN) / 8));
  return radii.flatMap(({ name, cells }) => {
    const radius = (body.unit.radius + cells) * view.scale;
    drawScanRadius(pen, body.pixel, radius, body.unit.side);
    const rim = (angle) => towards(body.pixel, angle, radius);
    const angle = [...freeAngles].find((angle) => pen.holds(rim(angle)) && rim(angle).y > CAPTION.height);
    if (!freeAngles.delete(angle)) return [];
    return [{ words: `${name}: ${cellsInWords(cells)}`, at: rim(angle), colour: COLOURS.ink }];
  });
}

const cellsInWords = (cells) => counted(Number(cells.toFixed(2)), "cell");

function drawScanRadius(pen, at, radius, side) {
  pen.circle(at, radius).fill(COLOURS[side], 0.055).stroke(COLOURS[side], 1.5, 0.9, [6, 5]);
}

/** Draws the selected unit and its targets once more, so that no crowd hides them. */
function drawPicks(pen, { focus, bodies }) {
  const targets = bodies.filter(({ place }) => focus.scan.picks.some(({ target }) => target === place));
  pen.circle(focus.body.pixel, focus.body.size + 2).stroke(COLOURS.paper, 5).stroke(COLOURS.ink, 3);
  for (const target of targets) {
    drawAim(pen, focus.body, target);
    drawTarget(pen, target);
  }
  for (const body of [focus.body, ...targets]) {
    drawBody(pen, body);
    drawBars(pen, body);
  }
}

function drawCandidateRings(pen, focus, bodies) {
  const candidates = focus.scan.picks.flatMap((pick) => pick.candidates);
  for (const body of bodies) {
    const ranks = candidates.filter(({ place }) => place === body.place).map(({ rank }) => rank);
    if (ranks.length > 0) drawCandidateRing(pen, body, Math.max(...ranks) > 0);
  }
}

function drawCandidateRing(pen, { pixel, size }, isMatch) {
  pen.circle(pixel, size + 1.5);
  if (isMatch) pen.stroke(COLOURS.ink, 1.75);
  else pen.stroke(COLOURS.ink, 1.25, 0.8, [1, 3.5]);
}

function drawTarget(pen, { pixel, size }) {
  pen.circle(pixel, size + 4.5).fill(COLOURS.target).stroke(COLOURS.ink, 1.5);
  for (const angle of [1, 3, 5, 7].map((eighths) => (eighths * TURN) / 8)) {
    pen.line(towards(pixel, angle, size + 1), towards(pixel, angle, size + 8)).stroke(COLOURS.ink, 2.5);
  }
}

function drawAim(pen, scanner, target) {
  if (distance(scanner.pixel, target.pixel) < scanner.size + target.size + 8) return;
  const angle = bearing(scanner.pixel, target.pixel);
  pen.line(towards(scanner.pixel, angle, scanner.size + 4), towards(target.pixel, angle, -target.size - 3));
  pen.stroke(COLOURS.paper, 4, 0.8).stroke(COLOURS.ink, 2);
}
