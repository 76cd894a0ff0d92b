// Follows every card of a record from its shuffle to where it ended. It judges no move or score.
import { below, deckOf, shuffled, words } from "./shuffle.js";

const HAND_SIZE = 7;
const same = (ours, theirs) => JSON.stringify(ours) === JSON.stringify(theirs);
const sameCards = (ours, theirs) => same([...ours].sort(), [...theirs].sort());

/** Each method takes the event of its name, and says whether its cards are the ones due. */
class Cloth {
  deals = [];
  shuffles = 0;
  gone = new Set();

  constructor(record) {
    this.record = record;
    this.seats = record.nonces.map((_, seat) => seat);
  }

  shuffle(label, cards) {
    this.shuffles++;
    return shuffled(this.record, label, cards);
  }

  seatsAfter(seat) {
    const order = this.seats.map((step) => (seat + 1 + step) % this.seats.length);
    return order.filter((other) => !this.gone.has(other));
  }

  async dealt(event) {
    this.dealer = this.deals.length
      ? this.seatsAfter(this.dealer)[0]
      : await below(words(this.record, "dealer"), this.seats.length);
    this.stock = await this.shuffle(`deal/${this.deals.length + 1}`, deckOf(this.record.rules));
    this.hands = this.seats.map(() => []);
    for (let round = 0; round < HAND_SIZE; round++) {
      for (const seat of this.seatsAfter(this.dealer)) this.hands[seat].push(this.stock.shift());
    }
    this.pile = [];
    const toStarter = this.record.rules.starter_cards === HAND_SIZE + 1;
    (toStarter ? this.hands[this.seatsAfter(this.dealer)[0]] : this.pile).push(this.stock.shift());
    this.reshuffles = 0;
    this.deals.push(JSON.parse(JSON.stringify(this.hands)));
    const { dealer, hands, discard_top, stock_order } = event;
    return same([this.dealer, this.hands, this.pile[0] ?? null, this.stock], [dealer, hands, discard_top, stock_order]);
  }

  drew({ seat, source, card }) {
    this.hands[seat].push(card);
    return card === (source === "stock" ? this.stock.shift() : this.pile.pop());
  }

  closed({ seat, card }) {
    const place = this.hands[seat].indexOf(card);
    this.hands[seat] = this.hands[seat].filter((_, other) => other !== place);
    return place >= 0;
  }

  discarded(event) {
    this.pile.push(event.card);
    return this.closed(event) && sameCards(this.hands[event.seat], event.kept);
  }

  async reshuffled({ stock_order }) {
    const due = this.stock.length === 0;
    this.stock = await this.shuffle(`reshuffle/${this.deals.length}/${++this.reshuffles}`, this.pile.slice(0, -1));
    this.pile = this.pile.slice(-1);
    return due && same(this.stock, stock_order);
  }

  showdown({ players }) {
    for (const { seat, out } of players) if (out) this.gone.add(seat);
    return players.every(({ seat, melds, lay_offs, loose }) =>
      sameCards(this.hands[seat], [...melds.flat(), ...lay_offs.map(({ card }) => card), ...loose]),
    );
  }

  async resigned({ seat, returned, turned_up }) {
    const cards = await this.shuffle(`leave/${this.deals.length}/${seat}`, this.hands[seat]);
    this.gone.add(seat);
    this.hands[seat] = [];
    this.stock.push(...cards);
    if (turned_up) this.pile.push(this.stock.shift());
    return same(cards, returned) && (!turned_up || same(this.pile, [turned_up]));
  }

  timed_out(event) {
    return !event.forfeit || this.resigned(event);
  }
}

const MOVE_CARDS = ["dealt", "drew", "discarded", "closed", "reshuffled", "showdown", "resigned", "timed_out"];

/** Whether the last event is an end that can follow the one before it. */
function ends({ events, players }, cloth) {
  const [before, end] = events.slice(-2);
  if (end.type !== "finished") return end.type === "cancelled";
  if (end.reason === "no_people") return cloth.seatsAfter(0).every((seat) => players[seat].username.startsWith("bot:"));
  return ["showdown", "hand_void"].includes(before.type) || cloth.seatsAfter(0).length === 1;
}

/** No event is missing, the last one ends the game, and the cards were followed to the final hands. */
const isWhole = (record, cloth) =>
  record.events.length === record.version &&
  record.events.every(({ number }, index) => number === index + 1) &&
  ends(record, cloth) &&
  cloth.seats.every((seat) => sameCards(cloth.hands[seat], record.players[seat].hand));

// A record so malformed that it cannot be followed is a wrong one too.
const holds = (check) => (async () => check())().catch(() => false);

/** `wrong` is the first event whose cards do not follow from the seed, if there is one. */
export async function redeal(record) {
  const cloth = new Cloth(record);
  let wrong = null;
  for (const event of record.events.filter(({ type }) => MOVE_CARDS.includes(type))) {
    if (!(await holds(() => cloth[event.type](event)))) {
      wrong = event;
      break;
    }
  }
  return { wrong, whole: await holds(() => isWhole(record, cloth)), deals: cloth.deals, shuffles: cloth.shuffles };
}
