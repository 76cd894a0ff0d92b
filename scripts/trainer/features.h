// The network's inputs. Mirrors position.py, prospects.py and expert.py in games/bots.

enum { SITUATION = 39, CHOICE = 12, PROSPECTS = 64, HARD_INPUTS = SITUATION + CHOICE + PROSPECTS };
enum { RIVALS = 11, DANGERS = 4, INPUTS = HARD_INPUTS + RIVALS + DANGERS };  // only for the expert
enum { KEEP, DRAW, CLOSE };

typedef struct {
    Stakes stakes;
    Reading reading;
    Pass guesses[SEATS - 1];
    int expert;
    float situation[SITUATION], rivals[RIVALS], nears[CARDS], makes[CARDS], solo[CARDS], chinchon;
    Mask eight, outs, own[MAX_COVERS], with[CARDS][MAX_COVERS];
    int own_count, with_count[CARDS];
} Position;

static float thrown_value(int card) { return card == NO_CARD ? 0 : MIN(value[card], 12) / 10.f; }

static float weight(const float *chances, Mask cards) {
    float sum = 0;
    EACH(card, cards) sum += chances[card];
    return sum;
}

static void describe_situation(const Table *t, int me, Position *p) {
    const Seat *next = &t->seat[(me + 1) % t->seats];
    const Stakes *k = &p->stakes;
    int picked = 0, most_picked = 0, least_room = 40, with_at_least[8] = {0};
    float last = 0, *x = p->situation;
    FOR(s, t->seats) if (s != me) {
        const Seat *rival = &t->seat[s];
        FOR(i, COUNT(rival->picked)) picked += with_at_least[i]++ < 3;  // the three who have most
        most_picked = MAX(most_picked, COUNT(rival->picked));
        least_room = MIN(least_room, rival->room), last += thrown_value(rival->last);
    }
    *x++ = t->seats == 3, *x++ = t->seats >= 4;
    *x++ = MIN(next->turns, 16) / 6.f, *x++ = next->turns == 0, *x++ = next->turns == 1;
    *x++ = COUNT(next->picked) / 2.f, *x++ = COUNT(best_cover(next->picked)) / 3.f;
    *x++ = points(next->picked) / 20.f;
    *x++ = thrown_value(next->last), *x++ = thrown_value(next->before_last), *x++ = next->took_last;
    *x++ = picked / 4.f, *x++ = most_picked / 2.f, *x++ = last / (t->seats - 1);
    *x++ = p->reading.held_points / 20 - 2;
    *x++ = t->stock_size / 25.f / decks, *x++ = t->recycled != 0, *x++ = may_close(t);

    *x++ = rules.deck == 48, *x++ = COUNT(layout->wilds) / 2.f / decks;
    *x++ = COUNT(layout->wilds & p->reading.unseen), *x++ = layout->wilds ? rules.wild_value / 25.f : 0;
    *x++ = (rules.close_loose_cards - 1) / 2.f, *x++ = rules.close_loose_cards == 0;
    *x++ = (rules.close_max - 4) / 4.f, *x++ = !rules.lay_offs, *x++ = (value[9] + value[11] - 18) / 4.f;

    *x++ = MIN(t->seat[me].room, 40) / 40.f, *x++ = least_room / 40.f;
    static const int TYPICAL[] = {5, 15, 35};
    FOR(i, 3) *x++ = worth(k, 2, TYPICAL[i]) / 30, *x++ = worth(k, TYPICAL[i], 2) / 30;
    *x++ = worth(k, rules.clean_close, 15) / 30, *x++ = worth(k, 15, rules.clean_close) / 30;
    *x++ = p->chinchon, *x++ = k->now;
    assert(x == p->situation + SITUATION);
}

static void describe_rivals(const Table *t, Position *p) {
    const float *next = p->guesses[0].out;
    float *x = p->rivals, loose = 0, closes = 0, six = 0;
    FOR(i, t->seats - 1) {
        const float *rival = p->guesses[i].out;
        loose += rival[LOOSE_POINTS] / (t->seats - 1);
        closes += sigmoid(rival[CLOSES_NEXT]), six += sigmoid(rival[SIX_IN_A_ROW]);
    }
    *x++ = 5 * sigmoid(next[CLOSES_NEXT]), *x++ = sigmoid(next[ONE_MELD]), *x++ = 2 * sigmoid(next[TWO_MELDS]);
    *x++ = 3 * sigmoid(next[FIVE_IN_A_ROW]), *x++ = 8 * sigmoid(next[SIX_IN_A_ROW]);
    *x++ = next[LOOSE_POINTS] - 1, *x++ = loose - 1, *x++ = 3 * closes, *x++ = 8 * six;
    *x++ = rules.closer_only, *x++ = rules.none_after_clean_close;
    assert(x == p->rivals + RIVALS);
    EACH(card, p->eight) {
        p->nears[card] = 10 * sigmoid(next[NEARS_CHINCHON * CARDS + card]);
        p->makes[card] = 15 * sigmoid(next[MAKES_CHINCHON * CARDS + card]);
    }
}

