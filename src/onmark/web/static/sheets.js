// Sheets that are dropped on the page, chosen or pasted, handed over as a list of files.

import { on } from "./dom.js";

export const LARGEST = 16 * 2 ** 20;
export const tooLarge = (file) => `${file.name} is larger than the limit of ${LARGEST / 2 ** 20} MB.`;

export function onSheets(take) {
  const dragging = (event, over) => {
    if (!event.dataTransfer.types.includes("Files")) return false;
    event.preventDefault();
    document.body.classList.toggle("dropping", over);
    return true;
  };
  addEventListener("dragover", (event) => dragging(event, true));
  addEventListener("dragleave", (event) => dragging(event, false));
  addEventListener("drop", (event) => dragging(event, false) && take([...event.dataTransfer.files]));
  on("change", "[data-sheets]", (input) => {
    take([...input.files]);
    input.value = "";
  });
  on("submit", "[data-paste]", (form) => take([new File([form.elements.block.value], "Pasted")]));
}
