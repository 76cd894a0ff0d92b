// Fits the weights in games/bots. docs/programmer/bots.md has the commands.

#include <assert.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "table.h"
#include "plain.h"
#include "stakes.h"
#include "network.h"
#include "reading.h"
#include "reader.h"
#include "features.h"
#include "play.h"
#include "learn.h"
#include "playouts.h"

static FILE *must_open(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file) perror(path), exit(1);
    return file;
}

static void save(int level, const char *path) {
    FILE *file = must_open(path, "w");
    fputs("{\n", file), write_net(file, &values[level]), fputs(",\n", file);
    if (level == HARD) write_rows(file, "clues", *clue_weights, QUESTIONS, CLUES);
    else fputs("\"reader\": {\n", file), write_net(file, &reader), fputs("}", file);
    fputs("\n}\n", file), fclose(file);
}

static void load(int level, const char *path) {
    FILE *file = must_open(path, "r");
    read_numbers(file, values[level].weights, values[level].starts[LAYERS]);
    if (level == HARD) read_numbers(file, *clue_weights, QUESTIONS * CLUES);
    else read_numbers(file, reader.weights, reader.starts[LAYERS]);
    fclose(file);
}

// A quick check of progress. The figures that count come from `chinchon arena`.
static void duel(int level, int games) {
    int seats = decks == 2 ? 6 : 2;
    float won = 0;
    use_rules(TRADITIONAL);
    FOR(game, games) {
        Table t = {.seats = seats, .hands_left = ENDLESS};
        int me = game % seats, scores[SEATS];
        FOR(s, seats) t.seat[s].room = rules.limit;
        FOR(hand, ENDLESS) {
            int stayed = 0, winner = -1;
            FOR(s, t.seats) levels[s] = level - (s != me);
            random_state = (uint64_t)(game / seats * ENDLESS + hand) * 0x2545f4914f6cdd1d;
            deal(&t), play_hand(&t, hand % t.seats, level, NULL, scores);
            FOR(s, t.seats) if (scores[s] == WINS) winner = s;
            FOR(s, t.seats) stayed += (t.seat[s].room -= winner < 0 ? scores[s] : 9999 * (s != winner)) >= 0;
            if (stayed < 2 || t.seat[me].room < 0) break;
            for (int s = t.seats - 1; s >= 0; s--) if (t.seat[s].room < 0)
                memmove(t.seat + s, t.seat + s + 1, (--t.seats - s) * sizeof(Seat)), me -= s < me;
        }
        won += chance_after(&t, me, (int[SEATS]){0}, 0);
    }
    printf("won %.2f%% of %d games against %s\n", 100 * won / games, games, level == HARD ? "easy" : "hard");
}

static void print_cards(const char *before, Mask cards) {
    int count = 0;
    printf("%s[", before);
    EACH(card, cards) printf("%s%d", count++ ? "," : "", card);
    putchar(']');
}

// Prints a position with the value of each option, for a test that the bot sees it the same way.
static void print_choice(const Table *t, int me, const Option *options, int n) {
    printf("{\"rules\": [");
    FOR(i, (int)(sizeof rules / sizeof(int))) printf("%d,", ((int *)&rules)[i]);
    printf("%d], \"me\": %d, \"hands_left\": %d, \"stock\": %d", decks, me, t->hands_left, t->stock_size);
    print_cards(", \"hand\": ", t->seat[me].hand), print_cards(", \"recycled\": ", t->recycled);
    printf(", \"may_close\": %d, \"pile\": [", may_close(t));
    FOR(i, t->pile_size) printf("%s%d", i ? "," : "", t->pile[i]);
    printf("], \"seats\": [");
    FOR(i, t->seats) {
        const Seat *s = &t->seat[i];
        print_cards(i ? ",[" : "[", s->picked), print_cards(",", s->threw), print_cards(",", s->passed);
        printf(",%d,%d,%d,%d,[", s->turns, s->last, s->before_last, s->took_last);
        FOR(card, CARDS) printf("%s%d", card ? "," : "", s->when[card]);
        printf("],%d,%d]", s->room, s->lives);
    }
    printf("], \"options\": [");
    FOR(i, n) printf("%s[%d,%d,%f]", i ? "," : "", options[i].kind, options[i].card, options[i].value);
    puts("]}");
}

static void trace(int level, int hands) {
    on_discard_choice = print_choice;
    FOR(s, SEATS) levels[s] = level;
    FOR(hand, hands) {
        Table t;
        random_table(&t, level == EXPERT);
        deal(&t), play_hand(&t, 0, level, NULL, (int[SEATS]){0});
    }
}

static const char USAGE[] =
    "usage: train fit OUT HANDS RATE SEED [FROM] | duel WEIGHTS GAMES | trace WEIGHTS HANDS\n"
    "For the expert, put `expert HARD_WEIGHTS` first, or `two-decks HARD_WEIGHTS`.\n"
    "`expert` also takes: playouts WEIGHTS TIMES\n";

int main(int count, char **args) {
    decks += count > 3 && !strcmp(args[1], "two-decks");
    int level = decks == 2 || (count > 3 && !strcmp(args[1], "expert")) ? EXPERT : HARD;
    const char *hard = args[level == EXPERT ? 2 : 0];
    if (level == EXPERT) count -= 2, args += 2;
    int fits = count >= 6 && !strcmp(args[1], "fit");
    if (!fits && count != 4) return fputs(USAGE, stderr), 2;
    random_state = fits ? atol(args[5]) : 0;
    values[HARD] = new_net(HARD_INPUTS, 96, 32, 1);
    if (level == EXPERT) {
        values[EXPERT] = new_net(INPUTS, 192, 64, 1), new_reader();
        load(HARD, hard), grow_from(&values[EXPERT], &values[HARD]);
    }
    if (!fits || count > 6) load(level, args[fits ? 6 : 2]);
    if (fits) train(level, atol(args[3]), atof(args[4]), count > 6 || level == EXPERT), save(level, args[2]);
    else if (!strcmp(args[1], "duel")) duel(level, atoi(args[3]));
    else if (!strcmp(args[1], "trace")) trace(level, atoi(args[3]));
    else if (!strcmp(args[1], "playouts") && level == EXPERT) compare_choices(atoi(args[3]));
    else return fputs(USAGE, stderr), 2;
}
