// A quantity along a family of positions, with a guess at its pattern and a plot.
import { toText } from "./bytes.ts";
import { button, download, figure, make, messageBox } from "./dom.ts";
import { Panel } from "./panel.ts";
import { splitWords } from "./shell.ts";
import type { Workspace } from "./workspace.ts";

export class SequencePanel extends Panel {
  constructor(workspace: Workspace) {
    super("sequence", workspace);
  }

  protected async work(): Promise<void> {
    const quantity = this.text("of") === "" ? [] : ["--of", this.text("of")];
    const range = this.text("range").replace(/\s/g, "");
    const words = ["seq", this.text("game"), this.text("pattern"), range, ...quantity, ...splitWords(this.text("options"))].filter(Boolean);
    const result = await this.run("Working out the terms", [...words, "--guess"]);
    const [terms = "", ...guess] = result.output.trimEnd().split("\n\n");
    const complaints = make("div", "wide");
    const plot = make("div", "");
    this.show(this.answer, messageBox(result),
      terms && make("section", "card", make("h2", "", "Terms"),
        Object.assign(make("pre", "terms", terms), { tabIndex: 0 }),
        make("div", "row", button("", () => this.save(words, "terms.csv", complaints), "Save CSV"), complaints)),
      guess.length > 0 && make("section", "card", make("h2", "", "A guess"), make("pre", "guess", guess.join("\n\n"))),
      plot, this.commandNote([...words, "--guess"]));
    if (result.status !== 0) return;
    const drawn = await this.write("Plotting", words, "plot.svg");
    const { file } = drawn;
    plot.replaceWith(make("section", "card", make("h2", "", "Plot"),
      file ? figure(toText(file), "The terms, plotted") : messageBox({ ...drawn, status: 0 }),
      file && make("div", "row", button("", () => download("plot.svg", file), "Save SVG"))));
  }
}
