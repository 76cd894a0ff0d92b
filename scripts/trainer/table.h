// Cards, melds and the state of one hand. Cards are numbered as in games/engine/cards.py.

// A card's twin is 64 bits above it, and is only set if the card is.
typedef unsigned __int128 Mask;
#define BIT(card) ((Mask)1 << (card))
#define DISTINCT(mask) ((uint64_t)(mask))
#define TWINS(mask) ((uint64_t)((Mask)(mask) >> 64))
// Twins come last, as the same card again.
#define EACH(card, mask) \
    for (Mask card##_left = (mask); card##_left; card##_left = 0) \
        for (int card; card##_left && (card = lowest_card(card##_left), 1); card##_left &= card##_left - 1)
#define FOR(i, n) for (int i = 0; i < (n); i++)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

enum { CARDS = 50, SEATS = 8, MAX_COVERS = 2048, NO_CARD = -1, WINS = -1000, CANNOT_CLOSE = 1000 };
enum { NO_WILD, AS_DE_OROS, JOKERS };
static const Mask ACES = (BIT(0) | BIT(12) | BIT(24) | BIT(36)) * (1 + BIT(64));
static int decks = 1;

static int COUNT(Mask cards) { return __builtin_popcountll(cards) + __builtin_popcountll(TWINS(cards)); }
static int lowest_card(Mask cards) { return __builtin_ctzll(DISTINCT(cards) ?: TWINS(cards)); }
static Mask plus(Mask a, Mask b) { return a | b | (a & b) << 64; }
static Mask minus(Mask a, Mask b) { return plus(DISTINCT(a & ~b), TWINS(a & ~b)); }
static Mask with(Mask cards, int card) { return plus(cards, BIT(card)); }
static Mask without(Mask cards, int card) { return minus(cards, BIT(card)); }
#define EACH_PART(part, mask) \
    for (Mask part = (mask); part; part = (part - 1) & (mask)) if (!(TWINS(part) & ~DISTINCT(part)))

static uint64_t random_state;
static uint32_t random_word(void) {
    uint64_t z = random_state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    return (z ^ z >> 27) * 0x94d049bb133111eb >> 32;
}
static int below(int bound) { return (uint64_t)random_word() * bound >> 32; }
static float uniform(void) { return (random_word() >> 8) / 16777216.f; }

typedef struct {
    int limit, hands, deck, faces, wild, wild_value, wilds_per_meld, close_loose_cards, close_max;
    int close_in_first_round, clean_close, chinchon, wild_chinchon, lay_offs, reentries;
    int closer_only, none_after_clean_close;  // of lay-offs
} Rules;

// What follows from the size of the deck and its wild cards.
typedef struct {
    Mask cards, wilds, completes[CARDS][CARDS], windows[4][6];
    int steps, ladder[4][12], step[CARDS], partners[CARDS][12][2], partner_count[CARDS];
    struct { uint16_t *parts; int count; } runs[3][4096];
} Layout;

static Rules rules;
static Layout *layout;
static int value[CARDS];

static void add_triple(Layout *l, int a, int b, int c) {
    FOR(turn, 3) {
        l->completes[a][b] = l->completes[b][a] |= BIT(c) | l->wilds;
        EACH(wild, l->wilds) l->completes[a][wild] = l->completes[wild][a] |= BIT(b) | BIT(c);
        int *pair = l->partners[a][l->partner_count[a]], first = a;
        if (a != c) pair[0] = b, pair[1] = c, l->partner_count[a]++;
        a = b, b = c, c = first;
    }
}

static Layout *new_layout(void) {
    Layout *l = calloc(1, sizeof *l);
    l->cards = l->wilds = (Mask[]){0, BIT(0), BIT(48) | BIT(49)}[rules.wild];
    FOR(number, 12) {
        if (rules.deck == 40 && (number == 7 || number == 8)) continue;
        FOR(suit, 4) {
            int card = l->ladder[suit][l->steps] = suit * 12 + number;
            l->cards |= BIT(card), l->step[card] = l->steps;
        }
        l->steps++;
    }
    FOR(s, 4) FOR(i, l->steps) {
        int *row = l->ladder[s] + i;
        add_triple(l, row[0], l->ladder[(s + 1) % 4][i], l->ladder[(s + 2) % 4][i]);
        if (decks == 2) FOR(k, 3) add_triple(l, row[0], row[0], l->ladder[(s + 1 + k) % 4][i]);
        if (i + 3 <= l->steps) add_triple(l, row[0], row[1], row[2]);
        if (i + 7 <= l->steps) FOR(k, 7) l->windows[s][i] |= BIT(row[k]);
    }
    if (decks == 2) l->cards = plus(l->cards, l->cards), l->wilds = plus(l->wilds, l->wilds);
    FOR(wilds, 3) FOR(row, 4096) {
        uint16_t parts[4096];
        int n = 0;
        for (int part = row; part; part = (part - 1) & row) {
            int span = l->step[31 - __builtin_clz(part)] - l->step[__builtin_ctz(part)];
            if (COUNT(part) >= MAX(2, 3 - wilds) && span < COUNT(part) + wilds) parts[n++] = part;
        }
        l->runs[wilds][row].parts = memcpy(malloc(2 * n + 2), parts, 2 * n);
        l->runs[wilds][row].count = n;
    }
    return l;
}

static void use_rules(Rules chosen) {
    static Layout *layouts[2][3];
    static const int FACES[3][3] = {{8, 9, 10}, {10, 10, 10}, {10, 11, 12}};
    rules = chosen;
    Layout **slot = &layouts[rules.deck == 48][rules.wild];
    layout = *slot = *slot ? *slot : new_layout();
    FOR(card, 48) value[card] = card % 12 < 9 ? card % 12 + 1 : FACES[rules.faces][card % 12 - 9];
    EACH(card, layout->wilds) value[card] = rules.wild_value;
}

static int points(Mask cards) {
    int sum = 0;
    EACH(card, cards) sum += value[card];
    return sum;
}

static int melds_with(Mask naturals, Mask wilds, Mask *found) {
    int n = 0, w = COUNT(wilds);
    FOR(suit, 4) {
        int row = naturals >> 12 * suit & 4095;
        FOR(i, layout->runs[w][row].count)
            found[n++] = (Mask)layout->runs[w][row].parts[i] << 12 * suit | wilds;
    }
    uint64_t a = naturals, b = a >> 12, c = a >> 24, d = a >> 36, twins = TWINS(naturals);
    uint64_t numbers = w ? (a & b) | (c & d) | ((a | b) & (c | d))
                         : (a & b & (c | d)) | (c & d & (a | b));
    numbers |= twins | twins >> 12 | twins >> 24 | twins >> 36;
    EACH(number, numbers & 4095) {
        Mask column = naturals & ACES << number;
        EACH_PART(part, column)
            if (COUNT(part) >= MAX(2, 3 - w) && COUNT(part) + w <= 4) found[n++] = part | wilds;
    }
    return n;
}

static int melds(Mask hand, Mask *found) {
    Mask wilds = hand & layout->wilds, naturals = hand ^ wilds;
    int n = melds_with(naturals, 0, found);
    EACH(wild, DISTINCT(wilds)) n += melds_with(naturals, BIT(wild), found + n);
    if (rules.wilds_per_meld == 2) EACH_PART(two, wilds)
        if (COUNT(two) == 2) n += melds_with(naturals, two, found + n);
    if (TWINS(wilds) & 1) {  // One as de oros may be natural, and the other wild beside it.
        int start = n, more = melds_with(naturals | 1, BIT(64), found + n);
        FOR(i, more) if (found[start + i] & 1) found[n++] = found[start + i];
    }
    return n;
}

static int covers(Mask hand, Mask *found) {
    int singles = melds(hand, found), n = singles;
    FOR(i, singles) FOR(j, i + 1)
        if (!(found[j] & ~minus(hand, found[i])) && n < MAX_COVERS) found[n++] = plus(found[i], found[j]);
    return n;
}

static int is_meld(Mask cards) {
    Mask found[MAX_COVERS];
    int n = melds(cards, found);
    FOR(i, n) if (found[i] == cards) return 1;
    return 0;
}

// Orders covers by cards melded, then by points. The cover itself is in the low bits.
enum { RANK = 64 + CARDS };
static Mask ranked(Mask cover) { return (Mask)(COUNT(cover) << 8 | points(cover)) << RANK | cover; }
static Mask unranked(Mask rank) { return rank & (BIT(RANK) - 1); }

static Mask best_cover(Mask hand) {
    Mask found[MAX_COVERS], best = 0;
    int n = covers(hand, found);
    FOR(i, n) best = MAX(best, ranked(found[i]));
    return unranked(best);
}

static int may_close_with(Mask loose) {
    return COUNT(loose) <= rules.close_loose_cards && points(loose) <= rules.close_max;
}

// The closer's points, WINS or CANNOT_CLOSE.
static int closing(Mask seven) {
    Mask found[MAX_COVERS];
    int n = covers(seven, found), best = CANNOT_CLOSE;
    FOR(i, n) {
        if (found[i] == seven) {
            if (!is_meld(seven)) return rules.clean_close;
            int natural = !(seven & layout->wilds) || seven == 127;
            return MIN(natural ? rules.chinchon : rules.wild_chinchon, rules.clean_close);
        }
        if (may_close_with(seven ^ found[i])) best = MIN(best, points(seven ^ found[i]));
    }
    return best;
}

// The card on which eight close for the fewest points, or NO_CARD.
static int best_close(Mask eight) {
    int best = NO_CARD, lowest = CANNOT_CLOSE;
    if (COUNT(best_cover(eight)) < 7 - rules.close_loose_cards) return NO_CARD;
    EACH(card, DISTINCT(eight)) {
        int score = closing(without(eight, card));
        if (score < lowest) lowest = score, best = card;
    }
    return best;
}

// Splits a cover into its one or two melds.
static int split(Mask cover, Mask *into) {
    Mask found[MAX_COVERS];
    if (!cover || is_meld(cover)) return *into = cover, cover != 0;
    int n = melds(cover, found);
    FOR(i, n) if (is_meld(minus(cover, found[i]))) into[0] = found[i], into[1] = minus(cover, found[i]);
    return 2;
}

// Greedy lay-offs: close enough to the engine's exact ones to learn from.
static int points_after_lay_offs(Mask hand, const Mask *table, int shown) {
    Mask found[MAX_COVERS + 1];
    int n = covers(hand, found), best = points(hand);
    found[n++] = 0;
    FOR(i, n) {
        Mask loose = minus(hand, found[i]);
        FOR(m, shown) for (Mask meld = table[m], before = 0; meld != before;) {
            before = meld;
            EACH(card, loose) if (is_meld(with(meld, card))) meld = with(meld, card), loose = without(loose, card);
        }
        best = MIN(best, points(loose));
    }
    return best;
}

typedef struct {
    Mask hand, picked, threw, passed;
    int turns, last, before_last, took_last, room, lives;
    int8_t when[CARDS];  // the turn in which it last took, passed or threw each card
} Seat;

typedef struct {
    Seat seat[SEATS];
    int seats, hands_left, stock[2 * CARDS], stock_size, pile[2 * CARDS], pile_size;
    Mask recycled;  // the cards that went into the stock at the last reshuffle
} Table;

static void shuffle(int *cards, int n) {
    FOR(i, n) {
        int j = below(i + 1), card = cards[i];
        cards[i] = cards[j], cards[j] = card;
    }
}

static void deal(Table *t) {
    t->stock_size = t->recycled = 0;
    EACH(card, layout->cards) t->stock[t->stock_size++] = card;
    shuffle(t->stock, t->stock_size);
    FOR(s, t->seats) {
        Seat *seat = &t->seat[s];
        *seat = (Seat){
            .last = NO_CARD, .before_last = NO_CARD, .room = seat->room, .lives = seat->lives};
        FOR(i, 7) seat->hand = with(seat->hand, t->stock[--t->stock_size]);
    }
    t->pile[0] = t->stock[--t->stock_size], t->pile_size = 1;
}

// Swaps a run of four or five into a seat's hand, to practise hands that a shuffle seldom gives.
// Only for one deck.
static void give_long_run(Table *t, int s) {
    int size = 4 + below(2), *row = layout->ladder[below(4)];
    row += below(layout->steps - size + 1);
    Mask run = 0;
    FOR(i, size) run |= BIT(row[i]);
    EACH(wanted, run & ~t->seat[s].hand) {
        int spare;
        do spare = below(CARDS); while (!((t->seat[s].hand & ~run) >> spare & 1));
        FOR(i, t->stock_size) if (t->stock[i] == wanted) t->stock[i] = spare;
        if (t->pile[0] == wanted) t->pile[0] = spare;
        FOR(other, t->seats)
            if (other == s || t->seat[other].hand >> wanted & 1)
                t->seat[other].hand ^= BIT(wanted) | BIT(spare);
    }
}

static int top_of(const Table *t) { return t->pile[t->pile_size - 1]; }

static int may_close(const Table *t) {
    FOR(s, t->seats) if (!t->seat[s].turns) return rules.close_in_first_round;
    return 1;
}

static int draw(Table *t, int s, int take) {
    Seat *seat = &t->seat[s];
    if (take) seat->picked = with(seat->picked, top_of(t));
    else seat->passed |= BIT(top_of(t));
    seat->when[top_of(t)] = seat->turns;
    int card = take ? t->pile[--t->pile_size] : t->stock[--t->stock_size];
    seat->hand = with(seat->hand, card), seat->took_last = take;
    return card;
}

static void discard(Table *t, int s, int card) {
    Seat *seat = &t->seat[s];
    seat->hand = without(seat->hand, card), seat->picked = without(seat->picked, card);
    seat->threw |= BIT(card);
    seat->before_last = seat->last, seat->last = card, seat->when[card] = seat->turns++;
    if (!t->stock_size) {
        t->recycled = 0;
        FOR(i, t->pile_size) t->recycled = with(t->recycled, t->stock[t->stock_size++] = t->pile[i]);
        shuffle(t->stock, t->stock_size);
        t->pile_size = 0;
    }
    t->pile[t->pile_size++] = card;
}

static void score_showdown(const Table *t, int closer, int *scores) {
    Mask table[2 * SEATS];
    int shown = 0, owner[2 * SEATS + 1];
    int barred = rules.none_after_clean_close && COUNT(best_cover(t->seat[closer].hand)) == 7;
    FOR(s, t->seats) if (rules.lay_offs && !barred && (s == closer || !rules.closer_only))
        owner[shown] = owner[shown + 1] = s, shown += split(best_cover(t->seat[s].hand), table + shown);
    FOR(s, t->seats) {
        Mask hand = t->seat[s].hand, others[2 * SEATS];
        int n = 0;
        FOR(m, shown) if (owner[m] != s) others[n++] = table[m];
        scores[s] = s == closer ? closing(hand) : points_after_lay_offs(hand, others, n);
    }
}
