import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { shell } from "./engine.js";

test("the command box splits words as a shell does, and quotes them so that a shell reads them back", () => {
  const bySh = (/** @type {string} */ line) => execFileSync("sh", ["-fc", `printf '%s\\0' ${line}`], { encoding: "utf8" }).split("\0").slice(0, -1);
  for (const line of [`a  'b c' "d \\" \\x" e\\ f`, `'' x'{1|-1}'"y" ..#/... # a remark`, `'it'\\''s' "a > b" [1,2]`]) {
    const words = shell.splitWords(line);
    assert.deepEqual(words, bySh(line));
    assert.deepEqual(bySh(words.map(shell.quoted).join(" ")), words);
  }
});

test("the command box takes a prompt and files, and names what only a shell can do", () => {
  assert.deepEqual(shell.parseCommandLine("$ grundy solve - ‘3 4’ <in.json > out"), { words: ["solve", "-", "3 4"], inputFile: "in.json", outputFile: "out" });
  assert.throws(() => shell.parseCommandLine("calc {1|0}"), /\| cannot stand here.*quotes/);
  assert.throws(() => shell.parseCommandLine("calc '{1|0}"), /never closed/);
});
