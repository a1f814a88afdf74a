// The coach's hint at a practice table. It follows the game by watching the table's attributes.

const chipsFormat = new Intl.NumberFormat(document.documentElement.lang, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
  signDisplay: "exceptZero",
});

/** @param {string} address The URL that returns a hint. */
export function offerHints(address) {
  const table = document.getElementById("table");
  const button = document.getElementById("coach-hint");
  const [why, figures] = document.getElementById("advice").children;

  /** Counts turns, so that a slow answer is never shown on a later turn. */
  let turn = 0;

  function clear() {
    why.textContent = "";
    figures.hidden = true;
    figures.open = false;
    button.removeAttribute("aria-busy");
    for (const each of table.querySelectorAll("[data-worth]")) {
      delete each.dataset.worth;
      each.classList.remove("advised");
    }
  }

  function show({ choices, why: sentence }) {
    why.textContent = sentence;
    figures.hidden = false;
    choices.forEach(({ action, chips }, place) => {
      const choice = table.querySelector(`[data-card="${action}"], [data-call="${action}"]`);
      choice.dataset.worth = chipsFormat.format(chips).replace("-", "−");
      choice.classList.toggle("advised", !place);
    });
  }

  button.addEventListener("click", async () => {
    if (button.hasAttribute("aria-busy")) return;
    if (table.querySelector("[data-worth]")) return clear();
    const askedOn = turn;
    button.setAttribute("aria-busy", true);
    const answer = await fetch(address)
      .then((response) => response.json())
      .catch(() => ({ message: button.dataset.trouble }));
    if (turn !== askedOn) return;
    clear();
    if (answer.choices) show(answer);
    else why.textContent = answer.message;
  });

  // The advice covers the prompt, which answers a tap on a card.
  document.getElementById("hand").addEventListener("click", clear);

  // Every draw of the table sets these attributes, even to the values that they had.
  new MutationObserver((changes) => {
    if (changes.every((each) => each.oldValue === table.getAttribute(each.attributeName))) return;
    turn += 1;
    clear();
  }).observe(table, { attributeFilter: ["data-version", "data-my-turn"], attributeOldValue: true });
}
