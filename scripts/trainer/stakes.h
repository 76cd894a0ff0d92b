// What the scores of a hand are worth to one seat. Mirrors games/bots/stakes.py.

typedef struct { const Table *table; int me; float now, per_point; } Stakes;

static float chance_after(const Table *t, int me, const int *scores, int hands_left) {
    int room[SEATS], stayed = 0, least = INT32_MAX, most = INT32_MIN, level = 0, in = 0;
    FOR(s, t->seats) {
        room[s] = t->seat[s].room - scores[s], most = MAX(most, room[s]);
        if (room[s] >= 0) stayed++, least = MIN(least, room[s]);
    }
    if (stayed < 2 || !hands_left) {
        FOR(s, t->seats) level += room[s] == most;
        return (float)(room[me] == most) / level;
    }
    float strength[SEATS], sum = 0, all = 0;
    FOR(s, t->seats) {
        int lives = t->seat[s].lives - (room[s] < 0);
        strength[s] = lives < 0 ? -1 : (room[s] < 0 ? least : room[s]) + 20 * lives;
        if (lives >= 0) sum += strength[s], in++;
    }
    if (strength[me] < 0) return 0;
    float spread = 12 * sqrtf(MIN(hands_left, 1 + sum / in / 8));
    FOR(s, t->seats) if (strength[s] >= 0) all += expf((strength[s] - strength[me]) / spread);
    return 1 / all;
}

static float in_points(const Stakes *k, float chance, float lead) {
    return .9f * MAX(-150, MIN(150, (chance - k->now) / k->per_point)) + .1f * lead;
}

static float worth_of(const Stakes *k, const int *scores) {
    const Table *t = k->table;
    float theirs = 0;
    FOR(s, t->seats) {
        if (scores[s] == WINS) return in_points(k, s == k->me, s == k->me ? 100 : -100);
        if (s != k->me) theirs += scores[s];
    }
    float chance = chance_after(t, k->me, scores, t->hands_left - 1);
    return in_points(k, chance, theirs / (t->seats - 1) - scores[k->me]);
}

static float worth(const Stakes *k, int mine, int theirs) {
    int scores[SEATS];
    FOR(s, SEATS) scores[s] = s == k->me ? mine : theirs;
    return worth_of(k, scores);
}

static Stakes stakes_of(const Table *t, int me) {
    int none[SEATS] = {0}, good[SEATS], bad[SEATS];
    FOR(s, SEATS) bad[s] = 15 * (s == me), good[s] = 15 - bad[s];
    int left = t->hands_left;
    float swing = chance_after(t, me, good, left - 1) - chance_after(t, me, bad, left - 1);
    return (Stakes){t, me, chance_after(t, me, none, left), MAX(swing / 30, .002f)};
}
