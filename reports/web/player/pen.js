// The colours of the map, and simple shapes in CSS pixels.

const pageColour = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

const COLOURS = {
  ours: pageColour("--blue"),
  theirs: pageColour("--vermilion"),
  ink: pageColour("--ink"),
  softInk: pageColour("--soft-ink"),
  paper: "#fff",
  ground: "#f8f8f4",
  grid: "#1b1f240f",
  fog: "#d6dbe1",
  wall: "#98a1ac",
  track: "#c9ced5",
  target: "#ffdf33",
  shadow: "#1b1f2433",
  health: "#009e73",
  shields: "#3aa9ea",
  energy: "#c9569a",
  spell: "#7b3294",
  heat: "#f5b800",
};
const TURN = 2 * Math.PI;

class Pen {
  #font;

  /** Sizes a canvas in the screen's own pixels, which keeps it sharp. */
  constructor(canvas, width, height) {
    [canvas.width, canvas.height] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    this.context = canvas.getContext("2d");
    this.context.scale(canvas.width / width, canvas.height / height);
    Object.assign(this.context, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    Object.assign(this, { width, height, density: devicePixelRatio });
  }

  holds({ x, y }) {
    return x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }

  /** Starts a path, which `trace` draws on the context. */
  path(trace) {
    this.context.beginPath();
    trace(this.context);
    return this;
  }

  circle({ x, y }, radius) {
    return this.path((context) => context.arc(x, y, radius, 0, TURN));
  }

  line(...points) {
    return this.path((context) => points.forEach(({ x, y }) => context.lineTo(x, y)));
  }

  fill(colour, opacity = 1) {
    this.context.fillStyle = colour;
    this.context.globalAlpha = opacity;
    this.context.fill();
    return this;
  }

  stroke(colour, width, opacity = 1, dashes = null) {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.globalAlpha = opacity;
    if (dashes) this.context.setLineDash(dashes);
    this.context.stroke();
    if (dashes) this.context.setLineDash([]);
    return this;
  }

  box(x, y, width, height, colour, opacity = 1) {
    this.context.fillStyle = colour;
    this.context.globalAlpha = opacity;
    this.context.fillRect(x, y, width, height);
  }

  text(words, { x, y }, size, colour, opacity = 1) {
    this.#useFont(size);
    this.context.fillStyle = colour;
    this.context.globalAlpha = opacity;
    this.context.fillText(words, x, y + 0.06 * size);
  }

  textWidth(words, size) {
    this.#useFont(size);
    return this.context.measureText(words).width;
  }

  /** Sizes are whole, so that the browser can reuse the letters that it has drawn. */
  #useFont(size) {
    const font = `600 ${Math.round(size)}px system-ui, sans-serif`;
    if (font !== this.#font) this.context.font = this.#font = font;
  }
}
