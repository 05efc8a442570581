// The tabs, and how work comes in and is kept: links, files and the browser's storage.
import type { Catalogue } from "./answers.ts";
import { CalculatorPanel } from "./calculator_panel.ts";
import { CommandPanel } from "./command_panel.ts";
import { announce, byId } from "./dom.ts";
import { stop } from "./engine.ts";
import { changeEvent, type Panel } from "./panel.ts";
import { SequencePanel } from "./sequence_panel.ts";
import { SolvePanel } from "./solve_panel.ts";
import { Workspace } from "./workspace.ts";

interface Kept {
  /** What the address said then. If it still does, the page was only reloaded. */
  link: string;
  tab: string;
  questions: Record<string, string>;
  files: string;
}

const catalogue = (await (await fetch(`catalogue.json?${BUILD_ID}`)).json()) as Catalogue;
const workspace = new Workspace(catalogue.examples);
const solver = new SolvePanel(workspace, catalogue.games);
const panels: Panel[] = [solver, new CalculatorPanel(workspace), new SequencePanel(workspace), new CommandPanel(workspace)];
const storageKey = `grundy ${location.pathname.replace(/index\.html$/, "")}`;
let current: Panel = solver;
/** The files as this window last read or wrote them. Other windows share the storage. */
let knownFiles = "";

/** The question of the open tab, with the files that it names. */
function link(): string {
  const { question } = current;
  const files = workspace.entries((name) => [...question.values()].some((value) => value.includes(name)));
  return `#${new URLSearchParams([["tab", current.name], ...question, ...files]).toString()}`;
}

function readKept(): Kept | null {
  return JSON.parse(localStorage.getItem(storageKey) ?? "null") as Kept | null;
}

/** Takes over the files that another window has kept meanwhile, unless this one has changed them too. */
function mergeFiles(stored: string): void {
  const known = new URLSearchParams(knownFiles);
  const own = new URLSearchParams(workspace.entries(() => true));
  for (const [key, value] of new URLSearchParams(stored)) {
    if (known.get(key) === value) continue;
    const name = key.slice(key.indexOf(":") + 1);
    if (own.get(key) === known.get(key)) workspace.own.delete(name);
    workspace.addEntries(new URLSearchParams([[key, value]]));
  }
}

/** A reload has chosen its address before the page is hidden, so then the address must stay as it is. */
function keep(isLeaving = false): void {
  const longestLink = 1_000_000;
  try {
    mergeFiles(readKept()?.files ?? "");
    const address = link();
    if (!isLeaving) history.replaceState(null, "", address.length > longestLink ? "#" : address);
    const files = new URLSearchParams(workspace.entries(() => true)).toString();
    const questions = Object.fromEntries(panels.map(({ name, question }) => [name, question.toString()]));
    localStorage.setItem(storageKey, JSON.stringify({ link: location.hash, tab: current.name, questions, files } satisfies Kept));
    knownFiles = files;
  } catch {
    announce("This browser cannot keep all of your work over a reload. Save your files.");
  }
}

function openTab(panel: Panel): void {
  current = panel;
  for (const other of panels) {
    const tab = byId(`${other.name}-tab`);
    tab.ariaSelected = String(other === panel);
    tab.tabIndex = other === panel ? 0 : -1;
    byId(other.name).hidden = other !== panel;
  }
  keep();
  if (!panel.hasAnswer) void panel.ask();
}

function followLink(): void {
  const entries = new URLSearchParams(location.hash.slice(1));
  const panel = panels.find(({ name }) => name === entries.get("tab")) ?? solver;
  try {
    const renamed = workspace.addEntries(entries);
    if (renamed.length > 0) announce(`The link has a file of the same name as one of yours. Yours is now ${renamed.join(", ")}.`);
    if (entries.has("tab") || entries.has("game")) panel.question = entries;
  } catch (error) {
    announce(`The link is damaged: ${error instanceof Error ? error.message : ""}`);
  }
  openTab(panel);
}

function restore(): void {
  let kept: Kept | null = null;
  try {
    kept = readKept();
    mergeFiles(kept?.files ?? "");
    knownFiles = kept?.files ?? "";
    for (const panel of panels) panel.question = new URLSearchParams(kept?.questions[panel.name] ?? panel.question);
  } catch {
    announce("The work of your last visit could not be read.");
  }
  if (location.hash.length > 1 && location.hash !== kept?.link) followLink();
  else openTab(panels.find(({ name }) => name === kept?.tab) ?? solver);
}

async function openFiles(files: File[]): Promise<void> {
  for (const file of files) {
    // A colon would start the game's options.
    const name = file.name.replaceAll(":", "-");
    try {
      const renamed = workspace.add(name, new Uint8Array(await file.arrayBuffer()));
      announce(renamed ? `Opened ${name}. Your earlier file of that name is now ${renamed}.` : `Opened ${name}.`);
    } catch (error) {
      announce(`${name} could not be opened: ${error instanceof Error ? error.message : ""}`);
      continue;
    }
    if (current === solver && file === files.at(-1)) solver.pick(name, "");
  }
  keep();
}

async function copyLink(): Promise<void> {
  keep();
  if (location.hash === "") return announce("The files of this question are too large for a link.");
  try {
    await navigator.clipboard.writeText(location.href);
    announce("The link is copied. It holds the whole question, rules included.");
  } catch {
    announce("Copy the link from the address bar. It holds the whole question, rules included.");
  }
}

panels.forEach((panel, index) => {
  const tab = byId(`${panel.name}-tab`);
  tab.addEventListener("click", () => openTab(panel));
  tab.addEventListener("keydown", ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = step && panels.at((index + step) % panels.length);
    if (!next) return;
    openTab(next);
    byId(`${next.name}-tab`).focus();
  });
});

// Browsers limit how often the address may change, so typing is kept after a pause.
let pause = 0;
function keepSoon(): void {
  clearTimeout(pause);
  pause = window.setTimeout(() => keep(), 300);
}
document.addEventListener(changeEvent, keepSoon);
document.addEventListener("input", keepSoon);
addEventListener("pagehide", () => keep(true));
addEventListener("hashchange", followLink);

const chooser = byId("file-chooser", HTMLInputElement);
byId("open-file").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => void openFiles([...(chooser.files ?? [])]).then(() => (chooser.value = "")));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  void openFiles([...event.dataTransfer.files]);
}, { capture: true });
byId("copy-link").addEventListener("click", () => void copyLink());
byId("stop").addEventListener("click", stop);
addEventListener("keydown", ({ key }) => key === "Escape" && stop());
byId("starting").remove();
restore();
