// The WebAssembly engine, run under Node on the files of a real folder.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { filesUnder, root } from "../tools/folders.js";

const built = path.join(root, "build/wasm/bin");
/** @type {typeof import("../src/runner.ts")} */
const { run } = await import(pathToFileURL(path.join(built, "runner.mjs")).href);
/** @type {typeof import("../src/shell.ts")} */
export const shell = await import(pathToFileURL(path.join(built, "shell.mjs")).href);
const engine = await WebAssembly.compile(fs.readFileSync(path.join(built, "engine.wasm")));

/**
 * Returns the exit status.
 * @param {string} folder @param {string[]} words @param {(text: string, isError: boolean) => void} print
 */
export async function runIn(folder, words, print, input = new Uint8Array()) {
  const { status, files } = await run(engine, { words, files: filesUnder(folder), input }, ({ stream, text }) => {
    if (stream === "output" || stream === "error") print(text, stream === "error");
  });
  for (const [name, bytes] of files) fs.writeFileSync(path.join(folder, name), bytes);
  return status;
}
