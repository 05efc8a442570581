// Shows an explorer, in a frame that can reach neither the page nor the network.
import { type Bytes, toText } from "./bytes.ts";
import { byId, download, fill, make } from "./dom.ts";

export function showExplorer(page: Bytes): void {
  const dialog = byId("explorer", HTMLDialogElement);
  const frame = Object.assign(make("iframe", ""), { title: "The game explorer", src: "frame.html" });
  frame.sandbox.add("allow-scripts", "allow-forms");
  frame.addEventListener("load", () => {
    frame.contentWindow?.postMessage(toText(page), "*");
    frame.focus();
  }, { once: true });
  byId("explorer-save").onclick = () => download("explorer.html", page);
  dialog.onclose = () => frame.remove();
  dialog.showModal();
  fill(byId("explorer-frame"), frame);
}
