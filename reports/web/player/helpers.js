// What the player's files share. They are joined into one module: see `templates.rs`.

const SIDES = ["ours", "theirs"];
const SIDE_NAMES = { ours: "Ours", theirs: "Theirs" };

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const mix = (from, to, share) => from + (to - from) * share;
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
const bearing = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);
const towards = ({ x, y }, angle, length) => ({ x: x + length * Math.cos(angle), y: y + length * Math.sin(angle) });
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Makes an element. Strings among its children become text, so that no name is ever read as markup. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Spares the browser a layout when the text is the same. */
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
