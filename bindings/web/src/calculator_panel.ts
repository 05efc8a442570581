// Conway's values, a line at a time.
import { toBytes, toText } from "./bytes.ts";
import { button, download, figure, make, messageBox } from "./dom.ts";
import { runCommand, stoppedStatus } from "./engine.ts";
import { Panel } from "./panel.ts";
import type { Workspace } from "./workspace.ts";

export class CalculatorPanel extends Panel {
  constructor(workspace: Workspace) {
    super("calculator", workspace);
  }

  protected async work(): Promise<void> {
    const lines = this.text("lines") || "help";
    const flags = ["explain", "latex"].filter((name) => this.question.has(name)).map((name) => `--${name}`);
    const result = await runCommand("Calculating", { words: ["calc", ...flags], files: this.workspace.all, input: toBytes(`${lines}\n`) });
    const sheet = make("section", "card sheet");
    for (const { stream, text } of result.chunks) {
      const last = sheet.lastElementChild;
      if (stream !== "input" && last?.className === stream) last.append(text);
      else if (text.trim() !== "") sheet.append(make("pre", stream, text.replace(/^grundy: /, "")));
    }
    this.show(this.answer, sheet);
    if (result.status !== stoppedStatus) await this.addFigure(lines.split("\n"));
  }

  /** Draws the last line, if that is a value or a list of them. */
  private async addFigure(lines: string[]): Promise<void> {
    const assignments = lines.slice(0, -1).filter((line) => /^\s*\w+\s*=[^=]/.test(line));
    const words = ["calc", [...assignments, lines.at(-1)].join("; ")];
    const result = await this.write("Drawing", words, "figure.svg");
    const { file } = result;
    if (!file) return;
    const complaints = make("div", "wide", messageBox(result));
    this.answer.append(make("section", "card", make("h2", "", "The last line as a picture"),
      figure(toText(file), "A thermograph, or the order of a list of values"),
      make("div", "row",
        button("", () => download("figure.svg", file), "Save SVG"),
        button("", () => this.save(words, "figure.tex", complaints), "Save TikZ"),
        complaints)));
  }
}
