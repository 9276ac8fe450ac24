export const byId = (id) => document.getElementById(id);

// Listens on the document, since most elements are redrawn as the fight moves.
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (!element) return;
    if (type === "submit") event.preventDefault();
    handle(element, event);
  });
}

function byName(pairs) {
  const values = {};
  for (const [name, value] of pairs) {
    values[name] ??= [];
    values[name].push(value);
  }
  return values;
}

// A form's values, each name with its list.
export const valuesOf = (form) => byName(new FormData(form));

export function hiddenValuesOf(form) {
  return byName([...form.querySelectorAll("[type=hidden]")].map(({ name, value }) => [name, value]));
}

export const notice = (textContent, kind = "") =>
  Object.assign(document.createElement("p"), { className: `notice ${kind}`, textContent });

export const sentence = (text) => text[0].toUpperCase() + text.slice(1);

// By the second half of a double click the first has been acted on, and another control may be under the pointer.
export function ignoreDoubleClicks() {
  const ignore = (event) => {
    if (event.detail < 2 || !event.target.closest("button, a, summary, .chip, .action, .switch, .verbs label")) return;
    if (event.target.closest("[data-step]")) return; // each press of a + counts
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", ignore, { capture: true });
}

// A chart that is wider than its place is scrolled to the present column.
export function showPresentColumn() {
  for (const now of document.querySelectorAll(".scrolls thead .now")) {
    const box = now.closest(".scrolls");
    const names = now.parentElement.firstElementChild.getBoundingClientRect();
    const cell = now.getBoundingClientRect();
    box.scrollLeft += (cell.left + cell.right - names.right - box.getBoundingClientRect().right) / 2;
  }
}
