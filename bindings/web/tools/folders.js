import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const web = fileURLToPath(new URL("..", import.meta.url));
export const root = path.join(web, "../..");

/**
 * Every file in a folder and below it, by its name after `prefix`.
 * @param {string} folder @returns {Map<string, Buffer<ArrayBuffer>>}
 */
export function filesUnder(folder, prefix = "") {
  return new Map(fs.readdirSync(folder).sort().flatMap((name) => {
    const file = path.join(folder, name);
    const kind = fs.statSync(file, { throwIfNoEntry: false });
    if (kind?.isDirectory()) return [...filesUnder(file, `${prefix}${name}/`)];
    return kind?.isFile() ? [[prefix + name, fs.readFileSync(file)]] : [];
  }));
}
