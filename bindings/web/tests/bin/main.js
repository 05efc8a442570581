// Stands in for the native tool in a shell's pipeline.
import fs from "node:fs";
import { runIn } from "../engine.js";

const input = fs.readFileSync(0);
process.exit(await runIn(".", process.argv.slice(2), (text, isError) => {
  try {
    fs.writeFileSync(isError ? 2 : 1, text);
  } catch {
    // The reader has left, as `head` does.
    process.exit(0);
  }
}, input));
