// Brings an element into line with fresh HTML, keeping focus, scroll, open folds and half-typed text.
// Children are matched by id or data-id, or else by place. One marked data-keep is left as it is.

export function morph(element, html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  morphChildren(element, fresh.content);
}

const identity = (node) =>
  (node.nodeType === Node.ELEMENT_NODE && (node.getAttribute("id") ?? node.dataset.id)) || null;

function morphChildren(parent, fresh) {
  const named = new Map();
  const unnamed = [];
  for (const child of parent.childNodes) {
    if (identity(child)) named.set(identity(child), child);
    else unnamed.push(child);
  }
  const wanted = [...fresh.childNodes].map((node) => {
    const old = identity(node) ? named.get(identity(node)) : unnamed.shift();
    named.delete(identity(node));
    if (old?.nodeName !== node.nodeName) return node;
    morphNode(old, node);
    return old;
  });
  const kept = new Set(wanted);
  for (const child of [...parent.childNodes]) if (!kept.has(child)) child.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function morphNode(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (old.hasAttribute("data-keep") && fresh.hasAttribute("data-keep")) return;
  const typing = old === document.activeElement && old.value !== old.defaultValue;
  const value = fresh.value;
  for (const { name } of [...old.attributes])
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  morphChildren(old, fresh);
  if (old.matches("[type=checkbox], [type=radio]")) old.checked = old.defaultChecked;
  else if (old.matches("select") || (old.matches("input") && !typing && old.value !== value)) old.value = value;
}
