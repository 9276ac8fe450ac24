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

// A form's values, each name with its list.
export function valuesOf(form) {
  const values = {};
  for (const [name, value] of new FormData(form)) (values[name] ??= []).push(value);
  return values;
}
