// The engine's own thread, so that the page stays alive and can stop it.
import { type Chunk, type Ending, type Job, run } from "./runner.ts";

export interface Request {
  engine: WebAssembly.Module;
  job: Job;
}
export type Reply = Chunk | Ending;

self.onmessage = async ({ data }: MessageEvent<Request>) => {
  const reply = (message: Reply) => self.postMessage(message);
  reply(await run(data.engine, data.job, reply));
};
