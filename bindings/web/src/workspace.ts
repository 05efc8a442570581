// The files that the engine sees: a person's own, over the manual's examples.
import { asPlainText, type Bytes, type Files, fromBase64, sameBytes, toBase64, toBytes } from "./bytes.ts";

/** A path that stays in the engine's folder. */
const isFileName = (name: string) => name.split("/").every((part) => /^[^\0]{1,200}$/.test(part) && part !== "." && part !== "..");

export class Workspace {
  readonly own: Files = new Map();
  readonly examples: Files;

  constructor(examples: Record<string, string>) {
    this.examples = new Map(Object.entries(examples).map(([name, text]) => [name, toBytes(text)]));
  }

  get all(): Files {
    return new Map([...this.examples, ...this.own]);
  }

  /** The file that a game's name, perhaps with options, refers to. */
  fileOf(game: string): string | undefined {
    return [...this.all.keys()].find((name) => game === name || game.startsWith(`${name}:`));
  }

  unusedName(name: string): string {
    const taken = this.all;
    let free = name;
    for (let number = 2; taken.has(free); ++number) free = name.replace(/(\.[^./]*)?$/, `-${number}$1`);
    return free;
  }

  /** Never loses a file: one that is in the way gets another name, which is returned. */
  add(name: string, bytes: Bytes): string | undefined {
    const isNested = (other: string) => other.startsWith(`${name}/`) || name.startsWith(`${other}/`);
    if (!isFileName(name) || [...this.all.keys()].some(isNested)) throw new Error(`a file cannot be called '${name}'`);
    const old = this.own.get(name);
    const isLost = old && !sameBytes(old, bytes);
    const copy = isLost ? ([...this.own].find(([other, contents]) => other !== name && sameBytes(old, contents))?.[0] ?? this.unusedName(name)) : undefined;
    if (old && copy) this.own.set(copy, old);
    this.own.set(name, bytes);
    return copy;
  }

  /** Own files as the entries of a link: `file:NAME` for text, and `bytes:NAME` for anything else. */
  entries(isWanted: (name: string) => boolean): [string, string][] {
    return [...this.own].filter(([name]) => isWanted(name)).map(([name, bytes]) => {
      const text = asPlainText(bytes);
      return text === undefined ? [`bytes:${name}`, toBase64(bytes)] : [`file:${name}`, text];
    });
  }

  /** Takes the files among a link's entries. Returns the new names of those that had to make way. */
  addEntries(entries: URLSearchParams): string[] {
    return [...entries].flatMap(([key, value]) => {
      const [, kind, name] = /^(file|bytes):(.*)$/s.exec(key) ?? [];
      return (name !== undefined && this.add(name, kind === "file" ? toBytes(value) : fromBase64(value))) || [];
    });
  }
}
