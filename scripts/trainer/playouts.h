// Plays two choices out on the same hidden cards, for benchmarks/review.py: two seats, the
// traditional rules, and hard in both from then on.

enum { TAKE = CLOSE + 1, MOST_TRIES = 2000 };

// Each card by the chance that the rival holds it, and as many melds as the reader expects.
static void sample_hidden_cards(Table *t, const float *guesses, const float *holds) {
    Seat *rival = &t->seat[1];
    rival->hand = 0;
    Mask unseen = unseen_by(t, 0);
    float lot = uniform();
    int wanted = (lot < sigmoid(guesses[ONE_MELD])) + (lot < sigmoid(guesses[TWO_MELDS]));
    FOR(try, MOST_TRIES) {
        // After a reshuffle, an unseen card that was not in it is in their hand.
        rival->hand = rival->picked | (t->recycled ? unseen & ~t->recycled : 0);
        while (COUNT(rival->hand) < 7) {
            int card = below(CARDS);
            if (unseen >> card & 1 && uniform() < holds[card]) rival->hand |= BIT(card);
        }
        if (COUNT(best_cover(rival->hand)) / 3 == wanted) break;
    }
    t->stock_size = 0;
    EACH(card, unseen & ~rival->hand) t->stock[t->stock_size++] = card;
    shuffle(t->stock, t->stock_size);
}

static float play_out(Table t, int kind, int card) {
    int scores[SEATS] = {0};
    if (kind == DRAW || kind == TAKE) {
        Option options[9];
        Mask hand = t.seat[0].hand;
        draw(&t, 0, kind == TAKE), study(&t, 0, t.seat[0].hand, 0, &position);
        const Option *best = best_of(options, list_options(&t, kind == TAKE ? hand : t.seat[0].hand, options));
        kind = best->kind, card = best->card;
    }
    if (!end_turn(&t, 0, card, kind == CLOSE, scores)) play_hand(&t, 1, HARD, NULL, scores);
    Stakes stakes = stakes_of(&t, 0);
    return worth_of(&stakes, scores);
}

static long next_number(void) {
    long number;
    if (scanf("%ld", &number) != 1) exit(0);
    return number;
}

// Answers each position on the standard input with the first choice's lead, and its standard error.
static void compare_choices(int times) {
    use_rules(TRADITIONAL), levels[0] = levels[1] = HARD;
    for (;;) {
        Table t = {.seats = 2, .hands_left = ENDLESS};
        int choices[4];
        FOR(i, 4) choices[i] = next_number();
        t.seat[0].hand = next_number(), t.recycled = next_number(), t.pile_size = next_number();
        FOR(i, t.pile_size) t.pile[i] = next_number();
        FOR(i, 2) {
            Seat *s = &t.seat[i];
            s->picked = next_number(), s->threw = next_number(), s->passed = next_number();
            s->turns = next_number(), s->last = next_number(), s->before_last = next_number();
            s->took_last = next_number(), s->room = next_number();
            FOR(card, CARDS) s->when[card] = next_number();
        }
        Pass guesses;
        Clues clues;
        float holds[CARDS];
        double sum = 0, squares = 0;
        Mask unseen = unseen_by(&t, 0);
        guess(&t, 0, 1, &guesses), find_clues(&t, 1, unseen, unseen, &clues);
        EACH(card, unseen) holds[card] = MAX(.01f, answer(HOLDS, &clues, card, guesses.out));
        FOR(i, times) {
            sample_hidden_cards(&t, guesses.out, holds);
            float lead = play_out(t, choices[0], choices[1]) - play_out(t, choices[2], choices[3]);
            sum += lead, squares += lead * lead;
        }
        printf("%f %f\n", sum / times, sqrt(MAX(0, squares / times - pow(sum / times, 2)) / times));
    }
}
