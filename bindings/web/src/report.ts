// A solved position, laid out.
import type { RatedMove, Report, Solution } from "./answers.ts";
import { button, type Content, listing, make, picture } from "./dom.ts";

const outcomeWords: Record<string, string> = {
  N: "the next player wins", P: "the previous player wins", L: "Left wins", R: "Right wins", D: "a draw",
};

function findingsOf({ findings }: Report): HTMLElement {
  return make("dl", "findings", ...findings.map(([quantity, value]) =>
    make("div", "", make("dt", "", quantity.replaceAll("_", " ")),
      make("dd", "", value, quantity === "outcome" && make("small", "", outcomeWords[value])))));
}

function moveCard(move: RatedMove, report: Report, goTo: (position: string) => void): HTMLElement {
  const { position } = move;
  const isVerdict = ["wins", "loses", "draws"].includes(move.rating);
  const contents = [
    move.board && make("span", "art", picture("", move.board, "")),
    make("span", "words",
      make("code", "", move.name && make("b", "", `${move.name}: `), move.leadsTo),
      make("span", `rating ${isVerdict ? move.rating : ""}`, move.best && "★ ", isVerdict ? move.rating : `${report.quantity} ${move.rating}`),
      move.value && make("small", "", `${report.quantity} ${move.value}`)),
  ];
  const className = move.best ? "move best" : "move";
  return position === null ? make("div", className, ...contents) : button(className, () => goTo(position), ...contents);
}

function movesOf(report: Report, goTo: (position: string) => void): HTMLElement {
  const groups = [...new Set(report.moves.map(({ group }) => group))];
  return make("section", "card", make("h2", "", "Moves"),
    make("p", "hint", groups.length === 0 ? "There is no move." : "Each is rated for the player who makes it; ★ marks the best. Choose one to go there."),
    make("div", "move-groups", ...groups.flatMap((name) => [
      name && make("h3", "", name),
      make("div", "moves", ...report.moves.filter(({ group }) => group === name).map((move) => moveCard(move, report, goTo))),
    ])));
}

/** `actions` stand under the verdict. */
export function solutionCards(solution: Solution, actions: Content[], goTo: (position: string) => void): Content[] {
  const { report } = solution;
  const working = report?.working && make("details", "card", make("summary", "", make("h2", "", "The working")), listing(report.working));
  if (working) working.open = true;
  return [
    make("section", "card",
      make("div", "headline",
        solution.board && picture("board", solution.board, `The position ${solution.position}`),
        report && make("div", "",
          make("p", "hint", make("code", "", solution.position), ` in ${solution.game}`),
          make("p", "verdict", report.verdict))),
      report ? findingsOf(report) : listing(solution.text),
      ...(report?.notes ?? []).map((note) => make("p", "hint", note)),
      make("div", "row", ...actions)),
    report && movesOf(report, goTo),
    working,
  ];
}
