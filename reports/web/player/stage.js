// One fight's map, under its label, its result and its count of the living.

/** In pixels. Under fog the map is large and the units are few, so they are drawn larger than life. */
const LEAST_BODY_SIZE = { clear: 3.25, fog: 6.5 };
const TAP_REACH = 14;
/** For hidden units, and those that the selected unit's scan does not concern. */
const FADED_OPACITY = 0.6;

class Stage {
  canvas = element("canvas");
  /** What was last drawn. */
  scene;
  #pen;
  #size;

  constructor(reel, fight, camera) {
    Object.assign(this, { reel, fight, camera });
    this.counts = Object.fromEntries(SIDES.map((side) => [side, element("b")]));
    this.banner = element("span", "banner", `Ended at ${reel.seconds(fight.ticks)}`);
    this.canvas.setAttribute("role", "img");
    this.canvas.setAttribute("aria-label", `The map of the fight of ${fight.label}`);
    this.figure = element("figure", "stage", this.#caption(), element("div", "map", this.canvas, this.banner));
  }

  #caption() {
    const { label, winner, ticks, margin } = this.fight;
    const ending = { ours: "Wins in", theirs: "Loses in" }[winner] ?? "No winner in";
    const signedMargin = `${margin < 0 ? "−" : "+"}${Math.abs(margin).toFixed(3)}`;
    const count = (side) => element("span", `count ${side}`, `${SIDE_NAMES[side]} `, this.counts[side]);
    return element("figcaption", "",
      element("span", "contestants", element("b", "label", label), ` against ${this.reel.opponent}`),
      element("span", "result", `${ending} ${this.reel.seconds(ticks)}, margin `, element("b", "", signedMargin)),
      element("span", "counts", ...SIDES.map(count)));
  }

  /** Takes note of the canvas's size, so that drawing need not ask for a layout. */
  measure() {
    const { width, height } = this.canvas.getBoundingClientRect();
    this.#size = [Math.max(width, 1), Math.max(height, 1)];
    this.#pen = null;
  }

  draw(tick, selectedKey, layers) {
    if (this.#pen?.density !== devicePixelRatio) this.#pen = new Pen(this.canvas, ...this.#size);
    const [pen, isOver] = [this.#pen, tick >= this.fight.ticks];
    const scene = (this.scene = this.#compose(tick, selectedKey, layers));
    drawGround(pen, scene);
    const captions = scene.focus ? drawScanRadii(pen, scene) : [];
    if (!isOver) drawDeaths(pen, scene);
    for (const isFlying of [false, true]) {
      const plane = scene.bodies.filter(({ unit }) => unit.is_flying === isFlying);
      for (const body of plane) drawBody(pen, body);
      if (scene.focus) drawCandidateRings(pen, scene.focus, plane);
      for (const body of plane) drawBars(pen, body);
    }
    if (!isOver) {
      drawBlasts(pen, scene);
      drawShots(pen, scene);
      captions.push(...spellCaptions(scene));
    }
    if (scene.focus) drawPicks(pen, scene);
    drawCaptions(pen, captions, scene.bodies);

    this.banner.hidden = !isOver;
    for (const side of SIDES) {
      setText(this.counts[side], String(scene.bodies.filter(({ unit }) => unit.side === side).length));
    }
  }

  #compose(tick, selectedKey, layers) {
    const { reel, fight } = this;
    const view = this.camera.view(tick, ...this.#size);
    const bodies = fight.bodiesAt(tick).sort(drawingOrder);
    const focus = focusOn(fight, selectedKey, bodies, tick);
    for (const body of bodies) {
      body.pixel = view.toPixels(body);
      body.size = Math.max(body.unit.radius * view.scale, LEAST_BODY_SIZE[reel.has_fog ? "fog" : "clear"]);
      // Under fog the map shows our side's view. Without fog, only a cloak hides a unit.
      const canBeGhost = !reel.has_fog || (layers.fog && body.unit.side === "theirs");
      body.isGhost = canBeGhost && Boolean(body.flags & FLAGS.hidden);
      body.opacity = body.isGhost || (focus && !focus.involved.has(body.place)) ? FADED_OPACITY : 1;
    }
    return { reel, fight, tick, view, layers, bodies, focus };
  }

  /** The topmost unit under a point of the canvas, or else the nearest within reach of a finger. */
  unitAt(point) {
    const gap = (body) => distance(body.pixel, point) - body.size;
    const near = this.scene.bodies.filter((body) => gap(body) < TAP_REACH);
    const under = near.findLast((body) => gap(body) <= 0);
    return (under ?? near.sort((one, other) => gap(one) - gap(other))[0])?.unit;
  }
}
