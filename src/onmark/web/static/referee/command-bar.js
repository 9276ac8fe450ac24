// The command bar, with completion and the lines typed before.

import { byId, on } from "../dom.js";
import { ask } from "../net.js";
import { run } from "./sync.js";

const LONGEST_COMPLETED = 2000; // characters, since the text goes in an address

const input = byId("line");
const list = byId("completions");
const typed = [];
let back = 0; // how far into the earlier lines
let offers = [];
let chosen = -1;
let asking = new AbortController();
let offered = Promise.resolve();

function show(found, index = -1) {
  [offers, chosen] = [found, index];
  list.replaceChildren(
    ...offers.map(({ text, help }, n) => {
      const item = Object.assign(document.createElement("li"), { id: `completion-${n}`, role: "option" });
      item.setAttribute("aria-selected", n === chosen);
      for (const [tag, textContent] of [
        ["code", text],
        ["span", help],
      ]) {
        item.append(Object.assign(document.createElement(tag), { textContent }));
      }
      return item;
    }),
  );
  list.hidden = !offers.length;
  input.setAttribute("aria-expanded", !list.hidden);
  if (chosen < 0) return input.removeAttribute("aria-activedescendant");
  input.setAttribute("aria-activedescendant", `completion-${chosen}`);
  list.children[chosen].scrollIntoView({ block: "nearest" });
}

function hide() {
  asking.abort();
  show([]);
}

function offer() {
  hide();
  if (!input.value.trim() || input.value.length > LONGEST_COMPLETED) return;
  asking = new AbortController();
  const query = new URLSearchParams({ text: input.value });
  offered = ask(`/table/completions?${query}`, undefined, asking.signal).then(show, () => {});
}

// The next offer up or down, going round at either end.
function stepped(step) {
  if (chosen < 0) return step < 0 ? offers.length - 1 : 0;
  return (chosen + step + offers.length) % offers.length;
}

function take({ line } = {}) {
  if (!line) return;
  input.value = /[=./\\]$/.test(line) ? line : `${line} `;
  offer();
}

export function type(text = input.value) {
  input.value = text;
  input.focus();
}

input.disabled = false; // until now, a line would have reloaded the page and been lost
input.addEventListener("input", offer);
input.addEventListener("blur", hide);
input.addEventListener("keydown", async (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (event.key === "Tab" && !event.shiftKey && input.value.trim()) {
    event.preventDefault();
    await offered;
    take(offers[Math.max(chosen, 0)]);
  } else if (event.key === "Enter" && chosen >= 0) {
    event.preventDefault();
    take(offers[chosen]);
  } else if (event.key === "Escape" && offers.length) {
    event.stopPropagation();
    hide();
  } else if (step) {
    event.preventDefault();
    if (offers.length) return show(offers, stepped(step));
    back = Math.max(0, Math.min(typed.length, back - step));
    input.value = typed[typed.length - back] ?? "";
  }
});

list.addEventListener("mousedown", (event) => {
  event.preventDefault();
  take(offers[[...list.children].indexOf(event.target.closest("li"))]);
});

// Several lines that are pasted together are a script, and are run in turn.
input.addEventListener("paste", (event) => {
  const lines = event.clipboardData
    .getData("text")
    .trim()
    .split(/\r\n|\r|\n/);
  if (lines.length < 2) return;
  event.preventDefault();
  run({ lines }, byId("bar"));
});

on("submit", "#bar", async (form) => {
  const line = input.value.trim();
  hide();
  if (!line) return;
  if (typed.at(-1) !== line) typed.push(line);
  [input.value, back] = ["", 0];
  const { ok, forceable } = await run({ lines: [line] }, form);
  if (!ok && !forceable && !input.value) input.value = line;
});

on("click", "[data-edit]", (button) => {
  byId("panel").close();
  type(`${button.dataset.edit} `);
});
