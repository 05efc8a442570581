// The solved game, as explorer.cpp writes it. The page solves nothing: it only looks answers up.
"use strict";

/**
 * @typedef {[to: number, chance: string, odds: number, gain: string, again: number]} StoredResult
 * @typedef {number | [best: number, name: string, results: StoredResult[]]} StoredMove
 *   A plain move is twice its target, plus 1 if it is best.
 * @typedef {[perfect: number, moves: StoredMove[], name?: string, chance?: string, odds?: number,
 *   ending?: string, points?: string]} StoredRoll
 * @typedef {[text: string, outcome: string, answers: number[], board: number[], rolls: StoredRoll[][] | null]} Stored
 *   `board` is a width, a height and indices of shapes. `rolls` has a list for each side, and is null if cut.
 *
 * @typedef {object} Game
 * @property {string} title
 * @property {string} meaning
 * @property {boolean} partizan
 * @property {boolean} solitaire
 * @property {boolean} scores
 * @property {boolean} timed  a solitaire that is only to be ended
 * @property {boolean} blank
 * @property {boolean} monochrome
 * @property {number} starter  the side that moves first
 * @property {Record<string, string>} fills  by outcome
 * @property {string[]} strokes  for Left, Right and either
 * @property {string[]} quantities  the first labels the cards
 * @property {[short: string, exact: string][]} answers
 * @property {string[]} shapes  SVG elements, with their text already escaped
 * @property {Stored[]} positions
 *
 * @typedef {{to: number, chance: string, odds: number, gain: string, again: boolean}} Result
 * @typedef {{best: boolean, name: string, results: Result[]}} Move
 * @typedef {{side: number, name: string, chance: string, odds: number, moves: Move[], perfect: number,
 *   ending: string, points: string}} Roll
 */

/** @param {string} id */
function element(id) {
  const found = document.getElementById(id);
  if (found === null) throw new Error(`the page has no element ${id}`);
  return found;
}

/** @type {Game} */
const game = JSON.parse(element("data").textContent || "");
const sideNames = ["Left", "Right"];

/** @param {StoredMove} stored @returns {Move} */
function readMove(stored) {
  if (typeof stored === "number") {
    const result = { to: Math.floor(stored / 2), chance: "1", odds: 1, gain: "0", again: false };
    return { best: stored % 2 === 1, name: "", results: [result] };
  }
  const results = stored[2].map(([to, chance, odds, gain, again]) => ({ to, chance, odds, gain, again: again === 1 }));
  return { best: stored[0] === 1, name: stored[1], results };
}

/**
 * What can happen when `side` is to move. A game without dice has one roll.
 * @param {number} position @param {number} side @returns {Roll[]}
 */
function rollsOf(position, side) {
  const sides = game.positions[position][4];
  if (sides === null) return [];
  return sides[side].map(([perfect, moves, name = "", chance = "1", odds = 1, ending = "", points = "0"]) =>
    ({ side, name, chance, odds, moves: moves.map(readMove), perfect, ending, points }));
}

/**
 * Both sides' rolls.
 * @param {number} position
 */
function allRollsOf(position) {
  return game.partizan ? rollsOf(position, 0).concat(rollsOf(position, 1)) : rollsOf(position, 0);
}

/** @param {number} position */
function isCut(position) {
  return game.positions[position][4] === null;
}

/** @param {number} position */
function hasMoves(position) {
  return (game.positions[position][4] || []).some((rolls) => rolls.some((roll) => roll[1].length > 0));
}

/** @param {number} position */
function textOf(position) {
  return game.positions[position][0];
}

/**
 * The first quantity, with the outcome's letter.
 * @param {number} position
 */
function labelOf(position) {
  const [, outcome, answers] = game.positions[position];
  const label = game.answers[answers[0]][0];
  return outcome === "" || game.quantities[0] === "outcome" ? label : `${label}\u2002${outcome}`;
}

/** @param {number} position */
function boardOf(position) {
  const [width, height, ...shapes] = game.positions[position][3];
  return { width, height, markup: shapes.map((shape) => game.shapes[shape]).join("") };
}

/**
 * A gain and an extra turn, in words.
 * @param {Result} result
 */
function extrasOf(result) {
  const gain = result.gain.startsWith("-") ? result.gain : `+${result.gain}`;
  return [result.gain === "0" ? "" : gain, result.again ? "again" : ""].filter(Boolean);
}

/**
 * One of the options, by its odds.
 * @template {{odds: number}} T @param {T[]} options
 */
function byChance(options) {
  let luck = Math.random();
  return options.find((option) => (luck -= option.odds) < 0) || options[options.length - 1];
}
