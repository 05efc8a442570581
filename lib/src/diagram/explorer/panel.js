// The side panel: one position's board, quantities and moves.
"use strict";

/** @param {string} tag @param {...(string | Node)} contents  strings stay text */
function htmlElement(tag, ...contents) {
  const made = document.createElement(tag);
  made.append(...contents);
  return made;
}

/** @param {number} position @param {boolean} hidesAnswers */
function showPosition(position, hidesAnswers) {
  const { width, height, markup } = boardOf(position);
  const board = element("board");
  board.setAttribute("viewBox", `0 0 ${width} ${height}`);
  board.style.height = `${2.5 * height}px`;
  board.style.width = `${2.5 * width}px`;
  board.innerHTML = markup;
  element("position").textContent = textOf(position);
  const answers = hidesAnswers ? [] : game.positions[position][2];
  element("quantities").replaceChildren(...answers.map((answer, i) =>
    htmlElement("tr", htmlElement("th", game.quantities[i]), htmlElement("td", game.answers[answer][1]))));
}

/** @param {Move} move */
function moveWords(move) {
  const results = move.results.map((result) => {
    const remarks = [result.chance === "1" ? "" : result.chance, ...extrasOf(result)].filter(Boolean);
    return textOf(result.to) + (remarks.length > 0 ? ` (${remarks.join(", ")})` : "");
  });
  return (move.name === "" ? "" : `${move.name}: `) + results.join(" or ");
}

/** @param {Roll} roll */
function headingOf(roll) {
  const whose = game.partizan ? `${sideNames[roll.side]}'s moves` : "Moves";
  const after = roll.chance === "1" ? "" : ` after the roll ${roll.name} (${roll.chance})`;
  return whose + after + (roll.moves.length === 0 ? ": none" : "");
}

/**
 * A long list comes a page at a time.
 * @param {Roll[]} rolls @param {boolean} hidesAnswers @param {(roll: Roll, move: Move) => void} choose
 */
function showMoves(rolls, hidesAnswers, choose, most = 300) {
  /** @type {HTMLElement[]} */
  const rows = [];
  let count = 0;
  for (const roll of rolls) {
    if (count < most) rows.push(htmlElement("h3", headingOf(roll)));
    for (const move of roll.moves) {
      if (++count > most) continue;
      const label = hidesAnswers || move.results.length > 1 ? "" : labelOf(move.results[0].to);
      const button = htmlElement("button", ...[`${count})`, moveWords(move), label].map((text) => htmlElement("span", text)));
      button.classList.toggle("best", move.best && !hidesAnswers);
      button.addEventListener("click", () => choose(roll, move));
      rows.push(button);
    }
  }
  if (count > most) {
    const more = htmlElement("button", `${count - most} more`);
    more.addEventListener("click", () => showMoves(rolls, hidesAnswers, choose, 4 * most));
    rows.push(more);
  }
  element("moves").replaceChildren(...rows);
}
