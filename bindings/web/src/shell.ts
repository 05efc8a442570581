// As much of a shell's syntax as one grundy command needs: quotes, and input and output by file.

export class ShellError extends Error {}

export interface CommandLine {
  words: string[];
  inputFile?: string;
  outputFile?: string;
}

interface Token {
  text: string;
  isOperator: boolean;
}

function tokensOf(line: string): Token[] {
  // Word processors curl the quotes.
  const plain = line.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\\\n/g, "");
  const quoted = /'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)/gs;
  const token = new RegExp(`#.*|(?<operator>[<>|;&]+)|(?:${quoted.source}|[^\\s'"\\\\<>|;&])+|(?<stray>\\S)`, "gs");
  return [...plain.matchAll(token)].filter(([text]) => !text.startsWith("#")).map(({ 0: text, groups }) => {
    if (groups?.stray) throw new ShellError(text === "\\" ? "The line ends in a backslash." : `A ${text} is opened and never closed.`);
    const unquoted = text.replace(quoted, (_, single?: string, double?: string, escaped?: string) =>
      single ?? double?.replace(/\\(["\\$`])/g, "$1") ?? escaped ?? "");
    return { text: unquoted, isOperator: groups?.operator !== undefined };
  });
}

function refuse(operator: string): never {
  throw new ShellError(`This is no shell, and runs one grundy command at a time, so ${operator} cannot stand here. ` +
    "If it is part of a position or an expression, put that in quotes: '{1|-1}'.");
}

export function splitWords(line: string): string[] {
  return tokensOf(line).map(({ text, isOperator }) => (isOperator ? refuse(text) : text));
}

/** The line may begin with a prompt and the program's name, as in the manual. */
export function parseCommandLine(line: string): CommandLine {
  const tokens = tokensOf(line.replace(/^\s*(\$\s+)?((grundy|scripts\/run)(\s+|$))?/, ""));
  const command: CommandLine = { words: [] };
  for (let token = tokens.shift(); token; token = tokens.shift()) {
    if (!token.isOperator) {
      command.words.push(token.text);
      continue;
    }
    const file = tokens.shift();
    if (!file || file.isOperator || !["<", ">"].includes(token.text)) refuse(token.text);
    command[token.text === "<" ? "inputFile" : "outputFile"] = file.text;
  }
  return command;
}

export function quoted(word: string): string {
  return /^[\w.,:/=+@%-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
