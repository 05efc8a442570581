// Works the explorer as a person would, through its events, by the steps in the element "steps". What it sees goes
// into the element "report", one percent-encoded line for each look.
"use strict";

(() => {
  /** @type {string[]} */
  const seen = [];
  window.addEventListener("error", (event) => seen.push(`error: ${event.message}`));
  const all = (/** @type {string} */ selector) => Array.from(document.querySelectorAll(selector));
  const surface = all("#view")[0];
  const pointer = (/** @type {string} */ type, /** @type {number} */ clientX, /** @type {number} */ clientY) =>
    surface.dispatchEvent(new PointerEvent(type, { clientX, clientY, isPrimary: true, bubbles: true }));

  /** @type {Record<string, (argument: string) => unknown>} */
  const verbs = {
    keys: (keys) => keys.split(" ").forEach((key) => surface.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }))),
    press: (selector) => all(selector)[0].dispatchEvent(new MouseEvent("click")),
    click(selector) {
      const [target] = all(selector);
      const box = target.getBoundingClientRect();
      const place = { clientX: box.left + box.width / 2, clientY: box.top + box.height / 2, isPrimary: true, bubbles: true };
      for (const type of ["pointerdown", "pointerup", "click"]) target.dispatchEvent(new PointerEvent(type, place));
    },
    drag(pixels) {
      pointer("pointerdown", 100, 200);
      for (const type of ["pointermove", "pointerup"]) pointer(type, 100 + Number(pixels), 200);
    },
    wheel: (deltaY) => surface.dispatchEvent(new WheelEvent("wheel", { deltaY: Number(deltaY), clientX: 400, clientY: 150 })),
    find(text) {
      /** @type {HTMLInputElement} */ (all("#wanted")[0]).value = text;
      all("#find")[0].dispatchEvent(new Event("submit"));
    },
    read: (selector) => seen.push(all(selector).map((found) => found.textContent).join(" ; ")),
    count: (selector) => seen.push(String(all(selector).length)),
    left: (selector) => seen.push(String(Math.round(all(selector)[0].getBoundingClientRect().left))),
    width: (selector) => seen.push(String(Math.round(all(selector)[0].getBoundingClientRect().width))),
  };

  for (const step of (all("#steps")[0].textContent || "").split("\n").filter(Boolean)) {
    const space = step.indexOf(" ");
    verbs[step.slice(0, space)](step.slice(space + 1));
  }
  const report = document.createElement("pre");
  report.id = "report";
  report.textContent = seen.map((line) => `${encodeURIComponent(line)}\n`).join("");
  document.body.replaceChildren(report);
})();
