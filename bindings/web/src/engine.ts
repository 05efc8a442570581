// The page's side of the worker: one command at a time, with its progress and the Stop button.
import { byId } from "./dom.ts";
import type { Chunk, Ending, Job } from "./runner.ts";
import type { Reply, Request } from "./worker.ts";

export interface Result extends Ending {
  chunks: Chunk[];
  output: string;
  /** Remarks and complaints, without the program's name. */
  messages: string;
}

/** Thrown into the code that waits for a command, when a new question takes its place. */
export class Superseded extends Error {}

export const stoppedStatus = 130;
const mostOutput = 20_000_000;

const compiled = fetch(`engine.wasm?${BUILD_ID}`).then(async (response) => {
  if (!response.ok) throw new Error(`engine.wasm: ${response.status} ${response.statusText}`);
  return WebAssembly.compile(await response.arrayBuffer());
});
let worker: Worker | undefined = startWorker();
/** Ends the command that is running. */
let interrupt: ((superseded: boolean) => void) | undefined;

function startWorker(): Worker {
  return new Worker(`worker.js?${BUILD_ID}`, { type: "module" });
}

/** Shows the bar only for work that takes a noticeable time. Returns what hides it. */
function showProgress(activity: string, detail: () => string): () => void {
  const started = performance.now();
  const timer = setInterval(() => {
    byId("busy").hidden = false;
    byId("progress").textContent = `${activity}… ${detail() || `${Math.round((performance.now() - started) / 1000)} s`}`;
  }, 300);
  document.body.ariaBusy = "true";
  return () => {
    clearInterval(timer);
    byId("busy").hidden = true;
    document.body.ariaBusy = "false";
  };
}

export function stop(): void {
  interrupt?.(false);
}

export function runCommand(activity: string, job: Job): Promise<Result> {
  interrupt?.(true);
  const own = (worker ??= startWorker());
  const chunks: Chunk[] = [];
  let progress = "";
  let size = 0;
  const started = performance.now();
  const hideProgress = showProgress(activity, () => progress);
  return new Promise((resolve, reject) => {
    const release = () => {
      interrupt = undefined;
      own.onmessage = own.onerror = null;
      hideProgress();
    };
    const finish = (ending: Ending) => {
      release();
      const textOf = (stream: Chunk["stream"]) => chunks.filter((chunk) => chunk.stream === stream).map(({ text }) => text).join("");
      resolve({ ...ending, chunks, output: textOf("output"), messages: textOf("error").replace(/^grundy: /gm, "").trimEnd() });
    };
    const discardWorker = () => {
      own.terminate();
      worker = undefined;
    };
    const abandon = (message: string, status = 3) => {
      if (worker !== own) return;
      discardWorker();
      chunks.push({ stream: "error", text: `${chunks.at(-1)?.text.endsWith("\n") === false ? "\n" : ""}${message}\n` });
      finish({ status, files: new Map() });
    };
    interrupt = (superseded) => {
      if (!superseded) return abandon("Stopped.", stoppedStatus);
      discardWorker();
      release();
      reject(new Superseded());
    };
    own.onerror = () => abandon("The engine stopped, perhaps for lack of memory.");
    own.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("status" in data) {
        // Long work may have taken much memory, which an idle worker would be slow to give back.
        if (performance.now() - started > 2000) discardWorker();
        return finish(data);
      }
      if (data.stream === "progress") progress = data.text;
      else chunks.push(data);
      size += data.text.length;
      if (size > mostOutput) abandon("That is more output than a page can hold.");
    };
    compiled.then(
      (engine) => own.postMessage({ engine, job } satisfies Request),
      (error: unknown) => abandon(`The engine could not be loaded (${String(error)}). It needs a browser from 2023 or later.`));
  });
}
