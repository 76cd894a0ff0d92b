// What a rival's play says about each card. Mirrors games/bots/reading.py.

enum { HOLDS, OFFERS, MELDS, EXTENDS, CLOSES, QUESTIONS };
enum { UNSEEN, GONE, THROWN, PASSED, HELD };
enum {
    RUN_CLUES = 0, SET_CLUES = 625, TURN_CLUES = SET_CLUES + 125, LAST_CLUES = TURN_CLUES + 13 * 8,
    PLACE_CLUES = LAST_CLUES + 13 * 14, CLUES = PLACE_CLUES + 3 * 3 * 4 * 8, CLUES_A_CARD = 5
};
static float clue_weights[QUESTIONS][CLUES];
typedef struct { int of[CARDS][CLUES_A_CARD]; } Clues;

static Mask unseen_by(const Table *t, int me) {
    Mask seen = t->seat[me].hand;
    FOR(i, t->pile_size) seen = with(seen, t->pile[i]);
    FOR(s, t->seats) if (s != me) seen = plus(seen, t->seat[s].picked);
    return minus(layout->cards, seen);
}

// How much of a card is unseen: with two decks, each copy is a half.
static float share_of(Mask unseen, int card) { return (1.f + (TWINS(unseen) >> card & 1)) / decks; }

static int rank_of(int card) { return layout->wilds >> card & 1 ? 12 : card % 12; }

static void find_clues(const Table *t, int r, Mask unseen, Mask cards, Clues *clues) {
    const Seat *rival = &t->seat[r];
    int mark[CARDS], rows[4][16], turns = MIN(rival->turns, 7);
    FOR(c, CARDS) mark[c] = rival->picked >> c & 1 ? HELD : rival->threw >> c & 1 ? THROWN
        : rival->passed >> c & 1 ? PASSED : unseen >> c & 1 ? UNSEEN : GONE;
    FOR(s, 4) FOR(i, 16)
        rows[s][i] = i < 2 || i - 2 >= MIN(layout->steps, 12) ? GONE : mark[layout->ladder[s][i - 2]];
    int last = rival->last == NO_CARD ? 13 : rank_of(rival->last);
    EACH(card, DISTINCT(cards)) {
        int run = 0, set = 0, rank = rank_of(card), *clue = clues->of[card];
        if (rank < 12) {
            int *row = rows[card / 12] + layout->step[card];
            run = row[0] * 125 + row[1] * 25 + row[3] * 5 + row[4];
            FOR(i, 3) set = set * 5 + mark[(card + 12 * (i + 1)) % 48];
        }
        int place = !t->recycled ? 0 : t->recycled >> card & 1 ? 1 : 2;
        clue[0] = RUN_CLUES + run, clue[1] = SET_CLUES + set;
        clue[2] = TURN_CLUES + rank * 8 + turns, clue[3] = LAST_CLUES + rank * 14 + last;
        clue[4] = PLACE_CLUES + ((place * 3 + MIN(t->seats - 2, 2)) * 4 + MIN(COUNT(rival->picked), 3)) * 8
            + turns;
    }
}

static float sigmoid(float x) { return 1 / (1 + expf(-x)); }

// `guesses` are the expert's corrections, or NULL.
static float answer(int question, const Clues *clues, int card, const float *guesses) {
    float sum = guesses ? guesses[question * CARDS + card] : 0;
    FOR(i, CLUES_A_CARD) sum += clue_weights[question][clues->of[card][i]];
    return sigmoid(sum);
}

typedef struct { int8_t of[QUESTIONS][CARDS]; } Truths;

// The right answers about a rival who is about to throw `thrown`.
static void find_truths(const Seat *rival, int thrown, Mask unseen, Mask mine, Truths *truths) {
    Mask hand = rival->hand, hidden = minus(hand, rival->picked), cover = best_cover(hand), shown[2];
    int n = split(cover, shown);
    EACH(card, unseen) truths->of[HOLDS][card] = hidden >> card & 1, truths->of[OFFERS][card] = card == thrown;
    EACH(card, mine) {
        truths->of[EXTENDS][card] = 0;
        FOR(m, n) truths->of[EXTENDS][card] |= is_meld(with(shown[m], card));
        truths->of[MELDS][card] = COUNT(best_cover(with(hand, card))) > COUNT(cover);
        truths->of[CLOSES][card] = best_close(with(hand, card)) != NO_CARD;
    }
}

// Learns from a rival's hidden hand, just as they throw `thrown`, what `me` could have guessed.
static void learn_clues(const Table *before, int me, int r, int thrown, float rate) {
    Clues clues;
    Truths truths;
    Mask unseen = unseen_by(before, me), mine = before->seat[me].hand;
    find_clues(before, r, unseen, unseen | mine, &clues);
    find_truths(&before->seat[r], thrown, unseen, mine, &truths);
    FOR(q, QUESTIONS) EACH(card, q < MELDS ? unseen : mine) {
        float step = rate * (truths.of[q][card] - answer(q, &clues, card, NULL));
        FOR(i, CLUES_A_CARD) clue_weights[q][clues.of[card][i]] += step;
    }
}

typedef struct {
    Mask unseen;
    float stock[CARDS], offer[CARDS], melds[CARDS], extends[CARDS], closes[CARDS], held_points;
} Reading;

// `guesses` has the reader's for each rival, in order of play, or is NULL.
static void read_table(const Table *t, int me, Mask mine, const Pass *guesses, Reading *out) {
    Mask unseen = unseen_by(t, me), pool = t->recycled & unseen ? t->recycled & unseen : unseen;
    int rivals = t->seats - 1;
    *out = (Reading){.unseen = DISTINCT(unseen)};
    EACH(card, pool) out->stock[card] += 1;
    FOR(i, rivals) {
        Clues clues;
        int r = (me + 1 + i) % t->seats;
        const float *more = guesses ? guesses[i].out : NULL;
        find_clues(t, r, unseen, unseen | mine, &clues);
        out->held_points += (float)points(t->seat[r].picked) / rivals;
        EACH(card, DISTINCT(unseen)) {
            float holds = answer(HOLDS, &clues, card, more), share = share_of(unseen, card);
            out->stock[card] *= 1 - holds / decks, out->held_points += holds * share * value[card] / rivals;
            if (i == rivals - 1) out->offer[card] = share * answer(OFFERS, &clues, card, more);
        }
        EACH(card, DISTINCT(mine)) {
            out->extends[card] += answer(EXTENDS, &clues, card, more) / MAX(1, rivals / 3.f);
            if (i) continue;
            out->melds[card] = answer(MELDS, &clues, card, more);
            out->closes[card] = answer(CLOSES, &clues, card, more);
        }
    }
    float sum = 0;
    EACH(card, DISTINCT(pool)) sum += out->stock[card];
    EACH(card, DISTINCT(pool)) out->stock[card] /= sum;
}
