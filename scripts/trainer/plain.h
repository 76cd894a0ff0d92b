// The easy bot, as an opponent to learn against. Follows games/bots/plain.py.

static int plain_takes(const Table *t, int s) {
    Mask hand = t->seat[s].hand, eight = with(hand, top_of(t));
    if (may_close(t) && best_close(eight) != NO_CARD) return 1;
    int melded = COUNT(best_cover(hand));
    if (COUNT(best_cover(eight)) > melded)
        EACH(card, eight & ~layout->wilds)
            if (COUNT(best_cover(without(eight, card))) > melded) return 1;
    return 0;
}

static Mask pair_outs(Mask cards) {
    Mask outs = 0;
    EACH(a, DISTINCT(cards)) EACH(b, cards & (BIT(a) - 1)) outs |= layout->completes[a][b];
    EACH(a, TWINS(cards)) outs |= layout->completes[a][a];
    return outs;
}

static int plain_discard(Mask eight) {
    int best = NO_CARD, lowest = INT32_MAX, most = COUNT(best_cover(eight));
    EACH(card, eight & ~layout->wilds) {
        Mask seven = without(eight, card), cover = best_cover(seven);
        int outs = 0, melded = COUNT(cover);
        if (melded == most && melded <= 5)
            EACH(out, pair_outs(seven) & minus(layout->cards, seven))
                outs += COUNT(best_cover(with(seven, out))) > melded;
        int cost = -melded * 65536 - outs * 256 + points(seven ^ cover);
        if (cost <= lowest) lowest = cost, best = card;
    }
    return best;
}
