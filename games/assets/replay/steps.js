// Reshapes the steps that the server sends for a replay or a lesson.

/** Returns a step as a view of a live table, which the board and the captions expect. */
export function tableAt({ number, kind, ante, rules, resets_stacks, seats }, step) {
  return {
    status: "playing",
    kind,
    chairs: seats.length,
    hand_number: number,
    ante,
    rules,
    resets_stacks,
    bank: step.bank,
    hand: step.hand,
    seats: seats.map((seat) => ({ ...seat, stack: step.stacks[seat.chair], dealt_in: true })),
  };
}
