// Draws what passes: shots, missiles, splash, spells and deaths. All follow from the clock, so they can be scrubbed.

/** How many ticks each takes to fade. */
const FADE_TICKS = { hit: 4, splash: 6, spell: 14, death: 16 };

function drawDeaths(pen, { fight, tick, view }) {
  for (const { tick: then, body } of fight.deathsBefore(tick, FADE_TICKS.death)) {
    const size = Math.max(0.55 * body.unit.radius * view.scale, 2.5);
    drawCross(pen, view.toPixels(body), size, COLOURS[body.unit.side], 1 - (tick - then) / FADE_TICKS.death);
  }
}

function drawCross(pen, { x, y }, size, colour, opacity) {
  for (const lean of [size, -size]) {
    pen.line({ x: x - size, y: y - lean }, { x: x + size, y: y + lean }).stroke(colour, 2, 0.8 * opacity);
  }
}

function drawShots(pen, { fight, tick, view }) {
  const width = clamp(view.scale / 16, 1, 2);
  for (const shot of recent(fight.shots, tick, fight.longestFlight + FADE_TICKS.hit)) {
    const age = tick - shot.tick;
    if (age >= shot.flight + FADE_TICKS.hit) continue;
    const shooter = fight.bodyAt(shot.from, shot.tick);
    const victim = fight.bodyAt(shot.to, tick) ?? fight.bodyAt(shot.to, shot.tick);
    if (!shooter || !victim) continue;
    // A bounce leaves from an earlier victim, so only the victim's side tells whose shot it is.
    const colour = COLOURS[victim.unit.side === "ours" ? "theirs" : "ours"];
    const [from, to] = [edgeFacing(shooter, victim), edgeFacing(victim, shooter)].map((point) => view.toPixels(point));
    if (age < shot.flight) {
      const head = towards(from, bearing(from, to), (distance(from, to) * age) / shot.flight);
      drawMissile(pen, from, head, colour, width);
    } else {
      const opacity = 1 - (age - shot.flight) / FADE_TICKS.hit;
      if (shot.flight === 0) pen.line(from, to).stroke(colour, width, 0.75 * opacity);
      pen.circle(to, width * (3 - opacity)).fill(colour, opacity);
    }
  }
}

const edgeFacing = (body, other) => towards(body, bearing(body, other), body.unit.radius);

function drawMissile(pen, from, head, colour, width) {
  const tail = towards(head, bearing(head, from), Math.min(distance(head, from), 9 * width));
  pen.line(tail, head).stroke(colour, 1.5 * width, 0.45);
  pen.circle(head, 1.9 * width).fill(colour).stroke(COLOURS.paper, 0.75);
}

function drawBlasts(pen, { fight, tick, view }) {
  for (const blast of recent(fight.blasts, tick, FADE_TICKS.spell)) {
    const opacity = 1 - (tick - blast.tick) / (blast.ability ? FADE_TICKS.spell : FADE_TICKS.splash);
    if (opacity <= 0) continue;
    const centre = view.toPixels(blast);
    const colour = blast.ability ? COLOURS.spell : COLOURS[fight.units[blast.from].side];
    if (blast.outline) {
      traceOutline(pen, centre, blast.outline, view.scale).fill(colour, 0.2 * opacity).stroke(colour, 1.5, opacity);
    } else {
      pen.circle(centre, view.scale * (0.7 - 0.3 * opacity)).stroke(colour, 1.25, 0.6 * opacity ** 3);
    }
  }
}

/** A whole army may cast at once, so each spell is named once. Keeping to its first caster keeps the name still. */
function spellCaptions({ fight, tick, view }) {
  const spells = recent(fight.blasts, tick, FADE_TICKS.spell).filter((blast) => blast.ability);
  const named = new Map(spells.sort((one, other) => other.from - one.from).map((spell) => [spell.ability, spell]));
  return [...named].map(([words, spell]) => {
    const subject = spell.outline ? spell : (fight.bodyAt(spell.from, tick) ?? spell);
    return { words, at: view.toPixels(subject), colour: COLOURS.spell };
  });
}

/** All within a radius of a stretch of a line, or a wedge: see `Outline` in the kernel. */
function traceOutline(pen, centre, [radius, heading, start, end, arc], scale) {
  const [angle, opening] = [(-heading * TURN) / 360, (arc * TURN) / 360];
  const [near, far] = [start, end].map((cells) => towards(centre, angle, cells * scale));
  return pen.path((context) => {
    if (arc < 360) {
      context.moveTo(centre.x, centre.y);
      context.arc(centre.x, centre.y, radius * scale, angle - opening / 2, angle + opening / 2);
    } else {
      context.arc(far.x, far.y, radius * scale, angle - TURN / 4, angle + TURN / 4);
      context.arc(near.x, near.y, radius * scale, angle + TURN / 4, angle - TURN / 4);
    }
    context.closePath();
  });
}
