// A game and a position: the verdict, the moves, the working, the diagram and the explorer.
import type { CatalogueEntry, Solution } from "./answers.ts";
import { asPlainText, toBytes, toText } from "./bytes.ts";
import { button, byId, download, figure, fill, make, messageBox } from "./dom.ts";
import type { Editor } from "./editor.ts";
import { stoppedStatus } from "./engine.ts";
import { showExplorer } from "./explorer.ts";
import { showGallery } from "./gallery.ts";
import { changeEvent, Panel } from "./panel.ts";
import { solutionCards } from "./report.ts";
import { splitWords } from "./shell.ts";
import type { Workspace } from "./workspace.ts";

const firstRules = `-- Take one counter, or half of an even pile. Who cannot move loses.
function moves(n)
  if n > 0 then move(n - 1) end
  if n > 0 and n % 2 == 0 then move(n // 2) end
end
`;

/** Unless more is asked for, the first of these that is small enough to read is drawn. */
const automaticViews = [["--max-nodes", "24"], ["--depth", "2", "--max-nodes", "16"], ["--depth", "1", "--max-nodes", "40"]];

export class SolvePanel extends Panel {
  private readonly game = byId("game", HTMLInputElement);
  private readonly position = byId("position", HTMLInputElement);
  private readonly diagram = byId("diagram");
  private editor?: Promise<Editor>;
  /** The positions from which moves were chosen. */
  private trail: string[] = [];
  /** The words for `draw`, as of the answer that is shown. */
  private drawn: string[] = [];
  /** False for a strategic game, whose figure is no graph of positions. */
  private isPlayable = true;

  constructor(workspace: Workspace, private readonly games: CatalogueEntry[]) {
    super("solve", workspace);
    fill(byId("game-names"), ...games.map(({ game }) => new Option(game)));
    this.game.addEventListener("input", () => void this.describeGame());
    this.form.addEventListener("submit", () => (this.trail = []));
    byId("open-gallery").addEventListener("click", () => showGallery(games, workspace, (game, position) => this.pick(game, position)));
    byId("new-rules").addEventListener("click", () => {
      const name = workspace.unusedName("rules.lua");
      workspace.add(name, toBytes(firstRules));
      this.pick(name, "10");
    });
    byId("save-rules").addEventListener("click", () => {
      const name = workspace.fileOf(this.text("game")) ?? "";
      download(name, workspace.all.get(name) ?? new Uint8Array());
    });
    byId("delete-rules").addEventListener("click", () => {
      const name = workspace.fileOf(this.text("game")) ?? "";
      if (!confirm(`Remove your ${name} from this browser?`)) return;
      workspace.own.delete(name);
      if (workspace.examples.has(name)) void this.ask();
      else this.pick("nim", "1,2,4");
    });
    byId("diagram-options").addEventListener("change", () => {
      document.dispatchEvent(new Event(changeEvent));
      this.showDiagram();
    });
  }

  pick(game: string, position: string): void {
    this.question = new URLSearchParams({ game, position });
    this.trail = [];
    void this.ask();
  }

  private words(): string[] {
    const flag = (name: string) => (this.question.has(name) ? [`--${name}`] : []);
    return [this.text("game"), this.text("position"), ...splitWords(this.text("options")), ...flag("misere")].filter(Boolean);
  }

  /** Shows the rules: in words for a built-in game, and in the editor for a file. */
  private async describeGame(): Promise<Editor | undefined> {
    const name = this.workspace.fileOf(this.text("game"));
    const entry = name ? undefined : this.games.find((game) => game.name === this.text("game").split(":")[0]);
    byId("notation").textContent = entry ? `A position is ${entry.notation}` : "";
    fill(byId("rules-text"), entry && make("p", "", entry.rules),
      entry?.options.length ? make("ul", "hint", ...entry.options.map((option) => make("li", "", option))) : "");
    const text = name && asPlainText(this.workspace.all.get(name) ?? new Uint8Array());
    byId("rules-file").hidden = name === undefined;
    byId("editor").hidden = text === undefined;
    byId("delete-rules").hidden = !this.workspace.own.has(name ?? "");
    byId("rules-name").textContent = name ?? "";
    if (name === undefined || text === undefined) return undefined;
    this.editor ??= import("./editor.ts").then((module) => new module.Editor(byId("editor"), (file, edited) => {
      this.workspace.own.set(file, toBytes(edited));
      document.dispatchEvent(new Event(changeEvent));
    }, () => this.form.requestSubmit()));
    const editor = await this.editor;
    editor.open(name, text);
    return editor;
  }

