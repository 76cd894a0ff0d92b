// docs/programmer/shuffle.md, in the browser. It shares no code with the server, which it is there to check.

const DOMAIN = "chinchon-shuffle-1";
const WORD_RANGE = 2 ** 32;
const NUMBERS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const DECK_ORDER = [...[..."oceb"].flatMap((suit) => NUMBERS.map((number) => number + suit)), "j1", "j2"];

const bytesOf = (hex) => Uint8Array.from(hex.match(/../g), (pair) => Number.parseInt(pair, 16));
const u32 = (number) => [24, 16, 8, 0].map((shift) => (number >>> shift) & 255);

function text(value) {
  const bytes = new TextEncoder().encode(value);
  return [...u32(bytes.length), ...bytes];
}

export async function seedHash(secret) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytesOf(secret)));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function* words({ seed, nonces }, label) {
  const key = await crypto.subtle.importKey("raw", bytesOf(seed), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const prefix = [DOMAIN, label, ...nonces].flatMap(text);
  for (let block = 0; ; block++) {
    const digest = new DataView(await crypto.subtle.sign("HMAC", key, Uint8Array.from([...prefix, ...u32(block)])));
    for (let offset = 0; offset < digest.byteLength; offset += 4) yield digest.getUint32(offset);
  }
}

export async function below(stream, bound) {
  const fairRange = WORD_RANGE - (WORD_RANGE % bound);
  for (;;) {
    const { value } = await stream.next();
    if (value < fairRange) return value % bound;
  }
}

export async function shuffled(source, label, cards) {
  const stream = words(source, label);
  const order = DECK_ORDER.flatMap((card) => cards.filter((other) => other === card));
  for (let last = order.length - 1; last > 0; last--) {
    const other = await below(stream, last + 1);
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}

export function deckOf({ deck, wild, decks }) {
  const one = DECK_ORDER.filter((card) => (card[0] === "j" ? wild === "jokers" : deck === 48 || !"89".includes(card[0])));
  return decks === 2 ? [...one, ...one] : one;
}
