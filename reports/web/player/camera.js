// Which part of the map is shown. All fights share it, so that they can be compared.

/** In cells: the room around the action, and the least that the view spans by itself and by zooming. */
const MARGIN = 1.5;
const LEAST_FITTED_SPAN = 11;
const LEAST_ZOOMED_SPAN = 6;
/** The view moves with an average over this many seconds before and after. */
const SMOOTHING_SECONDS = 2;

/** A camera's box on one canvas: turns cells, with y up, into CSS pixels, and back. */
class View {
  constructor(box, [mapWidth, mapHeight], width, height) {
    const scale = Math.min(width / box.width, height / box.height);
    const keepOnMap = (centre, span, side) => (span < side ? clamp(centre, span / 2, side - span / 2) : side / 2);
    const centre = { x: keepOnMap(box.x, width / scale, mapWidth), y: keepOnMap(box.y, height / scale, mapHeight) };
    Object.assign(this, { width, height, scale, centre });
  }

  toPixels({ x, y }) {
    const { width, height, scale, centre } = this;
    return { x: width / 2 + (x - centre.x) * scale, y: height / 2 - (y - centre.y) * scale };
  }

  toCells({ x, y }) {
    const { width, height, scale, centre } = this;
    return { x: centre.x + (x - width / 2) / scale, y: centre.y - (y - height / 2) / scale };
  }
}

class Camera {
  /** The box that the user has zoomed or dragged to. Without one, the camera follows the action. */
  chosen = null;

  constructor(reel) {
    this.reel = reel;
    const seconds = Array.from({ length: Math.ceil(reel.ticks / reel.ticks_per_second) + 2 }, (_, second) => second);
    const bounds = seconds.map((second) => actionBounds(reel, second * reel.ticks_per_second));
    // Widening first means that the average never leaves a unit out.
    this.boundsBySecond = smoothed(smoothed(bounds, widestBounds), meanBounds);
  }

  view(tick, width, height) {
    return new View(this.chosen ?? this.#fitted(tick), this.reel.size, width, height);
  }

  /** Magnifies a view, and brings a point of the map to a point of its canvas. */
  move(view, factor, cell, pixel) {
    const [mapWidth, mapHeight] = this.reel.size;
    const least = Math.min(view.width / mapWidth, view.height / mapHeight, view.scale);
    const scale = clamp(view.scale * factor, least, Math.min(view.width, view.height) / LEAST_ZOOMED_SPAN);
    this.chosen = {
      x: cell.x - (pixel.x - view.width / 2) / scale,
      y: cell.y + (pixel.y - view.height / 2) / scale,
      width: view.width / scale,
      height: view.height / scale,
    };
  }

  #fitted(tick) {
    const seconds = tick / this.reel.ticks_per_second;
    const [before, after] = this.boundsBySecond.slice(Math.floor(seconds));
    const [west, south, east, north] = before.map((edge, index) => mix(edge, after[index], seconds % 1));
    const span = (cells, axis) => Math.min(Math.max(cells + 2 * MARGIN, LEAST_FITTED_SPAN), this.reel.size[axis]);
    const [width, height] = [east - west, north - south].map(span);
    return { x: (west + east) / 2, y: (south + north) / 2, width, height };
  }
}

/** West, south, east and north. Under fog the whole map matters, and otherwise only where the units are. */
function actionBounds(reel, tick) {
  const bodies = reel.fights.flatMap((fight) => fight.bodiesAt(tick));
  if (reel.has_fog || bodies.length === 0) return [0, 0, ...reel.size];
  return widestBounds(bodies.map(({ x, y, unit: { radius } }) => [x - radius, y - radius, x + radius, y + radius]));
}

function smoothed(bounds, combine) {
  const around = (second) => bounds.slice(Math.max(second - SMOOTHING_SECONDS, 0), second + SMOOTHING_SECONDS + 1);
  return bounds.map((_, second) => combine(around(second)));
}

function widestBounds(bounds) {
  const outermost = [Math.min, Math.min, Math.max, Math.max];
  return outermost.map((choose, edge) => choose(...bounds.map((one) => one[edge])));
}

function meanBounds(bounds) {
  return [0, 1, 2, 3].map((edge) => bounds.reduce((sum, one) => sum + one[edge], 0) / bounds.length);
}
