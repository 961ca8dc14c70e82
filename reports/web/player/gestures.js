// Taps, drags and pinches on a canvas. The plain wheel and an upright swipe are left to scroll the page.

/** A press that strays fewer pixels than this is a tap. */
const TAP_SLACK = 8;

/** Calls `onTap(point)`, and `onMove(from, to, factor)` to bring one point to another while magnifying. */
function watchGestures(canvas, { onTap, onMove }) {
  const pointers = new Map();
  let isDragging = false;
  const pointOf = (event) => ({ x: event.offsetX, y: event.offsetY });
  const grip = () => {
    const [one, other = one] = pointers.values();
    return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, spread: distance(one, other) || 1 };
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    isDragging = pointers.size > 1;
  });
  canvas.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    // An upright swipe sends a few moves before the browser takes it for scrolling.
    const strayed = event.pointerType === "touch" ? Math.abs(event.offsetX - last.x) : distance(last, pointOf(event));
    isDragging ||= strayed > TAP_SLACK;
    if (!isDragging) return;
    const before = grip();
    pointers.set(event.pointerId, pointOf(event));
    const after = grip();
    onMove(before, after, after.spread / before.spread);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && !isDragging) onTap(pointOf(event));
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("wheel", (event) => {
    // A trackpad's pinch arrives as the wheel with Ctrl.
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    onMove(pointOf(event), pointOf(event), Math.exp(-clamp(event.deltaY, -25, 25) / 100));
  }, { passive: false });
}