  private goTo(position: string): void {
    this.position.value = position;
    void this.ask();
    this.answer.focus({ preventScroll: true });
    this.answer.scrollIntoView({ block: this.answer.getBoundingClientRect().top < 0 ? "start" : "nearest" });
  }

  protected async work(): Promise<void> {
    const editor = this.describeGame();
    this.diagram.hidden = true;
    const words = this.words();
    let result = await this.run("Solving", ["--page", "solve", ...words]);
    const solution = result.status === 0 ? (JSON.parse(result.output) as Solution) : undefined;
    if (solution && !solution.report) {
      result = await this.run("Solving", ["solve", ...words]);
      solution.text = result.output;
    }
    void editor.then((open) => open?.mark(result.messages, result.status === 0 ? "warning" : "error"));
    if (!solution || result.status !== 0) return this.show(this.answer, messageBox({ ...result, messages: result.messages || result.output }));
    this.drawn = ["draw", ...words.filter((word) => !["--explain", "--all", "--json", "--latex"].includes(word))];
    this.isPlayable = solution.playable;
    const complaints = make("div", "wide");
    const actions = [
      solution.playable && button("primary", () => this.guarded(complaints, () => this.explore(complaints)), "Play and explore"),
      this.trail.length > 0 && button("", () => this.goTo(this.trail.pop() ?? ""), "← Back a move"),
      complaints,
    ];
    this.show(this.answer, messageBox(result), ...solutionCards(solution, actions, (position) => {
      this.trail.push(solution.position);
      this.goTo(position);
    }), this.commandNote(["solve", ...words]));
    this.diagram.hidden = false;
    fill(byId("diagram-figure"));
    this.showDiagram();
  }

  private diagramOptions(): string[] {
    const flags = ["tree", "strategy", "symmetry", "blank"].filter((name) => this.question.has(name)).map((name) => `--${name}`);
    return [...flags, ...["depth", "max-nodes"].flatMap((name) => (this.text(name) === "" ? [] : [`--${name}`, this.text(name)]))];
  }

  private showDiagram(): void {
    const place = byId("diagram-figure");
    void this.guarded(place, () => this.draw(place), () =>
      fill(place, make("div", "row", button("", () => this.showDiagram(), "Draw the diagram"))));
  }

  private async draw(place: HTMLElement): Promise<void> {
    const options = this.diagramOptions();
    const views = this.isPlayable && options.length === 0 ? automaticViews : [options];
    for (const view of views) {
      const words = [...this.drawn, ...view];
      const result = await this.write("Drawing", words, "diagram.svg");
      if (!result.file) {
        fill(place, messageBox({ ...result, status: 0 }));
        if (result.status === stoppedStatus) return;
        continue;
      }
      const complaints = make("div", "wide");
      const { file } = result;
      return fill(place, figure(toText(file), "The solved game as a diagram"),
        make("div", "row",
          button("", () => download("diagram.svg", file), "Save SVG"),
          button("", () => this.save(words, "diagram.tex", complaints), "Save TikZ"),
          this.isPlayable && button("", () => this.save(["table", ...this.drawn.slice(1), "--csv"], "positions.csv", complaints), "Save all positions as CSV"),
          complaints));
    }
  }

  private async explore(complaints: HTMLElement): Promise<void> {
    const options = this.diagramOptions().filter((word) => ["--symmetry", "--blank"].includes(word));
    const result = await this.write("Solving every position", [...this.drawn, ...options], "explorer.html");
    if (!result.file) return fill(complaints, messageBox(result), this.commandNote([...this.drawn, "-o", "explorer.html"]));
    fill(complaints);
    showExplorer(result.file);
  }
}
