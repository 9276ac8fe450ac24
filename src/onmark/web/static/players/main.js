import { byId, on, sentence } from "../dom.js";
import { morph } from "../morph.js";
import { ask, listen } from "../net.js";

listen(
  `/players/events${location.search}`,
  { screen: (html) => morph(byId("screen"), html) },
  "This link is no longer good. Scan the code on the referee's screen again.",
);

on("submit", "[data-ticket]", async (form, event) => {
  const answer = event.submitter?.value || form.elements.total.value;
  const { error } = await ask(`/api/players/answer${location.search}`, { answer, ticket: form.dataset.ticket }).catch(
    (problem) => ({ error: problem.message }),
  );
  if (error) {
    Object.assign(form.querySelector("[role=alert]"), { textContent: sentence(error), hidden: false });
  }
});
