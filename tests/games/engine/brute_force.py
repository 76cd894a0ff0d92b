"""The showdown rules written out as plainly as possible, sharing no code with the engine.

Cards are their codes. A bag is a sorted tuple, so it can hold twins. A meld is a bag of (card,
place) pairs, where the place is the card itself or the one that a wild card stands for. In a set a
wild card has no suit: its place is "7?".
"""

from collections import defaultdict
from functools import cache
from itertools import combinations, combinations_with_replacement, product

_known = defaultdict(dict)


class BruteForce:
    def __init__(self, rules):
        self.rules = rules
        self.numbers = [n for n in range(1, 13) if rules.deck == 48 or n not in (8, 9)]
        self.wilds = {"none": [], "as_de_oros": ["1o"], "jokers": ["j1", "j2"]}[rules.wild]
        self.deck = {f"{n}{suit}" for n in self.numbers for suit in "oceb"} | set(self.wilds)
        faces = dict(zip((10, 11, 12), map(int, rules.face_values.split("-")), strict=True))
        self.values = {
            card: rules.wild_value if card in self.wilds else faces.get(n := int(card[:-1]), n)
            for card in self.deck
        }
        # Only these three rules say what a meld is, so the others can share what is known.
        known = _known[rules.deck, rules.wild, rules.wilds_per_meld]
        for name in ("is_meld", "melds_of", "with_card", "cards_that_fit"):
            setattr(self, name, known.setdefault(name, cache(getattr(self, name))))

    def points(self, cards):
        return sum(map(self.values.__getitem__, cards))

    def is_meld(self, meld):
        standing_in = sum(card != place for card, place in meld)
        if len(meld) < 3 or standing_in > self.rules.wilds_per_meld or len(meld) - standing_in < 2:
            return False
        places = [place for _, place in meld]
        if len({place[:-1] for place in places}) == 1:
            return len(meld) <= 4 and all(c == p or p[-1] == "?" for c, p in meld)
        steps = sorted(self.numbers.index(int(place[:-1])) for place in places)
        one_suit = len({place[-1] for place in places}) == 1
        return one_suit and steps == list(range(steps[0], steps[0] + len(meld)))

    def places_for(self, card, beside):
        """Where a card might go in a meld that holds the natural card `beside`."""
        if card not in self.wilds:
            return [card]
        if card == "1o" and beside[:-1] == "1":
            return ["1o"] + [f"{n}{beside[-1]}" for n in self.numbers]
        return [f"{n}{beside[-1]}" for n in self.numbers] + [f"{beside[:-1]}?"]

    def melds_of(self, cards):
        """Every meld made of exactly these cards."""
        naturals = [card for card in cards if card not in self.wilds]
        if not naturals or min(len({c[-1] for c in naturals}), len({c[:-1] for c in naturals})) > 1:
            return set()
        # Trying every place for every wild card is slow, so hopeless cards are turned away first.
        standing_in = sum(card in ("j1", "j2") for card in cards)
        if standing_in > self.rules.wilds_per_meld or len(cards) - standing_in < 2:
            return set()
        if len({card[:-1] for card in naturals}) > 1:
            steps = [self.numbers.index(int(card[:-1])) for card in naturals]
            if len(set(steps)) < len(steps) or max(steps) - min(steps) >= len(cards):
                return set()
        options = product(*(self.places_for(card, naturals[0]) for card in cards))
        melds = (bag(zip(cards, places, strict=True)) for places in options)
        return set(filter(self.is_meld, melds))

    def arrangements(self, hand):
        """Every (melds, loose cards) of a hand."""
        melds = [
            meld
            for size in range(3, len(hand) + 1)
            for cards in set(combinations(sorted(hand), size))
            for meld in self.melds_of(cards)
        ]
        pairs = [
            pair
            for pair in combinations_with_replacement(melds, 2)
            if len(pair[0] + pair[1]) <= len(hand) and not less(cards_of(pair), hand)
        ]
        shown = [(), *((meld,) for meld in melds), *pairs]
        return [(melds, less(hand, cards_of(melds))) for melds in shown]

    def with_card(self, meld, card):
        """Every meld that laying off this card can make."""
        beside = next(c for c, _ in sorted(meld) if c not in self.wilds)
        longer = {bag([*meld, (card, place)]) for place in self.places_for(card, beside)}
        return list(filter(self.is_meld, longer))

    def cards_that_fit(self, meld):
        return {card for card in self.deck if self.with_card(meld, card)}

    def lay_offs(self, table, loose, open_melds):
        """Every (table, loose cards) that laying off on the first `open_melds` can reach."""
        reached = {(table, loose)}
        waiting = [(table, loose)]
        while waiting:
            table, loose = waiting.pop()
            for card, index in product(loose, range(open_melds)):
                for longer in self.with_card(table[index], card):
                    after = ((*table[:index], longer, *table[index + 1 :]), less(loose, [card]))
                    if after not in reached:
                        reached.add(after)
                        waiting.append(after)
        return reached

    def offer(self, table, hand, open_melds):
        """`hand` holds the player's cards that are not on the table."""
        fit = set().union(*map(self.cards_that_fit, table[:open_melds]))
        return self.points(less([*fit] * self.rules.decks, [*hand, *cards_of(table)]))

    def closes(self, hand):
        """Every (score, melds, loose cards) that closes. A winning chinchón scores -1000."""
        rules, found = self.rules, []
        arrangements = self.arrangements(hand)
        sevens = [melds[0] for melds, loose in arrangements if len(melds) == 1 and not loose]
        natural = [meld for meld in sevens if all(card == place for card, place in meld)]
        for melds, loose in arrangements:
            if not loose:
                scores = [rules.clean_close]
                if melds[0] in natural:
                    scores.append(-1000 if rules.chinchon == "win" else rules.chinchon)
                elif melds[0] in sevens and not natural:
                    scores.append(rules.wild_chinchon)
                found.append((min(scores), melds, loose))
            elif len(loose) <= rules.close_loose_cards and self.points(loose) <= rules.close_max:
                found.append((self.points(loose), melds, loose))
        return found

    def read_meld(self, cards):
        """A meld as a showdown lists it."""
        naturals = [card for card in cards if card not in self.wilds]
        # Beside both ases de oros there may be only one other card.
        if naturals[0][:-1] == [*naturals, "1o"][1][:-1]:
            number = naturals[0][:-1]
            places = [c if c[:-1] == number else f"{number}?" for c in cards]
        else:
            start = self.numbers.index(int(naturals[0][:-1])) - cards.index(naturals[0])
            assert start >= 0
            places = [f"{n}{naturals[0][-1]}" for n in self.numbers[start : start + len(cards)]]
        meld = bag(zip(cards, places, strict=True))
        assert self.is_meld(meld)
        return meld

    def play_lay_offs(self, table, lay_offs, open_melds):
        """The table after a showdown's lay-offs, each of which must be legal in its turn."""
        table = list(table)
        for lay_off in lay_offs:
            card, onto = lay_off["card"], lay_off["onto"]
            place = lay_off.get("as", card)
            assert onto < open_melds
            assert place in less([*self.deck] * self.rules.decks, [p for _, p in table[onto]])
            assert ("as" in lay_off) == (place != card)
            if place != card and len({p[:-1] for _, p in table[onto]}) == 1:
                place = f"{place[:-1]}?"
            longer = bag([*table[onto], (card, place)])
            assert longer in self.with_card(table[onto], card)
            table[onto] = longer
        return tuple(table)

    def check(self, hands, showdown):
        """Asserts that each choice of a showdown was legal, and best given those before it.

        Choices that the rules rank equal are all accepted.
        """
        players = showdown["players"]
        shown = [tuple(map(self.read_meld, player["melds"])) for player in players]
        for hand, player in zip(hands, players, strict=True):
            laid = [lay_off["card"] for lay_off in player["lay_offs"]]
            melded = [card for meld in player["melds"] for card in meld]
            assert sorted(melded + laid + player["loose"]) == sorted(hand)

        score = self.check_closer(hands[0], shown[0], players[0])
        if score == -1000:
            assert showdown["winners"] == [0]
            assert all(player["points"] == 0 for player in players)
            return
        assert players[0]["points"] == score
        assert all(player["points"] == self.points(player["loose"]) for player in players[1:])

        kind = self.rules.lay_offs
        if not players[0]["loose"] and not self.rules.lay_offs_after_clean_close:
            kind = "none"
        table = shown[0]
        others = list(zip(hands, shown, players, strict=True))[1:]
        if kind == "whole_table":
            for hand, melds, _ in others:
                self.check_show(table, hand, melds)
                table += melds
            for hand, melds, player in others:
                table = self.check_lay_off(table, hand, melds, player)
        else:
            most_open = {"none": 0, "closer_only": len(table), "in_order": 16}[kind]
            for hand, melds, player in others:
                table = self.check_in_one_go(table, hand, melds, player, most_open)

    def check_closer(self, hand, shown, player):
        assert not player["lay_offs"]
        costs = {
            bag(melds): (score, len(loose), self.offer(melds, loose, len(melds)))
            for score, melds, loose in self.closes(hand)
        }
        assert costs[bag(shown)] == min(costs.values())
        return costs[bag(shown)][0]

    def check_show(self, table, hand, shown):
        costs = {}
        for melds, loose in self.arrangements(hand):
            after = table + melds
            left = min(self.points(rest) for _, rest in self.lay_offs(after, loose, len(after)))
            costs[bag(melds)] = (left, len(loose), self.offer(after, loose, len(after)))
        assert costs[bag(shown)] == min(costs.values())

    def check_lay_off(self, table, hand, shown, player):
        def cost(after, rest):
            return self.points(rest), len(rest), self.offer(after, rest, len(after))

        options = self.lay_offs(table, less(hand, cards_of(shown)), len(table))
        chosen = self.play_lay_offs(table, player["lay_offs"], len(table))
        assert cost(chosen, player["loose"]) == min(cost(*option) for option in options)
        return chosen

    def check_in_one_go(self, table, hand, shown, player, most_open):
        def cost(melds, after, rest):
            offer = self.offer(after, rest, most_open)
            return self.points(rest), -len(cards_of(melds)), len(rest), offer

        best = min(
            cost(melds, after, rest)
            for melds, loose in self.arrangements(hand)
            for after, rest in self.lay_offs(
                table + melds, loose, min(most_open, len(table + melds))
            )
        )
        chosen = self.play_lay_offs(table + shown, player["lay_offs"], min(most_open, len(table)))
        assert cost(shown, chosen, player["loose"]) == best
        return chosen


def cards_of(melds):
    return bag(card for meld in melds for card, _ in meld)


def bag(items):
    return tuple(sorted(items))


def less(cards, gone):
    left = list(cards)
    for card in gone:
        if card in left:
            left.remove(card)
    return bag(left)
