// Any command line of the manual.
import { type Bytes, type Files, toBytes, toText } from "./bytes.ts";
import { button, type Content, download, figure, listing, make } from "./dom.ts";
import { runCommand } from "./engine.ts";
import { showExplorer } from "./explorer.ts";
import { Panel } from "./panel.ts";
import { parseCommandLine, ShellError } from "./shell.ts";
import type { Workspace } from "./workspace.ts";

const mostShown = 200_000;

function fileCard(name: string, bytes: Bytes, isExplorer: boolean): HTMLElement {
  const isPicture = /\.svg$/i.test(name);
  return make("section", "card", make("h2", "", name),
    isPicture && figure(toText(bytes), name),
    !isPicture && !isExplorer && listing(toText(bytes.subarray(0, mostShown))),
    make("div", "row", isExplorer && button("primary", () => showExplorer(bytes), "Play and explore"), button("", () => download(name, bytes), "Save")));
}

export class CommandPanel extends Panel {
  /** Later commands can read these, but they replace none of the files that are kept. */
  private readonly written: Files = new Map();

  constructor(workspace: Workspace) {
    super("command", workspace);
  }

  protected async work(): Promise<void> {
    const { words, inputFile, outputFile } = parseCommandLine(this.text("line"));
    const files = new Map([...this.workspace.all, ...this.written]);
    const input = inputFile === undefined ? toBytes(this.question.get("input") ?? "") : files.get(inputFile);
    if (!input) throw new ShellError(`There is no file ${inputFile ?? ""}; open it first.`);
    const result = await runCommand("Working", { words: words.length > 0 ? words : ["help"], files, input });
    // Only what `draw` itself wrote is run as a page; text that was sent to a file of that name is not.
    const cards = [...result.files].map(([name, bytes]) => fileCard(name, bytes, words[0] === "draw" && toText(bytes.subarray(0, 15)) === "<!DOCTYPE html>"));
    for (const [name, bytes] of result.files) this.written.set(name, bytes);
    if (outputFile !== undefined) {
      this.written.set(outputFile, toBytes(result.output));
      cards.push(fileCard(outputFile, toBytes(result.output), false));
    }
    let room = mostShown;
    const printed = result.chunks
      .filter(({ stream }) => stream === "error" || (stream === "output" && outputFile === undefined))
      .flatMap(({ stream, text }): Content[] => {
        if (stream === "error") return [make("span", "error", text)];
        room -= text.length;
        return room + text.length > 0 ? [text] : [];
      });
    this.show(this.answer,
      (printed.length > 0 || cards.length === 0) && make("section", "card", listing(...printed),
        room < 0 && make("p", "hint", "The output goes on; save it to see all."),
        make("div", "row",
          result.output && button("", () => download(words.includes("--csv") ? "output.csv" : "output.txt", toBytes(result.output)), "Save the output"),
          result.status !== 0 && make("span", "hint", `Exit status ${result.status}`))),
      ...cards);
  }
}
