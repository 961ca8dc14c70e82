// Names on the map, for spells and scan radii. Each rises on a thread until it covers no unit and no other name.

const CAPTION = { fontSize: 11, height: 17, padding: 5, gap: 2 };

function drawCaptions(pen, captions, bodies) {
  if (captions.length === 0) return;
  const taken = bodies.map(({ pixel, size }) => ({ ...pixel, width: 2 * size, height: 2 * size }));
  const placed = captions.filter(({ at }) => pen.holds(at)).map((caption) => {
    const box = clearBox(pen, caption.at, pen.textWidth(caption.words, CAPTION.fontSize) + 2 * CAPTION.padding, taken);
    taken.push(box);
    return { ...caption, ...box };
  });
  for (const { at, y, colour } of placed) pen.line(at, { x: at.x, y }).stroke(colour, 1, 0.8);
  for (const { words, x, y, width, height, colour } of placed) {
    pen.path((context) => context.roundRect(x - width / 2, y - height / 2, width, height, 4)).fill(colour);
    pen.text(words, { x, y }, CAPTION.fontSize, COLOURS.paper);
  }
}

/** The lowest box above a point that overlaps none of some others, or else the highest. Boxes are given by centres. */
function clearBox(pen, at, width, taken) {
  const { height, gap } = CAPTION;
  const x = clamp(at.x, width / 2, pen.width - width / 2);
  const inColumn = taken.filter((other) => Math.abs(other.x - x) < (other.width + width) / 2);
  const top = (box) => box.y - box.height / 2;
  let y = at.y - height / 2;
  for (const other of inColumn.sort((one, other) => top(other) - top(one))) {
    if (Math.abs(other.y - y) < (other.height + height) / 2 + gap) y = top(other) - height / 2 - gap;
  }
  return { x, y: Math.max(y, height / 2), width, height };
}
