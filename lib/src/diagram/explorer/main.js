// The commands, and the buttons, keys and gestures that give them.
"use strict";

const view = new View();
/** @type {Contest | null} */
let contest = null;
let hidAnswersBeforeContest = false;
const moverChoice = /** @type {HTMLSelectElement} */ (element("mover"));

/**
 * Shows the tree and the panel as they now are.
 * @param {string} message
 */
function refresh(message = "") {
  const item = view.selected;
  const table = contest && contest.table;
  const note = isCut(item.position) && !table ? "The moves from here were cut with --depth." : "";
  element("status").textContent = [...(table ? table.news : []), message || note].filter(Boolean).join("\n");
  element("setup").hidden = table !== null;
  element("controls").hidden = table === null;
  element("answers").setAttribute("aria-pressed", String(view.hidesAnswers));
  for (const id of ["fold", "deeper", "best", "line", "wanted"]) element(id).toggleAttribute("disabled", table !== null);
  moverChoice.selectedIndex = item.mover;
  showPosition(item.position, view.hidesAnswers);
  const offered = table && table.roll ? [table.roll] : [];
  showMoves(table ? offered : allRollsOf(item.position), view.hidesAnswers, chooseMove);
  view.draw();
}

/**
 * Selects an item that may have been unfolded just now.
 * @param {Item} item @param {string} message
 */
function goTo(item, message = "") {
  view.rearrange();
  view.selected = item;
  view.reveal();
  refresh(message);
}

/** @param {Roll} roll @param {Move} move */
function chooseMove(roll, move) {
  if (contest) contest.play(move);
  goTo(contest ? contest.table.item : view.selected.follow(roll, move, byChance(move.results)));
  element("view").focus();
}

/**
 * Where perfect play goes next, with dice thrown at random; null at the end.
 * @param {Item} item
 */
function afterBestMove(item) {
  if (isCut(item.position)) return null;
  const roll = byChance(rollsOf(item.position, item.mover));
  if (roll.moves.length === 0) return null;
  const move = roll.moves[roll.perfect];
  return item.follow(roll, move, byChance(move.results));
}

/** @param {number} most */
function followBestPlay(most) {
  let item = view.selected;
  const seen = new Set([`${item.position} ${item.mover}`]);
  for (let count = 0; count < most; ++count) {
    const next = afterBestMove(item);
    if (next === null) return goTo(item, isCut(item.position) ? "" : "The game ends here.");
    item = next;
    const state = `${item.position} ${item.mover}`;
    if (seen.has(state)) return goTo(item, "This position has come up before.");
    seen.add(state);
  }
  return goTo(item);
}

function unfoldLevel() {
  let count = view.items.length;
  for (const item of view.selected.descendants()) {
    if (count > mostItems) return goTo(view.selected, "That is as much as can be unfolded at once; fold a part first.");
    if (item.children.length > 0) continue;
    item.unfold();
    count += item.children.length;
  }
  return goTo(view.selected, `${count.toLocaleString("en")} cards are unfolded.`);
}

function toggleFold() {
  if (view.selected.children.length > 0) view.selected.children = [];
  else view.selected.unfold();
  goTo(view.selected);
}

/** @param {number} step  along the row */
function stepAside(step) {
  const neighbour = view.items[view.items.indexOf(view.selected) + step];
  if (neighbour && neighbour.depth === view.selected.depth) goTo(neighbour);
}

/** @param {number} position */
function startFrom(position) {
  view.root = new Item(position, null, game.starter);
  view.selected = view.root;
  view.root.unfold();
  view.rearrange();
  view.fit(0.8);
  refresh();
}

/** @param {boolean} personStarts */
function startContest(personStarts) {
  hidAnswersBeforeContest = view.hidesAnswers;
  view.hidesAnswers = true;
  contest = new Contest(view.selected, personStarts || game.solitaire);
  goTo(contest.table.item);
  element("view").focus();
}

/** @param {number} factor */
function zoomBy(factor) {
  view.zoom(factor);
  view.draw();
}

