// The replay player: joins the controls in `player.html` to the clock, the camera, the stages and the panels.

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32];
/** A fight that would take longer than this to watch starts at a higher speed. */
const PATIENCE_SECONDS = 120;
const STEP_TICKS = 4;
const LONG_STEP_SECONDS = 5;
const ZOOM_STEP = 1.5;
/** A map this much wider than high is a lane, and its fights are stacked. */
const LANE_ASPECT = 2;

class Player {
  selectedKey = "";

  constructor(root, reel) {
    Object.assign(this, { root, reel });
    this.clock = new Clock(reel, () => this.draw());
    this.camera = new Camera(reel);
    this.stages = reel.fights.map((fight) => new Stage(reel, fight, this.camera));
    this.panels = reel.fights.map((fight) => new Panel(reel, fight));
    this.#layOut();
    this.#wireTransport();
    this.#wireView();
    this.#wireChooser();
    root.addEventListener("keydown", (event) => this.#onKey(event));
    root.removeAttribute("aria-busy");
    this.#resize();
    new ResizeObserver(() => this.#resize()).observe(this.stages[0].canvas);
  }

  /** Takes the keyboard and plays, if it is the first thing on the page. */
  startIfInView() {
    if (this.root.getBoundingClientRect().top + scrollY > innerHeight / 2) return;
    this.root.focus({ preventScroll: true });
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.clock.play();
  }

  select(key) {
    this.selectedKey = this.#part("units").value = key;
    this.root.classList.toggle("has-selection", key !== "");
    this.draw();
  }

  draw() {
    const { reel, clock, selectedKey } = this;
    const boxes = [...this.#part("layers").querySelectorAll("input")];
    const layers = Object.fromEntries(boxes.map((box) => [box.name, reel.has_fog && box.checked]));
    this.stages.forEach((stage, index) => {
      stage.draw(clock.tick, selectedKey, layers);
      this.panels[index].show(selectedKey, stage.scene.focus);
    });
    const time = `${reel.seconds(clock.tick)} / ${reel.seconds(reel.ticks)}`;
    setText(this.#part("time"), time);
    Object.assign(this.#part("scrubber"), { value: clock.tick, ariaValueText: time });
    this.#part("play").setAttribute("aria-label", clock.isPlaying ? "Pause" : "Play");
    this.#part("fit").classList.toggle("is-on", !this.camera.chosen);
  }

  #part(className) {
    return this.root.querySelector(`.${className}`);
  }

  #layOut() {
    const { root, reel } = this;
    const aspect = reel.size[0] / reel.size[1];
    const isLane = aspect >= LANE_ASPECT;
    root.classList.add(isLane ? "is-lane" : reel.fights.length === 1 ? "is-single" : "is-pair");
    if (isLane || reel.has_fog) root.style.setProperty("--aspect", aspect);
    root.style.setProperty("--fog", COLOURS.fog);
    root.style.setProperty("--heat", `color-mix(in srgb, ${COLOURS.heat} ${100 * HOTTEST_OPACITY}%, ${COLOURS.fog})`);
    this.#part("notice").remove();
    this.#part("stages").append(...this.stages.map((stage) => stage.figure));
    this.#part("panels").append(...this.panels.map((panel) => panel.section));
    this.#part("legend").append(...legendRows(reel));
    this.#part("marks").append(...focusEntries());
    this.#part("layers").hidden = !reel.has_fog;
  }

  #resize() {
    this.stages.forEach((stage) => stage.measure());
    this.draw();
  }

  #wireTransport() {
    const { reel, clock } = this;
    const [scrubber, speed] = [this.#part("scrubber"), this.#part("speed")];
    const leastSpeed = Math.max(reel.ticks / reel.ticks_per_second / PATIENCE_SECONDS, 1);
    clock.speed = SPEEDS.find((speed) => speed >= leastSpeed) ?? SPEEDS.at(-1);
    speed.append(...SPEEDS.map((times) => new Option(`${times}×`, times, false, times === clock.speed)));
    speed.addEventListener("change", () => (clock.speed = Number(speed.value)));
    scrubber.max = reel.ticks;
    scrubber.addEventListener("input", () => this.#stopAt(scrubber.valueAsNumber));
    this.#part("time").style.setProperty("--longest", `${2 * reel.seconds(reel.ticks).length + 1}ch`);
    this.#part("play").addEventListener("click", () => clock.toggle());
  }

  #wireView() {
    this.#part("zoom-in").addEventListener("click", () => this.#zoom(ZOOM_STEP));
    this.#part("zoom-out").addEventListener("click", () => this.#zoom(1 / ZOOM_STEP));
    this.#part("fit").addEventListener("click", () => this.#fit());
    this.#part("layers").addEventListener("change", () => this.draw());
    for (const stage of this.stages) {
      watchGestures(stage.canvas, {
        onTap: (point) => this.select(stage.unitAt(point)?.key ?? ""),
        onMove: (from, to, factor) => {
          this.camera.move(stage.scene.view, factor, stage.scene.view.toCells(from), to);
          this.draw();
        },
      });
    }
  }

  #wireChooser() {
    const chooser = this.#part("units");
    for (const side of SIDES) {
      const units = this.reel.units.filter((unit) => unit.side === side);
      const group = element("optgroup", "", ...units.map((unit) => new Option(fullTitle(unit), unit.key)));
      chooser.append(Object.assign(group, { label: SIDE_NAMES[side] }));
    }
    chooser.addEventListener("change", () => this.select(chooser.value));
  }

  #stopAt(tick) {
    this.clock.pause();
    this.clock.seek(tick);
  }

  /** Zooms on the selected unit, or else on the middle. */
  #zoom(factor) {
    const { view, focus } = (this.stages.findLast((stage) => stage.scene.focus) ?? this.stages[0]).scene;
    this.camera.move(view, factor, focus?.body ?? view.centre, { x: view.width / 2, y: view.height / 2 });
    this.draw();
  }

  #fit() {
    this.camera.chosen = null;
    this.draw();
  }

  #onKey(event) {
    const { reel, clock } = this;
    const isForControl = event.target.matches(event.key === " " ? "select, button, [type=checkbox]" : "select");
    if (isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = event.shiftKey ? LONG_STEP_SECONDS * reel.ticks_per_second : STEP_TICKS;
    const action = {
      " ": () => clock.toggle(),
      ArrowLeft: () => this.#stopAt((Math.ceil(clock.tick / step) - 1) * step),
      ArrowRight: () => this.#stopAt((Math.floor(clock.tick / step) + 1) * step),
      "+": () => this.#zoom(ZOOM_STEP),
      "=": () => this.#zoom(ZOOM_STEP),
      "-": () => this.#zoom(1 / ZOOM_STEP),
      0: () => this.#fit(),
      Escape: () => this.select(""),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}

const root = document.querySelector(".player");
root.querySelector(".notice").textContent = "Unpacking the replay…";
// Scripts that drive the page, such as the tests, find the player on its element.
root.player = new Player(root, await unpackReel(root.dataset.reel));
root.player.startIfInView();
