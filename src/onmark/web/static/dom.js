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

export const sentence = (text) => text[0].toUpperCase() + text.slice(1);