static int ranked_covers(Mask cards, Mask needed, Mask *found) {
    int n = covers(cards, found), kept = 0;
    FOR(i, n) if ((found[i] & needed) == needed && COUNT(found[i]) < 8) found[kept++] = ranked(found[i]);
    return kept;
}

// The bit that goes when `card` is thrown.
static Mask bit_of(Mask cards, int card) { return cards ^ without(cards, card); }

static Mask best_without(const Mask *ranks, int n, Mask thrown) {
    Mask best = 0;
    FOR(i, n) if (!(ranks[i] & thrown)) best = MAX(best, ranks[i]);
    return best;
}

// `eight` is the hand with the card drawn, or with the top discard before the draw.
static void study(const Table *t, int me, Mask eight, int expert, Position *p) {
    p->stakes = stakes_of(t, me), p->eight = eight, p->expert = expert;
    p->chinchon = worth(&p->stakes, MIN(rules.chinchon, rules.clean_close), 15) / 80;
    if (expert) {
        FOR(i, t->seats - 1) guess(t, me, (me + 1 + i) % t->seats, &p->guesses[i]);
        describe_rivals(t, p);
    }
    read_table(t, me, eight, expert ? p->guesses : NULL, &p->reading);
    describe_situation(t, me, p);
    p->own_count = ranked_covers(eight, 0, p->own);
    p->outs = pair_outs(eight) & p->reading.unseen;
    EACH(out, p->outs)
        p->with_count[out] = ranked_covers(with(eight, out), with(eight, out) ^ eight, p->with[out]);
    EACH(card, eight) {
        p->solo[card] = 0;
        FOR(i, layout->partner_count[card]) {
            int *pair = layout->partners[card][i];
            p->solo[card] += 100 * p->reading.stock[pair[0]] * p->reading.stock[pair[1]];
        }
    }
}

static Mask without_dearest(Mask loose) {
    int dearest = NO_CARD;
    EACH(card, DISTINCT(loose & ~layout->wilds))
        if (dearest == NO_CARD || value[card] >= value[dearest]) dearest = card;
    return dearest == NO_CARD ? loose & (loose - 1) : without(loose, dearest);
}

static Mask worth_at_most(int limit) {
    Mask cards = 0;
    EACH(card, layout->cards) if (value[card] <= limit) cards |= BIT(card);
    return cards;
}

static float *describe_draws(const Position *p, Mask thrown, Mask rank, float *x) {
    const Reading *r = &p->reading;
    Mask seven = p->eight ^ thrown, loose = minus(seven, unranked(rank)), closers = 0, better = 0;
    float reach[8] = {0}, follow[2] = {0}, follow_low = 0, follow_offer = 0, gain = 0, run = 0;
    int melded = 7 - COUNT(loose), loose_points = points(loose);
    EACH(out, p->outs) {
        Mask best = best_without(p->with[out], p->with_count[out], thrown);
        if (best >> RANK <= rank >> RANK) continue;
        Mask cover = unranked(best), left = minus(with(seven, out), cover), kept = without_dearest(left);
        float chance = r->stock[out];
        int size = COUNT(cover);
        gain += chance * (loose_points - points(kept));
        if (may_close_with(kept)) closers |= BIT(out);
        if (size == 7 && is_meld(cover)) run += chance + r->offer[out];
        if (size == melded) continue;
        better |= BIT(out), reach[size] += chance;
        if (size > 4) continue;
        float then = weight(r->stock, pair_outs(left) & ~BIT(out));
        follow[size - 3] += chance * then, follow_offer += r->offer[out] * then;
        EACH(card, left) if (value[card] <= rules.close_max) {
            follow_low += chance * then;
            break;
        }
    }
    if (may_close_with(loose)) closers = r->unseen;
    else if (COUNT(loose) <= rules.close_loose_cards)
        closers |= r->unseen & worth_at_most(rules.close_max - points(without_dearest(loose)));
    FOR(i, 5) *x++ = 4 * reach[3 + i];
    *x++ = COUNT(better) / 6.f, *x++ = 4 * weight(r->offer, better), *x++ = gain / 4;
    *x++ = 3 * weight(r->stock, closers), *x++ = 3 * weight(r->offer, closers);
    *x++ = 30 * follow[0], *x++ = 30 * follow[1], *x++ = 30 * follow_low, *x++ = 30 * follow_offer;
    *x++ = 8 * run, *x++ = 8 * run * p->chinchon;
    return x;
}

