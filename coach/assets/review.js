// The coach's review, which follows the replay. Each decision is shown before its card is played.

import { controls } from "../../games/assets/replay/page.js";
import { keepPanelCurrent } from "./panel.js";

const root = document.getElementById("coach");
const stepOf = (part) => Number(part.dataset.step);

function showDecision() {
  const decisions = [...root.querySelectorAll(".decision")];
  const current = decisions.findLast((each) => stepOf(each) <= controls.at) ?? decisions[0];
  if (!current) return;
  for (const each of root.querySelectorAll(".decision, .figures")) {
    each.hidden = stepOf(each) !== stepOf(current);
  }
  for (const button of root.querySelectorAll(".decisions button")) {
    button.setAttribute("aria-current", stepOf(button) === stepOf(current));
  }
  const { best, played } = stepOf(current) === controls.at ? current.dataset : {};
  for (const card of document.querySelectorAll(".open-cards gorb-card")) {
    card.classList.toggle("advised", card.getAttribute("card") === best);
    card.classList.toggle("chosen", card.getAttribute("card") === played);
  }
}

/** Goes to the first mistake, unless the user has already stepped into the hand. */
function showFirstMistake() {
  const first = root.querySelector(".decision[data-marked]") ?? root.querySelector(".decision");
  if (!first) return;
  if (controls.at === 0) controls.goTo(stepOf(first));
  showDecision();
  root.querySelector(".decision:not([hidden])").scrollIntoView({ block: "nearest" });
}

root.addEventListener("click", ({ target }) => {
  const button = target.closest(".decisions button");
  if (button) controls.goTo(stepOf(button));
});
controls.follow(showDecision);
keepPanelCurrent(root, showFirstMistake);
showDecision();

// "Ask the coach" at the table links to this fragment, so the review starts with no second tap.
if (location.hash === "#review") {
  root.querySelector("form button")?.click();
  showFirstMistake();
}
