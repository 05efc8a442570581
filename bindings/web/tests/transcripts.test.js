// The native tool's transcripts and the manual's examples, against the WebAssembly engine.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { root, web } from "../tools/folders.js";
import { runIn, shell } from "./engine.js";

/** What the browser leaves out: databases, other programs, devices, PNG and PDF. */
const nativeOnly = /\bdb (build|info|verify)|--db\b|\.db\b|grundy-mpi|example-|scripts\/|PATH=|mkfifo|\/dev\/full|\b(png|pdf)\b/;
/** Each of these takes many seconds. Smaller cases of the same solvers remain. */
const slow = /find bearoff.* n=1\.\.15 --sum|solve pig --of win/;

/**
 * In the form that tests/support/transcript.hpp describes.
 * @param {string} file
 */
function readTranscript(file) {
  const isPage = file.endsWith(".md");
  /** @type {{command: string, expected: string[]}[]} */
  const cases = [];
  let inside = !isPage;
  for (const line of fs.readFileSync(file, "utf8").split("\n")) {
    if (line.startsWith("```")) inside = line === "```console";
    else if (inside && line.startsWith("$ ")) cases.push({ command: line.slice(2), expected: [] });
    else if (inside && (isPage || !line.startsWith("## "))) cases.at(-1)?.expected.push(line);
  }
  for (const { expected } of cases) {
    while (expected.at(-1) === "") expected.pop();
  }
  return cases;
}

/** @param {string[]} expected @param {string} printed */
function matches(expected, printed) {
  const pattern = expected.map((line) => (line === "..." ? "(?:(?!\\[exit).*\n)*" : `${line.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}\n`));
  return new RegExp(`^${pattern.join("")}$`).test(printed);
}

/** The words of a command that needs no shell. Starting Node for each would take most of the time. @param {string} command */
function plainWords(command) {
  try {
    return command.startsWith("grundy ") && !/[$`“”‘’]/.test(command) ? shell.splitWords(command).slice(1) : null;
  } catch {
    return null;
  }
}

/** @param {string} folder @param {string} command */
async function printedBy(folder, command) {
  const words = plainWords(command);
  let text = "";
  let status;
  if (words) {
    status = await runIn(folder, words, (piece) => (text += piece));
  } else {
    const env = { ...process.env, PATH: `${path.join(web, "tests/bin")}:${process.env.PATH}` };
    ({ stdout: text, status } = spawnSync("sh", ["-c", `{ ${command}\n} 2>&1 </dev/null`], { cwd: folder, env, encoding: "utf8" }));
  }
  return (status === 0 ? text : `${text}[exit ${status}]`).replace(/[^\n]$/, "$&\n");
}

const inFolder = (/** @type {string} */ folder, /** @type {string} */ ending) =>
  fs.readdirSync(path.join(root, folder)).filter((name) => name.endsWith(ending)).map((name) => `${folder}/${name}`);
const ownCases = "bindings/web/tests/cases.txt";

for (const file of [ownCases, ...inFolder("tests/cli", ".txt"), "README.md", ...inFolder("docs", ".md")]) {
  const cases = readTranscript(path.join(root, file)).filter(({ command }) => file === ownCases || !(nativeOnly.test(command) || slow.test(command)));
  if (cases.length === 0) continue;
  test(`${file}: ${cases.length} commands`, async (context) => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "grundy-web-"));
    context.after(() => fs.rmSync(folder, { recursive: true }));
    fs.symlinkSync(path.join(root, "examples"), path.join(folder, "examples"));
    const differences = [];
    for (const { command, expected } of cases) {
      const started = performance.now();
      const printed = await printedBy(folder, command);
      if (performance.now() - started > 3000) context.diagnostic(`${Math.round(performance.now() - started)} ms: ${command}`);
      if (!matches(expected, printed)) differences.push(`$ ${command}\n${printed.slice(0, 1500)}but the transcript has\n${expected.join("\n").slice(0, 1500)}\n`);
    }
    assert.ok(differences.length === 0, differences.join("\n"));
  });
}

test("a transcript's dots stand for lines, but not for a failure", () => {
  assert.ok(matches(["a", "...", "(d)"], "a\nb\nc\n(d)\n"));
  for (const printed of ["a\nb\n[exit 2]\n", "b\n", "xa\n"]) assert.ok(!matches(["a", "..."], printed));
});
