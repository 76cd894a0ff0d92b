// Temporal-difference learning, on hands from anywhere in a game.

enum { MEMORY = 1 << 15, ENDLESS = 200 };
static const float LAMBDA = .3f;
static const Rules TRADITIONAL = {
    .limit = 100, .deck = 40, .wild_value = 25, .wilds_per_meld = 1, .close_loose_cards = 1,
    .close_max = 4, .clean_close = -10, .chinchon = WINS, .wild_chinchon = -25, .lay_offs = 1};

// The expert sees more of the presets, and the rules of lay-offs that hard is not told.
static Rules random_rules(int expert) {
    Rules r = TRADITIONAL;
    int kind = below(100), presets = expert ? 14 : 6;
    if ((kind -= 82 - 2 * presets + 4 * expert) < 0) return r;
    if ((kind -= 4) < 0) return r.hands = 3, r;
    if ((kind -= presets) < 0)
        return r.wild = AS_DE_OROS, r.faces = 1, r.close_max = 3, r.none_after_clean_close = expert, r;
    if ((kind -= presets) < 0) {
        r.deck = 48, r.faces = 2, r.wild = JOKERS;
        return r.close_loose_cards = 4, r.close_max = 5, r.reentries = 1, r;
    }
    if (!below(3)) r.limit = 20 + below(200);
    if (!below(4)) r.hands = 1 + below(8);
    if (below(2)) r.deck = 48;
    if (below(2)) r.wild_value = below(51);
    if (below(2)) r.close_loose_cards = below(5);
    if (below(2)) r.close_max = 1 + below(12);
    if (below(2)) r.clean_close = -below(51);
    if (below(2)) r.chinchon = -10 - below(91);
    if (below(2)) r.wild_chinchon = -below(101);
    if (!below(3)) r.reentries = 1 + below(3);
    r.faces = below(3), r.wild = below(3), r.wilds_per_meld = 1 + below(2);
    r.close_in_first_round = below(2), r.lay_offs = below(4) > 0;
    if (expert) r.closer_only = r.lay_offs && !below(3), r.none_after_clean_close = !below(3);
    return r;
}

static void random_table(Table *t, int expert) {
    use_rules(random_rules(expert));
    // With two decks few seats matter too, since a large table ends as a small one.
    t->seats = decks == 2 ? 2 + below(below(4) ? 5 : 7) : below(5) ? 2 : 3 + below(2);
    t->hands_left = rules.hands ? 1 + below(rules.hands) : ENDLESS;
    int played = rules.hands ? rules.hands - t->hands_left : below(rules.limit / 7);
    FOR(s, t->seats) {
        int total = 0;
        FOR(hand, played) total += below(2) ? 2 + below(18) + below(18) : below(4) ? 2 : -10;
        t->seat[s].room = total <= rules.limit ? rules.limit - total : below(20);
        t->seat[s].lives = t->seats > 2 ? below(rules.reentries + 1) : 0;
    }
}

// Seat 0 always learns. Hard meets itself and easy, and the expert all three.
static void choose_rivals(int seats, int level) {
    int easy = below(2) ? 0 : (1 + below((1 << (seats - 1)) - 1)) << 1;
    FOR(s, seats) {
        int lot = below(100);
        if (level == HARD) levels[s] = easy >> s & 1 ? EASY : HARD;
        else levels[s] = !s || lot < 15 * decks ? EXPERT : lot < 15 * decks + 15 ? EASY : HARD;
    }
}

static float clue_rate;
static Lesson lessons[MEMORY];
static long lessons_kept;

static void study_clues(const Table *before, int s, int thrown) {
    if (!below(4)) learn_clues(before, (s + 1) % before->seats, s, thrown, clue_rate);
}

static void keep_lesson(const Table *before, int s, int thrown) {
    lessons[lessons_kept++ % MEMORY] = (Lesson){*before, rules, s, thrown};
}

static void revive_from(Net *net, const Sample *samples, int count) {
    int fired[LAYERS][WIDEST] = {0};
    FOR(k, count) {
        Pass pass;
        forward(net, samples[k].inputs, &pass);
        FOR(l, LAYERS) FOR(i, pass.into[l].count) fired[l][pass.into[l].at[i]]++;
    }
    revive(net, fired, count / 1000);
}

// `polishing` is for a network that already plays well.
static void train(int level, long hands, float rate, int polishing) {
    static Sample memory[MEMORY];
    static Thoughts thoughts[SEATS];
    Net *net = &values[level];
    int expert = level == EXPERT, batch = expert ? 512 : 256;
    long stored = 0, used = 0, taught = 0;
    exploring = expert ? .05f : .1f;
    for (long hand = 0; hand < hands; hand++) {
        float left = 1 - (float)hand / hands;
        Table t;
        int scores[SEATS];
        clue_rate = .001f + 20 * rate * left * left;
        random_table(&t, expert), choose_rivals(t.seats, level);
        int starter = below(t.seats), rigged = polishing && decks == 1 && !below(10);
        deal(&t);
        // Only the favoured seat learns from a rigged deal: it would mislead the others.
        if (rigged) give_long_run(&t, 0);
        on_turn = rigged ? NULL : expert ? keep_lesson : study_clues;
        play_hand(&t, starter, level, thoughts, scores);
        if (polishing && hand == MEMORY / 8) revive_from(net, memory, MIN(stored, MEMORY));
        FOR(s, rigged ? 1 : t.seats) {
            Stakes stakes = stakes_of(&t, s);
            float target = worth_of(&stakes, scores);
            for (int i = thoughts[s].count - 1; i >= 0; i--) {
                Sample *step = &thoughts[s].steps[i];
                step->target = target;
                if (step->inputs[SITUATION] >= 0) memory[stored++ % MEMORY] = *step;
                float trust = thoughts[s].explored[i] ? 0 : LAMBDA;
                target = trust * target + (1 - trust) * thoughts[s].best[i];
            }
        }
        // A stride through a memory mixes the hands and uses each sample about once.
        for (; used + batch <= stored; used += batch) {
            FOR(i, batch) {
                const Sample *sample = &memory[(used + i) * 7919 % MIN(stored, MEMORY)];
                Pass pass;
                float error = forward(net, sample->inputs, &pass) - sample->target / POINTS_A_UNIT;
                add_gradient(net, &pass, &error);
            }
            descend(net, batch, rate * left, .005f);
        }
        // Each turn teaches twice, in other suits, unless large tables give plenty.
        while (taught + READER_BATCH <= 2 / decks * lessons_kept) FOR(i, READER_BATCH)
            teach_reader(lessons[taught++ * 7919 % MIN(lessons_kept, MEMORY)], 3 * rate * left);
    }
}