static float *describe_loose(const Position *p, Mask loose, float *x) {
    const Reading *r = &p->reading;
    float *slot = x + 6, *end = slot + 7 * 4;
    for (Mask left = loose & ~layout->wilds; left;) {
        Mask rest = without_dearest(left), outs = 0;
        int card = lowest_card(left ^ rest);
        EACH(other, without(loose, card)) outs |= layout->completes[card][other];
        float paired = weight(r->stock, outs), price = value[card] / 10.f;
        *slot++ = price, *slot++ = 6 * paired, *slot++ = p->solo[card], *slot++ = 2 * r->melds[card];
        x[0] += price * r->extends[card], x[1] += value[card] <= rules.close_max;
        if (!(outs & r->unseen & ~layout->wilds))
            x[2] += .5f, x[3] += price / 2, x[4] += p->solo[card] / 2, x[5] += r->melds[card];
        left = rest;
    }
    return end;
}

static float *describe_long_runs(const Position *p, Mask seven, float *x) {
    FOR(suit, 4) if (COUNT(seven >> 12 * suit & 4095) >= 4) FOR(i, layout->steps - 6) {
        Mask missing = layout->windows[suit][i] & ~seven;
        if (COUNT(missing) < 2 || COUNT(missing) > 3) continue;
        float chance = 1;
        EACH(card, missing) chance *= 20 * p->reading.stock[card];
        x[COUNT(missing) - 2] += chance;
    }
    x[2] = x[0] * p->chinchon, x[3] = x[1] * p->chinchon;
    return x + 4;
}

// The inputs for parting with `card`, or for leaving it on the pile to DRAW from the stock.
static void describe(const Position *p, int kind, int card, float *inputs) {
    const Reading *r = &p->reading;
    Mask thrown = bit_of(p->eight, card), rank = best_without(p->own, p->own_count, thrown);
    Mask seven = p->eight ^ thrown, loose = minus(seven, unranked(rank));
    int score = kind == CLOSE ? closing(seven) : points(loose);
    memset(inputs, 0, INPUTS * sizeof(float));
    memcpy(inputs, p->situation, sizeof p->situation);
    if (p->expert) {
        float *x = memcpy(inputs + HARD_INPUTS, p->rivals, sizeof p->rivals);
        if (kind == KEEP) x[RIVALS] = p->nears[card], x[RIVALS + 1] = p->makes[card];
        if (kind != CLOSE) x[RIVALS + 2] = weight(p->nears, loose), x[RIVALS + 3] = weight(p->makes, loose);
    }
    float *x = inputs + SITUATION;
    *x++ = kind == DRAW, *x++ = kind == CLOSE, *x++ = score / 20.f;
    *x++ = worth(&p->stakes, score, 2) / 30;
    *x++ = kind == CLOSE ? worth(&p->stakes, score, 9) / 30 : 0;
    *x++ = kind == CLOSE ? worth(&p->stakes, score, 22) / 30 : 0;
    *x++ = kind == CLOSE ? 0 : worth(&p->stakes, points(without_dearest(loose)), 2) / 30;
    if (kind == KEEP) {
        x[0] = 3 * r->melds[card], x[1] = 3 * r->extends[card], x[2] = 5 * r->closes[card];
        x[3] = thrown_value(card), x[4] = layout->wilds >> card & 1;
    }
    x += 5;
    if (kind == CLOSE) return;
    FOR(i, 5) *x++ = 7 - COUNT(loose) == 3 + i;
    *x++ = may_close_with(loose), *x++ = COUNT(seven & layout->wilds);
    *x++ = COUNT(loose & layout->wilds), *x++ = points(without_dearest(loose)) / 20.f;
    Mask lowest = loose;
    while (COUNT(lowest) > 1) lowest = without_dearest(lowest);
    *x++ = MIN(points(lowest), 12) / 5.f;
    x = describe_long_runs(p, seven, describe_loose(p, loose, describe_draws(p, thrown, rank, x)));
    assert(x == inputs + HARD_INPUTS);
}
