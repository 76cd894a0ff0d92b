// Plays one hand, and keeps what each learning seat thought at each of its choices.

enum { EASY, HARD, EXPERT, POINTS_A_UNIT = 20 };
typedef struct { float inputs[INPUTS], value; int kind, card; } Option;
typedef struct { float inputs[INPUTS], target; } Sample;
typedef struct { Sample steps[64]; float best[64]; int explored[64], count; } Thoughts;

static Net values[EXPERT + 1];  // by level
static int levels[SEATS];       // by seat
static Position position;
static float exploring;  // the chance that a learning seat tries a move that does not look best
static void (*on_discard_choice)(const Table *, int seat, const Option *, int count);
static void (*on_turn)(const Table *before, int seat, int thrown);

static void weigh(int kind, int card, Option *option) {
    Pass pass;
    option->kind = kind, option->card = card;
    if (kind == CLOSE && closing(without(position.eight, card)) == WINS) {
        option->value = worth(&position.stakes, WINS, 0);
        option->inputs[SITUATION] = -1;  // known exactly, so there is nothing to learn
        return;
    }
    describe(&position, kind, card, option->inputs);
    option->value = POINTS_A_UNIT * forward(&values[HARD + position.expert], option->inputs, &pass);
}

// As in games/bots/hard.py, a long meld may give up one card, and no other is broken up.
static int list_options(const Table *t, Mask throwable, Option *options) {
    int n = 0, close = may_close(t) ? best_close(position.eight) : NO_CARD, melded[CARDS], most = 0;
    if (close != NO_CARD) weigh(CLOSE, close, &options[n++]);
    if (n && options->inputs[SITUATION] < 0) return n;
    EACH(card, DISTINCT(throwable)) {
        Mask thrown = bit_of(position.eight, card);
        melded[card] = COUNT(unranked(best_without(position.own, position.own_count, thrown)));
        most = MAX(most, melded[card]);
    }
    EACH(card, DISTINCT(throwable)) if (melded[card] >= most - 1) weigh(KEEP, card, &options[n++]);
    return n;
}

static const Option *best_of(const Option *options, int n) {
    const Option *best = options;
    FOR(i, n) if (options[i].value > best->value) best = &options[i];
    return best;
}

static void note(Thoughts *thoughts, const Option *chosen, float best) {
    if (!thoughts) return;
    int i = thoughts->count++;
    memcpy(thoughts->steps[i].inputs, chosen->inputs, sizeof chosen->inputs);
    thoughts->best[i] = best, thoughts->explored[i] = chosen->value < best;
}

// Mostly a near miss, since those are the moves that have to be told apart.
static const Option *explore(const Option *options, int n, const Thoughts *learning) {
    const Option *chosen = best_of(options, n);
    if (!learning || uniform() >= exploring) return chosen;
    float noise = below(5) ? 4 : 40, highest = -1e9;
    FOR(i, n) {
        float noisy = options[i].value + noise * uniform();
        if (noisy > highest) highest = noisy, chosen = &options[i];
    }
    return chosen;
}

// Draws, and returns the card to part with. `thoughts` is NULL unless the seat is learning.
// After taking the top discard, it keeps the values that it worked out before taking it.
static int network_turn(Table *t, int s, Thoughts *thoughts, int *closes) {
    Option options[9], first[2];
    Mask hand = t->seat[s].hand;
    study(t, s, with(hand, top_of(t)), levels[s] == EXPERT, &position);
    weigh(DRAW, top_of(t), &first[0]);
    int n = list_options(t, hand & ~BIT(top_of(t)), options);
    first[1] = *best_of(options, n);
    int take = explore(first, 2, thoughts) != first;
    draw(t, s, take);
    if (!take) {
        note(thoughts, first, best_of(first, 2)->value);
        study(t, s, t->seat[s].hand, levels[s] == EXPERT, &position);
        n = list_options(t, t->seat[s].hand, options);
        if (on_discard_choice) on_discard_choice(t, s, options, n);
    }
    const Option *chosen = explore(options, n, thoughts);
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

// Says whether that ended the hand.
static int end_turn(Table *t, int s, int card, int closes, int *scores) {
    if (closes) t->seat[s].hand = without(t->seat[s].hand, card), score_showdown(t, s, scores);
    else discard(t, s, card);
    return closes;
}

// Plays to the end of the hand, from the turn of `s`. The seats of the level `learner` keep their
// thoughts. A void hand scores nothing.
static void play_hand(Table *t, int s, int learner, Thoughts *thoughts, int *scores) {
    FOR(seat, t->seats) {
        scores[seat] = 0;
        if (thoughts) thoughts[seat].count = 0;
    }
    for (; t->seat[s].turns < 30; s = (s + 1) % t->seats) {
        Table before = *t;
        Thoughts *own = thoughts && levels[s] == learner ? thoughts + s : NULL;
        int closes, card = levels[s] == EASY ? plain_turn(t, s, &closes) : network_turn(t, s, own, &closes);
        if (on_turn) on_turn(&before, s, closes ? NO_CARD : card);
        if (end_turn(t, s, card, closes, scores)) return;
    }
}
