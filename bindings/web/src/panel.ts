// What the four tabs have in common: a form that holds the question, and a place for the answer.
import { byId, type Content, download, fill, make, messageBox } from "./dom.ts";
import { type Result, runCommand, Superseded } from "./engine.ts";
import { quoted, ShellError } from "./shell.ts";
import type { Workspace } from "./workspace.ts";

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;
const isCheckbox = (field: Field): field is HTMLInputElement => field.type === "checkbox";

/** Fires on the document whenever there is something new to keep. */
export const changeEvent = "workchange";

export abstract class Panel {
  readonly form: HTMLFormElement;
  readonly answer: HTMLElement;
  hasAnswer = false;

  constructor(readonly name: string, protected readonly workspace: Workspace) {
    this.form = byId(`${name}-form`, HTMLFormElement);
    this.answer = byId(`${name}-answer`);
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.ask().then(() => this.bringIntoView());
    });
    this.form.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.defaultPrevented) this.form.requestSubmit();
    });
    for (const example of this.form.querySelectorAll<HTMLElement>("[data-example]")) {
      example.addEventListener("click", () => {
        this.question = new URLSearchParams(example.dataset.example);
        this.form.requestSubmit();
      });
    }
  }

  /** Works the answer out, and shows it. */
  protected abstract work(): Promise<void>;

  private get fields(): Field[] {
    return [...this.form.elements].filter((element): element is Field => element.hasAttribute("name"));
  }

  get question(): URLSearchParams {
    const filled = this.fields.filter((field) => (isCheckbox(field) ? field.checked : field.value !== ""));
    return new URLSearchParams(filled.map((field) => [field.name, field.value]));
  }

  set question(entries: URLSearchParams) {
    for (const field of this.fields) {
      if (isCheckbox(field)) field.checked = entries.has(field.name);
      else field.value = entries.get(field.name) ?? "";
    }
    this.hasAnswer = false;
  }

  protected text(name: string): string {
    return this.question.get(name)?.trim() ?? "";
  }

  async ask(): Promise<void> {
    document.dispatchEvent(new Event(changeEvent));
    this.answer.classList.add("stale");
    this.hasAnswer = true;
    await this.guarded(this.answer, () => this.work(), () => (this.hasAnswer = false));
  }

  /** Shows a mistake in the typing at `place`. `leftUndone` is called if other work takes the engine away. */
  protected async guarded(place: HTMLElement, work: () => Promise<void>, leftUndone?: () => void): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (error instanceof ShellError) this.show(place, messageBox({ status: 2, messages: error.message }));
      else if (error instanceof Superseded) leftUndone?.();
      else throw error;
    }
  }

  protected show(place: HTMLElement, ...contents: Content[]): void {
    fill(place, ...contents);
    place.classList.remove("stale");
  }

  /** On a phone the answer is below the form. */
  private bringIntoView(): void {
    if (this.answer.getBoundingClientRect().top > 0.7 * innerHeight) this.answer.scrollIntoView({ behavior: "smooth" });
  }

  protected run(activity: string, words: string[]): Promise<Result> {
    return runCommand(activity, { words, files: this.workspace.all });
  }

  /** Runs a command that writes one file. */
  protected async write(activity: string, words: string[], file: string) {
    // In a folder of its own, so that it is never taken for an input of the same name.
    const result = await runCommand(activity, {
      words: [...words, "-o", `.out/${file}`],
      files: this.workspace.all.set(".out/.keep", new Uint8Array()),
    });
    return { ...result, file: result.files.get(`.out/${file}`) };
  }

  protected save(words: string[], file: string, complaints: HTMLElement): Promise<void> {
    return this.guarded(complaints, async () => {
      const result = await this.write("Writing", words, file);
      fill(complaints, !result.file && messageBox(result));
      if (result.file) download(file, result.file);
    });
  }

  /** The command that gives the same answer. */
  protected commandNote(words: string[]): HTMLElement {
    return make("p", "command-note", "On the command line: ", make("code", "", ["grundy", ...words.map(quoted)].join(" ")));
  }
}
