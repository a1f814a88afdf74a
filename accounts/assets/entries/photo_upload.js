// @ts-check
// Sends a member's photo as soon as it is chosen.

const form = /** @type {HTMLFormElement} */ (document.getElementById("photo-form"));
const status = /** @type {HTMLElement} */ (form.querySelector("[data-sending]"));

// A click checks the photo's size first. Safari 15 has no `requestSubmit`.
form.addEventListener("change", () => form.querySelector("button")?.click());
form.addEventListener("submit", () => {
  status.textContent = status.dataset.sending ?? "";
});
