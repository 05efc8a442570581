// Draws the tree. Only what is on the screen gets an element, and from afar cards become plain boxes.
"use strict";

/** @param {string} tag @param {Record<string, string | number>} attributes @param {string} text */
function svgElement(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

class View {
  constructor() {
    this.root = new Item(0, null, game.starter);
    this.selected = this.root;
    this.items = layOut(this.root);
    this.hidesAnswers = game.blank;
    /** A point of the tree appears on the screen at `scale` times itself, plus `left` and `top`. */
    this.scale = 1.5;
    this.left = 0;
    this.top = 0;
    /** @type {Map<Item, Element>} */
    this.cards = new Map();
  }

  get screen() {
    return element("view").getBoundingClientRect();
  }

  /** Call after folding or unfolding. The selected card stays where it is on the screen. */
  rearrange() {
    const before = this.selected.x;
    this.items = layOut(this.root);
    this.left -= (this.selected.x - before) * this.scale;
    this.cards.clear();
  }

  /** @param {number} factor @param {number} x @param {number} y  the point of the screen that stays still */
  zoom(factor, x = this.screen.width / 2, y = this.screen.height / 2) {
    const scale = Math.min(Math.max(this.scale * factor, 1e-5), 8);
    this.left = x - ((x - this.left) * scale) / this.scale;
    this.top = y - ((y - this.top) * scale) / this.scale;
    this.scale = scale;
  }

  /** @param {number} leastScale  below which the top of the tree is shown, rather than all */
  fit(leastScale = 0) {
    const { width, height } = this.screen;
    const low = this.items.reduce((least, item) => Math.min(least, item.x - item.width), 0);
    const high = this.items.reduce((most, item) => Math.max(most, item.x + item.width), 0);
    const whole = Math.min(width / (high - low), height / (this.items[this.items.length - 1].y + rowHeight), 1.5);
    this.scale = Math.max(whole, leastScale, 1e-5);
    this.left = width / 2 - (whole < leastScale ? 0 : (this.scale * (low + high)) / 2);
    this.top = 24;
  }

  /** Pans just enough to show the selected card, and the row below it if there is room. */
  reveal() {
    const { width, height } = this.screen;
    const item = this.selected;
    const x = this.left + item.x * this.scale;
    const margin = Math.min(Math.max(item.width * this.scale, width / 4), width / 2);
    this.left += Math.min(Math.max(x, margin), width - margin) - x;
    const y = this.top + item.y * this.scale;
    this.top += Math.max(Math.min(y, height - 2 * rowHeight * this.scale), 24) - y;
  }

  /**
   * The card at a point of the screen.
   * @param {number} x @param {number} y
   */
  itemAt(x, y) {
    const across = (x - this.left) / this.scale;
    const down = (y - this.top) / this.scale;
    return this.items.find((item) =>
      Math.abs(item.x - across) <= item.width / 2 && down >= item.y && down <= item.y + item.height + 12);
  }

  /** @param {Item} item */
  fillOf(item) {
    return game.fills[this.hidesAnswers ? "" : game.positions[item.position][1]];
  }

  /** @param {Item} item */
  makeCard(item) {
    const { width, height } = item;
    const board = boardOf(item.position);
    const picture = svgElement("g", { transform: `translate(${-board.width / 2},${cardPadding})` });
    picture.innerHTML = board.markup;
    const card = svgElement("g", { transform: `translate(${item.x},${item.y})` });
    card.append(
      svgElement("title", {}, textOf(item.position)),
      svgElement("rect", { class: "frame", x: -width / 2, width, height, rx: 3, fill: this.fillOf(item) }),
      svgElement("path", { class: "rule", d: `M${-width / 2} ${height - labelHeight}h${width}` }),
      picture,
      svgElement("text", { class: "label", y: height - 4.5 }, this.hidesAnswers ? "" : labelOf(item.position)),
      ...item.caption.reverse().map((line, i) => svgElement("text", { class: "note", y: -5 - 10 * i }, line)));
    const folded = item.children.length === 0 && hasMoves(item.position);
    if (folded || isCut(item.position))
      card.append(svgElement("text", { class: "label", y: height + 10 }, folded ? "+" : "…"));
    return card;
  }

  /** @param {Item[]} items */
  drawCards(items) {
    this.cards = new Map(items.map((item) => [item, this.cards.get(item) || this.makeCard(item)]));
    const layer = element("cards");
    const wanted = new Set(this.cards.values());
    for (const card of Array.from(layer.children)) {
      if (!wanted.has(card)) card.remove();
    }
    for (const [item, card] of this.cards) {
      card.classList.toggle("selected", item === this.selected);
      if (card.parentNode === null) layer.append(card);
    }
  }

  /**
   * The attributes of the line into an item, as JSON, so that like lines can share one path.
   * @param {Item} item
   */
  penOf(item) {
    const width = (item.best && !this.hidesAnswers ? 1.7 : 0.6) * Math.max(Math.min(this.scale, 2), 1);
    const dashes = game.monochrome && item.side === 1 ? "6 4" : "none";
    const stroke = game.strokes[game.partizan ? item.side : 2];
    return `{"stroke":"${stroke}","stroke-width":${width},"stroke-dasharray":"${dashes}"}`;
  }

  draw() {
    const { width, height } = this.screen;
    const pixel = 1 / this.scale;
    const [left, right] = [-this.left * pixel, (width - this.left) * pixel];
    const [top, bottom] = [-this.top * pixel, (height - this.top) * pixel];
    const detailed = this.scale >= 0.5;
    /** @type {Item[]} */
    const shown = [];
    /** @type {Map<string, string>} */
    const paths = new Map();
    const add = (/** @type {string} */ pen, /** @type {string} */ route) => paths.set(pen, (paths.get(pen) || "") + route);
    let last = this.root;
    for (const item of this.items) {
      if (item.y + rowHeight < top || item.y - rowHeight > bottom) continue;
      const parent = item.parent || item;
      if (Math.max(item.x, parent.x) + item.width < left || Math.min(item.x, parent.x) - item.width > right) continue;
      // Neighbours that the eye cannot part are drawn once: near on the screen, or far off it on one line.
      const off = Math.max(left - item.x, item.x - right, 0);
      const near = 3 * pixel + (last.parent === item.parent && off > item.width ? off / 8 : 0);
      if (item.depth === last.depth && item !== last && item.x - last.x < near && item !== this.selected) continue;
      last = item;
      const knee = item.y - parent.captionRoom;
      const end = detailed && item.caption.length > 0 ? Math.max(knee, item.y - 3 - 10 * item.caption.length) : item.y;
      if (item !== parent) add(this.penOf(item), `M${parent.x} ${parent.y + parent.height}L${item.x} ${knee}V${end}`);
      if (off > item.width) continue;
      if (detailed || item === this.selected) {
        shown.push(item);
      } else {
        add(`{"stroke":"#777","style":"fill:${this.fillOf(item)}"}`,
          `M${item.x - item.width / 2} ${item.y}h${item.width}v${item.height}h${-item.width}z`);
      }
    }
    element("world").setAttribute("transform", `translate(${this.left},${this.top}) scale(${this.scale})`);
    element("lines").replaceChildren(...[...paths].map(([pen, d]) => svgElement("path", { ...JSON.parse(pen), d })));
    this.drawCards(shown);
  }
}
