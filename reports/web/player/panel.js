// The selected unit's profiles in one fight, and what each found at its latest scan.

class Panel {
  section = element("section", "panel");
  #key;
  #scanTick;

  constructor(reel, fight) {
    Object.assign(this, { reel, fight });
  }

  /** Rebuilds only what has changed, since it is called for every frame. */
  show(key, focus) {
    if (key !== this.#key) this.#select(key);
    if (!this.unit) return;
    setText(this.status, focus ? this.#status(focus) : "Not on the field at this moment.");
    if (focus?.scan.tick === this.#scanTick) return;
    this.#scanTick = focus?.scan.tick;
    // Never shrinking keeps the rest of the page still while it plays.
    this.section.style.minHeight = `${this.section.offsetHeight}px`;
    this.slots.forEach((slot, index) => slot.show(focus, focus?.scan.picks[index]));
  }

  #select(key) {
    const { reel, fight } = this;
    this.#key = key;
    this.#scanTick = null;
    this.unit = fight.units.find((unit) => unit.key === key);
    this.status = element("p", "status", "It never appears in this fight.");
    this.slots = this.unit?.slots.map((slot) => new SlotReport(reel, fight, slot)) ?? [];
    this.section.style.minHeight = "";
    const unit = reel.units.find((unit) => unit.key === key);
    if (!unit) return this.section.replaceChildren();
    const whose = element("span", "", unit.side === "ours" ? fight.label : `against ${fight.label}`);
    const heading = element("div", "heading", unitSwatch(unit), element("b", "", fullTitle(unit)), whose);
    const unarmed = this.unit?.slots.length === 0 ? [element("p", "", "It has no attack or spell to aim.")] : [];
    this.section.replaceChildren(heading, this.status, ...unarmed, ...this.slots.map((slot) => slot.section));
  }

  #status({ body, scan }) {
    const pools = ["health", "shields", "energy"].filter((pool) => body.unit[pool] > 0);
    const levels = pools.map((pool) => `${pool}\u00a0${body[pool]}/${Math.ceil(body.unit[pool])}`);
    const states = Object.keys(FLAGS).filter((flag) => body.flags & FLAGS[flag]);
    return [`Scan at ${this.reel.seconds(scan.tick, 2)}`, ...levels, ...states].join(" · ");
  }
}

const fullTitle = (unit) => (unit.spawner ? `${unit.title} (${unit.spawner})` : unit.title);
const measureCells = (tag, gap, vitality) => [element(tag, "distance", gap), element(tag, "", vitality)];

/** One profile's rules, its pick and its candidates. */
class SlotReport {
  verdict = element("p", "verdict");
  count = element("th");
  rows = element("tbody");

  constructor(reel, fight, slot) {
    Object.assign(this, { reel, fight });
    const validatorHeads = slot.validators.map((sentence, index) =>
      Object.assign(element("th", "pass", element("span", "number", index + 1)), { title: sentence }));
    const measures = fight.hasFrameForEachScan ? measureCells("th", "Distance", "Vitality") : [];
    const heads = [this.count, ...validatorHeads, element("th", "", "Rank"), ...measures];
    const head = element("thead", "", element("tr", "", ...heads));
    this.table = element("div", "candidates", element("table", "", head, this.rows));

    const facts = [slot.preset, `scans ${slot.scan_radii.map(cellsInWords).join(" or ")}`].filter(Boolean);
    const validator = (sentence, index) => element("li", "", element("span", "number", index + 1), sentence);
    this.section = element("div", "slot",
      element("div", "heading", element("b", "slot-name", slot.name), element("span", "", facts.join(" · "))),
      element("p", "rules", slot.rules),
      element("ol", "validators", ...slot.validators.map(validator)),
      this.verdict,
      this.table);
  }

  show(focus, pick) {
    this.verdict.replaceChildren(...(pick ? this.#verdict(focus, pick) : []));
    const candidates = pick?.candidates ?? [];
    this.count.textContent = counted(candidates.length, "candidate");
    this.rows.replaceChildren(...candidates.map((candidate) => this.#row(focus, pick, candidate)));
    this.table.hidden = candidates.length === 0;
  }

  #verdict({ body }, { target, reason }) {
    const choice = element("b", "", target < 0 ? "Picks nobody" : `Picks ${this.fight.units[target].title}`);
    const unrecorded = body.flags & FLAGS.scout ? "a scout never fights" : "it has no candidate";
    return [choice, `: ${this.reel.reasons[reason] ?? unrecorded}.`];
  }

  #row(focus, pick, { place, passes, rank }) {
    const measures = this.fight.hasFrameForEachScan ? measureCells("td", ...this.#measures(focus, place)) : [];
    const className = [place === pick.target && "picked", rank === 0 && "no-match"].filter(Boolean).join(" ");
    return element("tr", className,
      element("td", "", this.fight.units[place].title),
      ...passes.map((isPass) => element("td", isPass ? "pass yes" : "pass no", isPass ? "✓" : "–")),
      element("td", "", rank),
      ...measures);
  }

  /** Cells from edge to edge, and health plus shields, as they were at the scan. */
  #measures({ body, scan }, place) {
    const [scanner, candidate] = [body.place, place].map((which) => this.fight.bodyAt(which, scan.tick));
    if (!scanner || !candidate) return ["", ""];
    const gap = distance(scanner, candidate) - scanner.unit.radius - candidate.unit.radius;
    return [Math.max(gap, 0).toFixed(1), candidate.health + candidate.shields];
  }
}
