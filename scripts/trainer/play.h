// Plays one hand, and keeps what each learning seat thought at each of its choices.

typedef struct { float inputs[INPUTS], value; int kind, card; } Option;
typedef struct { Sample steps[64]; float best[64]; int explored[64], count; } Thoughts;

static Position position;
static float exploring;  // the chance of trying a move that does not look best
static float reading_rate;
static void (*on_discard_choice)(const Table *, int seat, const Option *, int count);

static void weigh(int kind, int card, Option *option) {
    Activity activity;
    option->kind = kind, option->card = card;
    if (kind == CLOSE && closing(position.eight ^ BIT(card)) == WINS) {
        option->value = worth(&position.stakes, WINS, 0);
        option->inputs[SITUATION] = -1;  // known exactly, so there is nothing to learn
        return;
    }
    describe(&position, kind, card, option->inputs);
    option->value = forward(&net, option->inputs, &activity);
}

static int list_options(const Table *t, Mask throwable, Option *options) {
    int n = 0, close = may_close(t) ? best_close(position.eight) : NO_CARD;
    if (close != NO_CARD) weigh(CLOSE, close, &options[n++]);
    if (n && options->inputs[SITUATION] < 0) return n;
    EACH(card, throwable) weigh(KEEP, card, &options[n++]);
    return n;
}

static const Option *best_of(const Option *options, int n) {
    const Option *best = options;
    FOR(i, n) if (options[i].value > best->value) best = &options[i];
    return best;
}

static void note(Thoughts *thoughts, const Option *chosen, float best) {
    int i = thoughts->count++;
    memcpy(thoughts->steps[i].inputs, chosen->inputs, sizeof chosen->inputs);
    thoughts->best[i] = best, thoughts->explored[i] = chosen->value < best;
}

// Mostly a near miss, since those are the moves that have to be told apart.
static const Option *explore(const Option *options, int n) {
    const Option *chosen = best_of(options, n);
    if (uniform() >= exploring) return chosen;
    float noise = below(5) ? 4 : 40, highest = -1e9;
    FOR(i, n) {
        float noisy = options[i].value + noise * uniform();
        if (noisy > highest) highest = noisy, chosen = &options[i];
    }
    return chosen;
}

// Draws, and returns the card to part with.
static int network_turn(Table *t, int s, Thoughts *thoughts, int *closes) {
    Option options[9], first[2];
    Mask hand = t->seat[s].hand;
    study(t, s, hand | BIT(top_of(t)), &position);
    weigh(DRAW, top_of(t), &first[0]);
    first[1] = *best_of(options, list_options(t, hand, options));
    const Option *pile = explore(first, 2);
    int take = pile != first;
    if (!take) note(thoughts, pile, best_of(first, 2)->value);
    draw(t, s, take);
    study(t, s, t->seat[s].hand, &position);
    int n = list_options(t, take ? hand : t->seat[s].hand, options);
    if (on_discard_choice) on_discard_choice(t, s, options, n);
    const Option *chosen = explore(options, n);
    note(thoughts, chosen, MAX(best_of(options, n)->value, take ? first[0].value : -1e9f));
    *closes = chosen->kind == CLOSE;
    return chosen->card;
}

static int plain_turn(Table *t, int s, int *closes) {
    draw(t, s, plain_takes(t, s));
    int card = may_close(t) ? best_close(t->seat[s].hand) : NO_CARD;
    *closes = card != NO_CARD;
    return *closes ? card : plain_discard(t->seat[s].hand);
}

// `plain` is a mask of the seats that the easy bot plays. A void hand scores nothing.
static void play_hand(Table *t, int starter, int plain, Thoughts *thoughts, int *scores) {
    FOR(s, t->seats) thoughts[s].count = scores[s] = 0;
    FOR(turn, 30 * t->seats) {
        int s = (starter + turn) % t->seats, closes, reads = reading_rate && !below(4);
        Table before;
        if (reads) before = *t;
        int card = plain >> s & 1 ? plain_turn(t, s, &closes) : network_turn(t, s, thoughts + s, &closes);
        if (reads) learn_to_read(&before, (s + 1) % t->seats, s, closes ? NO_CARD : card, reading_rate);
        if (closes) {
            t->seat[s].hand ^= BIT(card);
            score_showdown(t, s, scores);
            return;
        }
        discard(t, s, card);
    }
}
