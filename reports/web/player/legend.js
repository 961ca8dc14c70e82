// The keys to the map. Their swatches are drawn by the map's own functions, so they cannot disagree with it.

const SWATCH_SIDE = 26;
const MIDDLE = { x: SWATCH_SIDE / 2, y: SWATCH_SIDE / 2 };
const [LEFT, RIGHT] = [3, SWATCH_SIDE - 5].map((x) => ({ x, y: MIDDLE.y }));

function swatch(draw) {
  const canvas = element("canvas", "swatch");
  draw(new Pen(canvas, SWATCH_SIDE, SWATCH_SIDE));
  return canvas;
}

function unitSwatch(unit, state = {}) {
  const size = unit.is_flying || state.flags ? 9 : 11;
  return swatch((pen) => drawBody(pen, { unit, pixel: MIDDLE, size, flags: 0, ...state }));
}

const keyEntry = (picture, words) => element("li", "", picture, words);

/** A row for each side's types, and one for the other signs that this reel has. */
function legendRows(reel) {
  const row = (title, entries) => element("div", "row", element("b", "", title), element("ul", "key", ...entries));
  const types = (side) => new Map(reel.units.filter((unit) => unit.side === side).map((unit) => [unit.name, unit]));
  const entries = (side) => [...types(side)].map(([name, unit]) => keyEntry(unitSwatch(unit), name));
  return [...SIDES.map((side) => row(SIDE_NAMES[side], entries(side))), row("Signs", signEntries(reel))];
}

function signEntries({ units, fights, towns, has_fog }) {
  const anyUnit = (property) => units.some((unit) => unit[property]);
  const anyFlag = (flag) => fights.some(({ frames }) => frames.some(({ units }) => units.some((row) => row[6] & flag)));
  const anyShot = (test) => fights.some(({ shots }) => shots.some(test));
  const anyBlast = (test) => fights.some(({ blasts }) => blasts.some(test));
  const bar = (pool) => swatch((pen) => drawBar(pen, { x: 3, y: 11 }, 20, 5, pool, 0.75));
  const area = (colour) => swatch((pen) => pen.circle(MIDDLE, 9).fill(colour, 0.2).stroke(colour, 1.5));
  const blank = (kind, state) => unitSwatch({ side: "theirs", glyph: "", ...kind }, state);
  const signs = [
    [true, "Health", bar("health")],
    [anyUnit("shields"), "Shields", bar("shields")],
    [anyUnit("energy"), "Energy", bar("energy")],
    [anyUnit("is_flying"), "Flier", blank({ is_flying: true })],
    [anyUnit("is_structure"), "Structure", blank({ is_structure: true })],
    [anyFlag(FLAGS.hidden), has_fog ? "Hidden from us" : "Hidden", blank({}, { isGhost: true })],
    [anyFlag(FLAGS.stunned), "Stunned", blank({}, { flags: FLAGS.stunned })],
    [anyShot(({ flight }) => flight), "Missile", swatch((pen) => drawMissile(pen, LEFT, RIGHT, COLOURS.ours, 2))],
    [anyBlast(({ ability }) => !ability), "Splash", area(COLOURS.ours)],
    [anyBlast(({ ability }) => ability), "Spell", area(COLOURS.spell)],
    [true, "Death", swatch((pen) => drawCross(pen, MIDDLE, 5, COLOURS.theirs, 1))],
    [towns.length > 0, "Town", swatch((pen) => drawTown(pen, MIDDLE, 10))],
    [has_fog, "Claim", swatch((pen) => drawClaim(pen, LEFT, RIGHT))],
  ];
  return signs.filter(([isNeeded]) => isNeeded).map(([, words, picture]) => keyEntry(picture, words));
}

/** The key to the marks around a selected unit. */
function focusEntries() {
  const body = { pixel: MIDDLE, size: 7 };
  return [
    keyEntry(swatch((pen) => drawScanRadius(pen, MIDDLE, 10.5, "ours")), "Scan radius"),
    keyEntry(swatch((pen) => drawTarget(pen, { ...body, size: 4.5 })), "Target"),
    keyEntry(swatch((pen) => drawCandidateRing(pen, body, true)), "Candidate that matches"),
    keyEntry(swatch((pen) => drawCandidateRing(pen, body, false)), "Candidate that does not"),
  ];
}
