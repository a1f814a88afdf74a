// <gorb-tally> adds up the stacks and the bank as they are typed. The server checks them again.

import { fill, gettext } from "../../core/assets/i18n.js";

class GorbTally extends HTMLElement {
  connectedCallback() {
    this.oninput = () => this.#count();
    this.#count();
  }

  patched() {
    this.#count();
  }

  #count() {
    const handedOut = Number(this.dataset.stack);
    const stacks = [...this.querySelectorAll("[name^=stack-]")];
    let counted = Number(this.querySelector("[name=bank]").value);
    for (const stack of stacks) {
      const isAbsent = stack.closest(".result-line").querySelector("[name^=absent-]").checked;
      stack.placeholder = isAbsent ? handedOut : "";
      counted += Number(stack.value || stack.placeholder);
    }
    const total = handedOut * stacks.length;
    const sum = fill(gettext("Counted %(counted)s of %(total)s"), { counted, total });
    const status = this.querySelector("[role=status]");
    status.textContent = counted === total ? `✓ ${sum}` : sum;
  }
}

customElements.define("gorb-tally", GorbTally);
