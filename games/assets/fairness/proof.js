// Verifies the proof of a deal, as `games/rules/proof.py` and `shuffle.py` do. Values are in hex.

// The hashes come from a library, because `crypto.subtle` is missing over plain HTTP.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";

const MAX_DEALS = 256;
const RANKS = ["6", "7", "8", "9", "10", "J", "Q", "K", "A"];
const DECK = [..."SHDC"].flatMap((suit) => RANKS.map((rank) => rank + suit));

const isValue = (text) => typeof text === "string" && /^[0-9a-f]{64}$/.test(text);

/** Returns the flaw in a proof of this deck, as a code of `gorbclub check_deals`, or null. */
export function findFlaw(proof, deck) {
  if (!isWellFormed(proof)) return "invalid";
  let hashed = hexToBytes(proof.server_seed);
  for (let deal = 0; deal < proof.deal; deal++) hashed = sha256(hashed);
  if (bytesToHex(hashed) !== proof.commitment) return "seed_mismatch";
  const mix = sha256(hexToBytes([...proof.contributions].sort().join("")));
  const expected = shuffled(hmac(sha256, hexToBytes(proof.server_seed), mix));
  return expected.join() === deck.join() ? null : "deck_mismatch";
}

function isWellFormed({ scheme, commitment, deal, server_seed, contributions }) {
  const isADeal = Number.isInteger(deal) && deal >= 1 && deal <= MAX_DEALS;
  if (scheme !== "gorb-fair/1" || !isADeal || !Array.isArray(contributions)) return false;
  return [commitment, server_seed, ...contributions].every(isValue);
}

function shuffled(seed) {
  const [cards, stream] = [[...DECK], bytesFrom(seed)];
  for (let last = cards.length - 1; last > 0; last--) {
    const other = below(last + 1, stream);
    [cards[last], cards[other]] = [cards[other], cards[last]];
  }
  return cards;
}

function* bytesFrom(seed) {
  for (let block = 0; ; block++) {
    const counter = [24, 16, 8, 0].map((shift) => (block >>> shift) & 0xff);
    yield* hmac(sha256, seed, Uint8Array.from(counter));
  }
}

function below(limit, stream) {
  for (;;) {
    const byte = stream.next().value;
    if (byte < 256 - (256 % limit)) return byte % limit;
  }
}
