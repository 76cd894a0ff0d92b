// The expert's network that reads a rival. Mirrors games/bots/reader.py.

enum { PLANES = 10, FACTS = 40, READER_INPUTS = PLANES * CARDS + FACTS };
// Its outputs: an answer for each card to each question, and then some about the whole hand.
enum { NEARS_CHINCHON = QUESTIONS, MAKES_CHINCHON, CARD_QUESTIONS };
enum {
    CLOSES_NEXT = CARD_QUESTIONS * CARDS, ONE_MELD, TWO_MELDS, FIVE_IN_A_ROW, SIX_IN_A_ROW, LOOSE_POINTS,
    GUESSES = CLOSES_NEXT + 34  // a round number is quicker
};
enum { READER_BATCH = 512 };
static Net reader;

static void guess(const Table *t, int me, int r, Pass *pass) {
    static const float RECENCY[] = {1, .75f, .5f, .375f, .25f, .125f};
    const Seat *rival = &t->seat[r];
    float inputs[READER_INPUTS] = {0}, *x = inputs;
    Mask unseen = unseen_by(t, me), done[] = {rival->picked, rival->threw, rival->passed & ~rival->threw};
    FOR(i, 3) {
        EACH(card, done[i]) {
            int age = rival->turns - 1 - rival->when[card];
            x[card] = 1, x[CARDS + card] = age < 6 ? RECENCY[age] : 0;
        }
        x += 2 * CARDS;
    }
    EACH(card, DISTINCT(layout->cards & ~unseen & ~rival->picked)) x[card] = 1;
    EACH(card, t->recycled & unseen) x[CARDS + card] = 1;
    if (rival->last != NO_CARD) x[2 * CARDS + rival->last] = 1;
    EACH(card, t->seat[(r + 1) % t->seats].picked) x[3 * CARDS + card] = 1;
    x += 4 * CARDS;
    x[MIN(rival->turns, 14)] = 1, x += 15;
    x[MIN(COUNT(rival->picked), 5)] = 1, x += 6;
    x[MIN(t->seats - 2, 2)] = 1, x += 3;
    *x++ = rival->took_last, *x++ = r == (me + 1) % t->seats, *x++ = t->hands_left == 1;
    static const int ROOMS[] = {8, 20, 45};
    FOR(i, 3) *x++ = rival->room < ROOMS[i], *x++ = t->seat[me].room < ROOMS[i];
    *x++ = rules.deck == 48, *x++ = rules.wild == AS_DE_OROS, *x++ = rules.wild == JOKERS;
    *x++ = rules.close_loose_cards > 1, *x++ = rules.close_max < 4, *x++ = rules.close_max > 5;
    *x++ = rules.chinchon != WINS;
    assert(x == inputs + READER_INPUTS);
    forward(&reader, inputs, pass);
}

// The most cards of one chinchón that `hand` holds, among those that take in `through`.
static int in_a_row(Mask hand, Mask through) {
    int most = 0;
    FOR(suit, 4) FOR(i, layout->steps - 6) {
        Mask run = layout->windows[suit][i];
        if ((run & through) == through) most = MAX(most, COUNT(run & hand));
    }
    return most;
}

// A rival's turn: the table before it, and the card that they threw, or NO_CARD if they closed.
typedef struct { Table table; Rules rules; int seat, thrown; } Lesson;

static Mask swap_suits(Mask cards, const int *suits) {
    Mask row = 4095 * (1 + BIT(64)), swapped = cards & (row << 48);
    FOR(suit, 4) swapped |= (cards >> 12 * suit & row) << 12 * suits[suit];
    return swapped;
}

static int swap_suit(int card, const int *suits) {
    return card == NO_CARD ? card : lowest_card(swap_suits(BIT(card), suits));
}

// Suits are alike, so one turn teaches many lessons. Oros stay while their ace is wild.
static void shuffle_suits(Lesson *lesson) {
    int suits[4] = {0, 1, 2, 3}, fixed = rules.wild == AS_DE_OROS;
    Table *t = &lesson->table;
    shuffle(suits + fixed, 4 - fixed);
    FOR(s, t->seats) {
        Seat *seat = &t->seat[s], was = *seat;
        seat->hand = swap_suits(was.hand, suits), seat->picked = swap_suits(was.picked, suits);
        seat->threw = swap_suits(was.threw, suits), seat->passed = swap_suits(was.passed, suits);
        seat->last = swap_suit(was.last, suits);
        FOR(suit, 4) memcpy(seat->when + 12 * suits[suit], was.when + 12 * suit, 12);
    }
    FOR(i, t->pile_size) t->pile[i] = swap_suit(t->pile[i], suits);
    t->recycled = swap_suits(t->recycled, suits), lesson->thrown = swap_suit(lesson->thrown, suits);
}

// Teaches the reader what the clues miss.
static void teach_reader(Lesson lesson, float rate) {
    static int taught;
    use_rules(lesson.rules), shuffle_suits(&lesson);
    const Table *t = &lesson.table;
    int r = lesson.seat, me = (r + 1 + below(t->seats - 1)) % t->seats;
    Mask unseen = unseen_by(t, me), mine = t->seat[me].hand, hand = t->seat[r].hand;
    float errors[GUESSES] = {0};
    Clues clues;
    Pass pass;
    Truths truths;
    guess(t, me, r, &pass), find_clues(t, r, unseen, unseen | mine, &clues);
    find_truths(&t->seat[r], lesson.thrown, unseen, mine, &truths);
    FOR(q, QUESTIONS) EACH(card, DISTINCT(q < MELDS ? unseen : mine)) {
        float share = q < MELDS ? share_of(unseen, card) : 1;
        errors[q * CARDS + card] = share * answer(q, &clues, card, pass.out) - truths.of[q][card];
    }
#define WRONG_BY(output, truth) errors[output] = sigmoid(pass.out[output]) - (truth)
    EACH(card, mine) {
        int row = in_a_row(hand | BIT(card), BIT(card));
        WRONG_BY(NEARS_CHINCHON * CARDS + card, row == 6), WRONG_BY(MAKES_CHINCHON * CARDS + card, row == 7);
    }
    Mask cover = best_cover(hand);
    WRONG_BY(CLOSES_NEXT, lesson.thrown == NO_CARD);
    WRONG_BY(ONE_MELD, COUNT(cover) >= 3), WRONG_BY(TWO_MELDS, COUNT(cover) >= 6);
    WRONG_BY(FIVE_IN_A_ROW, in_a_row(hand, 0) >= 5), WRONG_BY(SIX_IN_A_ROW, in_a_row(hand, 0) >= 6);
    errors[LOOSE_POINTS] = (pass.out[LOOSE_POINTS] - points(hand ^ cover) / 15.f) / 2;
    add_gradient(&reader, &pass, errors);
    if (++taught % READER_BATCH == 0) descend(&reader, READER_BATCH, rate, .02f);
}

// It starts by agreeing with the clues, and by taking a chinchón to be rare.
static void new_reader(void) {
    reader = new_net(READER_INPUTS, 288, 192, GUESSES);
    FOR(i, reader.starts[2]) reader.weights[i] *= .6f;
    FOR(i, reader.sizes[2] + 1) FOR(j, GUESSES)
        row_of(&reader, 2, i)[j] = i == reader.sizes[2] && j >= QUESTIONS * CARDS && j < CLOSES_NEXT ? -5 : 0;
}
