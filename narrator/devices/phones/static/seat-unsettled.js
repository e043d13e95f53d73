// An answer that its player has confirmed and the box has yet to take. It never vanishes without a word.

import { say } from "./page.js";
import { offers } from "./seat-choices.js";

export class UnsettledAnswer {
  // `round` is the table's title, such as "Day 2", since a question has the same id every day.
  constructor(choice, prompt, token, round) {
    Object.assign(this, { choice, token, round, promptId: prompt.id, staysOpen: prompt.stays_open });
    this.mayHaveArrived = false;
    this.wasCutOff = false; // The link was down when it was sent, or went down before the reply.
  }

  // A box that has restarted asks the same question under a new token.
  fits(prompt, round) {
    return prompt.id === this.promptId && round === this.round && offers(prompt, this.choice.answer);
  }

  whileCutOff() {
    return say(this.mayHaveArrived ? "maybe_unsent" : "unsent", { choice: this.choice.label });
  }

  onceLost() {
    return say(this.mayHaveArrived ? "maybe_uncounted" : "uncounted", { choice: this.choice.label });
  }
}
