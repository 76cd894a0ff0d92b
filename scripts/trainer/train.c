// Fits games/bots/weights.json by temporal-difference learning. docs/programmer/bots.md has the commands.

#include <assert.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "table.h"
#include "plain.h"
#include "stakes.h"
#include "reading.h"
#include "features.h"
#include "network.h"
#include "play.h"

enum { MEMORY = 1 << 15, ENDLESS = 200 };
static const float LAMBDA = .3f;
static const Rules TRADITIONAL = {
    .limit = 100, .deck = 40, .wild_value = 25, .wilds_per_meld = 1, .close_loose_cards = 1,
    .close_max = 4, .clean_close = -10, .chinchon = WINS, .wild_chinchon = -25, .lay_offs = 1};

static Rules random_rules(void) {
    Rules r = TRADITIONAL;
    int kind = below(100);
    if (kind < 70) return r;
    if (kind < 74) return r.hands = 3, r;
    if (kind < 80) return r.wild = AS_DE_OROS, r.faces = 1, r.close_max = 3, r;
    if (kind < 86) {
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
    return r;
}

// A hand from anywhere in a game.
static void random_table(Table *t) {
    use_rules(random_rules());
    t->seats = below(5) ? 2 : 3 + below(2);
    t->hands_left = rules.hands ? 1 + below(rules.hands) : ENDLESS;
    int played = rules.hands ? rules.hands - t->hands_left : below(rules.limit / 7);
    FOR(s, t->seats) {
        int total = 0;
        FOR(hand, played) total += below(2) ? 2 + below(18) + below(18) : below(4) ? 2 : -10;
        t->seat[s].room = total <= rules.limit ? rules.limit - total : below(20);
        t->seat[s].lives = t->seats > 2 ? below(rules.reentries + 1) : 0;
    }
}

// `polishing` is for a network that already plays well.
static void train(long hands, float rate, int polishing) {
    static Sample memory[MEMORY];
    static Thoughts thoughts[4];
    long stored = 0, used = 0;
    exploring = .1f;
    for (long hand = 0; hand < hands; hand++) {
        float left = 1 - (float)hand / hands;
        Table t;
        int scores[4];
        reading_rate = .001f + 20 * rate * left * left;
        random_table(&t);
        int plain = below(2) ? 0 : (1 + below((1 << (t.seats - 1)) - 1)) << 1;
        int starter = below(t.seats), rigged = polishing && !below(10);
        deal(&t);
        // Only the favoured seat learns from a rigged deal: it would mislead the others.
        if (rigged) give_long_run(&t, 0), reading_rate = 0;
        play_hand(&t, starter, plain, thoughts, scores);
        if (polishing && hand == MEMORY / 8) revive(memory, MIN(stored, MEMORY));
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
        for (; used + BATCH <= stored; used += BATCH) {
            Net gradient = {0};
            FOR(i, BATCH) {
                // A stride through the memory mixes the hands and uses each sample about once.
                const Sample *sample = &memory[(used + i) * 7919 % MIN(stored, MEMORY)];
                add_gradient(sample->inputs, sample->target, &gradient);
            }
            descend(&gradient, rate * left * MIN(1, used / (500.f * BATCH)));
        }
    }
}

// A quick check of progress. The figures that count come from `chinchon arena`.
static void duel(int games) {
    static Thoughts thoughts[4];
    float won = 0;
    use_rules(TRADITIONAL);
    FOR(game, games) {
        Table t = {.seats = 2, .hands_left = ENDLESS, .seat = {{.room = 100}, {.room = 100}}};
        int me = game % 2, scores[4];
        for (int hand = 0; t.seat[0].room >= 0 && t.seat[1].room >= 0 && hand < ENDLESS; hand++) {
            random_state = (uint64_t)(game / 2 * ENDLESS + hand) * 0x2545f4914f6cdd1d;
            deal(&t), play_hand(&t, hand % 2, 2 >> me, thoughts, scores);
            FOR(s, 2) t.seat[s].room -= scores[s] == WINS ? 0 : scores[1 - s] == WINS ? 9999 : scores[s];
        }
        won += chance_after(&t, me, (int[4]){0}, 0);
    }
    printf("won %.2f%% of %d games against the easy bot\n", 100 * won / games, games);
}

// Prints a position with the value of each option, for a test that the bot sees it the same way.
static void print_choice(const Table *t, int me, const Option *options, int n) {
    printf("{\"rules\": [");
    FOR(i, (int)(sizeof rules / sizeof(int))) printf("%s%d", i ? "," : "", ((int *)&rules)[i]);
    printf("], \"me\": %d, \"hand\": %lu, \"hands_left\": %d, \"stock\": %d, \"recycled\": %lu, ",
           me, t->seat[me].hand, t->hands_left, t->stock_size, t->recycled);
    printf("\"may_close\": %d, \"pile\": [", may_close(t));
    FOR(i, t->pile_size) printf("%s%d", i ? "," : "", t->pile[i]);
    printf("], \"seats\": [");
    FOR(i, t->seats) {
        const Seat *s = &t->seat[i];
        printf("%s[%lu,%lu,%lu,%d,%d,%d,%d,%d,%d]", i ? "," : "", s->picked, s->threw, s->passed,
               s->turns, s->last, s->before_last, s->took_last, s->room, s->lives);
    }
    printf("], \"options\": [");
    FOR(i, n) printf("%s[%d,%d,%f]", i ? "," : "", options[i].kind, options[i].card, options[i].value);
    puts("]}");
}

static void trace(int hands) {
    static Thoughts thoughts[4];
    on_discard_choice = print_choice;
    FOR(hand, hands) {
        Table t;
        random_table(&t);
        deal(&t), play_hand(&t, 0, 0, thoughts, (int[4]){0});
    }
}

int main(int count, char **args) {
    if (count >= 6 && !strcmp(args[1], "fit")) {
        random_state = atol(args[5]);
        count > 6 ? load_weights(args[6]) : start_at_random();
        train(atol(args[3]), atof(args[4]), count > 6);
        save_weights(args[2]);
    } else if (count == 4 && !strcmp(args[1], "duel")) {
        load_weights(args[2]), duel(atoi(args[3]));
    } else if (count == 4 && !strcmp(args[1], "trace")) {
        load_weights(args[2]), trace(atoi(args[3]));
    } else {
        fputs("usage: train fit OUT HANDS RATE SEED [FROM] | duel WEIGHTS GAMES | trace WEIGHTS HANDS\n",
              stderr);
        return 2;
    }
}
