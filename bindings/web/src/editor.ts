// The editor of rules files and graph files.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, defaultHighlightStyle, indentOnInput, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";

export class Editor {
  private readonly view: EditorView;
  private name = "";

  constructor(parent: HTMLElement, private readonly onEdit: (name: string, text: string) => void, private readonly onRun: () => void) {
    this.view = new EditorView({ parent });
  }

  open(name: string, text: string): void {
    if (name === this.name && this.view.state.doc.eq(this.view.state.toText(text))) return;
    this.name = name;
    const run = () => {
      this.onRun();
      return true;
    };
    this.view.setState(EditorState.create({
      doc: text,
      extensions: [
        lineNumbers(), lintGutter(), history(), bracketMatching(), indentOnInput(), syntaxHighlighting(defaultHighlightStyle),
        /\.lua$/i.test(name) ? StreamLanguage.define(lua) : [],
        keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": `The text of ${name}` }),
        EditorView.updateListener.of((update) => update.docChanged && this.onEdit(name, update.state.doc.toString())),
      ],
    }));
  }

  /** Marks the line that the engine's messages name, as in `rules.lua:2: ...`, and no other. */
  mark(messages: string, severity: "error" | "warning"): void {
    const { state } = this.view;
    const diagnostics = messages.split(`${this.name}:`).slice(1).flatMap((rest) => {
      const [, number, message = ""] = /^(\d+):(?:\d+:)? *(.*)/.exec(rest) ?? [];
      if (number === undefined) return [];
      const { from, to } = state.doc.line(Math.min(Math.max(Number(number), 1), state.doc.lines));
      return [{ from, to, severity, message }];
    });
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }
}