/** @typedef {{keys: string[], button?: string, when?: "exploring" | "playing", run: () => void}} Command */
/** @type {Command[]} */
const commands = [
  { keys: ["Enter", " "], button: "fold", when: "exploring", run: toggleFold },
  { keys: ["d"], button: "deeper", when: "exploring", run: unfoldLevel },
  { keys: ["b"], button: "best", when: "exploring", run: () => followBestPlay(1) },
  { keys: ["l"], button: "line", when: "exploring", run: () => followBestPlay(500) },
  { keys: ["p"], button: "play", when: "exploring", run: () => startContest(true) },
  { keys: ["s"], button: "second", when: "exploring", run: () => startContest(false) },
  { keys: ["ArrowLeft"], when: "exploring", run: () => stepAside(-1) },
  { keys: ["ArrowRight"], when: "exploring", run: () => stepAside(1) },
  { keys: ["ArrowUp"], when: "exploring", run: () => goTo(view.selected.parent || view.selected) },
  { keys: ["ArrowDown"], when: "exploring", run() {
    view.selected.unfold();
    goTo(view.selected.children[0] || view.selected);
  } },
  { keys: ["Home"], when: "exploring", run: () => (view.selected === view.root ? startFrom(0) : goTo(view.root)) },
  { keys: ["h"], button: "hint", when: "playing", run() {
    const roll = contest && contest.table.roll;
    if (roll) refresh(`Try ${roll.perfect + 1}) ${moveWords(roll.moves[roll.perfect])}`);
  } },
  { keys: ["u"], button: "undo", when: "playing", run() {
    if (contest === null) return;
    contest.undo();
    goTo(contest.table.item);
  } },
  { keys: ["Escape"], button: "stop", when: "playing", run() {
    contest = null;
    view.hidesAnswers = hidAnswersBeforeContest;
    goTo(view.selected);
  } },
  { keys: ["a"], button: "answers", run() {
    view.hidesAnswers = !view.hidesAnswers;
    goTo(view.selected);
  } },
  { keys: ["+", "="], button: "in", run: () => zoomBy(1.4) },
  { keys: ["-"], button: "out", run: () => zoomBy(1 / 1.4) },
  { keys: ["f"], button: "fit", run() {
    view.fit();
    view.draw();
  } },
];

/** @param {KeyboardEvent} event */
function onKey(event) {
  const typing = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  const pressing = event.target instanceof HTMLButtonElement && ["Enter", " "].includes(event.key);
  if (typing || pressing || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const command = commands.find(({ keys, when }) => keys.includes(key) && when !== (contest ? "exploring" : "playing"));
  const move = /^[1-9]$/.test(key) ? element("moves").querySelectorAll("button")[Number(key) - 1] : undefined;
  if (event.shiftKey && key.startsWith("Arrow")) {
    view.left += 120 * (Number(key === "ArrowLeft") - Number(key === "ArrowRight"));
    view.top += 120 * (Number(key === "ArrowUp") - Number(key === "ArrowDown"));
    view.draw();
  } else if (move) {
    move.click();
  } else if (command) {
    command.run();
  } else {
    return;
  }
  event.preventDefault();
}

/**
 * A click selects a card and unfolds it; a second one folds it.
 * @param {PointerEvent} event
 */
function onClick(event) {
  const item = view.itemAt(event.clientX - view.screen.left, event.clientY - view.screen.top);
  if (!item || contest) return;
  const wasSelected = item === view.selected;
  view.selected = item;
  if (wasSelected || item.children.length === 0) toggleFold();
  else refresh();
}

function listenToPointer() {
  const surface = element("view");
  /** @type {{x: number, y: number, moved: boolean} | null} */
  let grip = null;
  surface.addEventListener("pointerdown", (event) => {
    if (event.button === 0) grip = { x: event.clientX, y: event.clientY, moved: false };
  });
  window.addEventListener("pointermove", (event) => {
    if (!grip || (!grip.moved && Math.hypot(event.clientX - grip.x, event.clientY - grip.y) < 4)) return;
    view.left += event.clientX - grip.x;
    view.top += event.clientY - grip.y;
    grip = { x: event.clientX, y: event.clientY, moved: true };
    view.draw();
  });
  window.addEventListener("pointerup", (event) => {
    if (grip && !grip.moved) onClick(event);
    grip = null;
  });
  window.addEventListener("pointercancel", () => (grip = null));
  surface.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    view.zoom(Math.exp(-pixels / 400), event.clientX - view.screen.left, event.clientY - view.screen.top);
    view.draw();
  }, { passive: false });
}

/** @param {Event} event */
function onFind(event) {
  event.preventDefault();
  const wanted = /** @type {HTMLInputElement} */ (element("wanted")).value;
  const exact = game.positions.findIndex((stored) => stored[0] === wanted);
  const squeezed = wanted.replace(/\s/g, "");
  const position = exact >= 0 ? exact : game.positions.findIndex((stored) => stored[0].replace(/\s/g, "") === squeezed);
  if (position < 0) return refresh(`This file has no position ${wanted}`);
  element("view").focus();
  return startFrom(position);
}

document.title = game.title;
element("title").textContent = game.title;
element("legend").textContent = [
  `${game.positions.length.toLocaleString("en")} positions`,
  game.meaning,
  game.positions[0][1] === "" ? "" : `N: the mover wins, P: the mover loses, D: a draw${game.partizan ? ", L: Left wins, R: Right wins" : ""}`,
  game.partizan ? "Left's moves go to the left" : "",
  "Heavy lines are best moves.",
].filter(Boolean).join(". ");
element("starter").hidden = !game.partizan;
element("second").hidden = game.solitaire;
for (const { button, run } of commands) {
  if (button) element(button).addEventListener("click", run);
}
moverChoice.addEventListener("change", () => (view.selected.mover = moverChoice.selectedIndex));
element("find").addEventListener("submit", onFind);
document.addEventListener("keydown", onKey);
window.addEventListener("resize", () => view.draw());
listenToPointer();
startFrom(0);
element("view").focus();
