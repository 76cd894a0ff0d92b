"""A site with something in every state, so that generated calls get past 401 and 404."""

from datetime import timedelta
from itertools import product

from django.utils.timezone import now

from accounts.auth import tokens
from accounts.models import GuestAddress
from accounts.services.guest_addresses import code_of
from tests.accounts.oauth.support import LocalApp, register
from tests.games.tournaments.helpers import Cup
from tests.support.callers import PASSWORD, Caller, ok, person
from tests.support.contests import contests_in_every_state
from tests.support.games import DRAW, Match
from tests.support.moderation import new_moderator, sanction
from tests.support.receivers import PushDevice


class World:
    def __init__(self, receiver):
        ana, luis, guest = person("ana"), person("luis"), ok(Caller().post("guests/"), 201)
        self.address = f"{receiver.origin}/fuzzed"
        self.subscription = PushDevice(self.address).subscription
        self.tokens = [ana.token, guest["token"], None, tokens.issue(ana.user, scopes=["read"])]
        ok(Caller(guest["token"]).put("me/email/", {"email": "guest@example.com"}))
        # The bodies that no example can give.
        self.bodies = {"EmailCodeRequest": [{"code": code_of(GuestAddress.objects.get())}]}
        pad = ok(ana.post("scorepads/", {"names": ["Ana", "Luis"]}), 201)
        self._values = {
            "game_id": self._games(ana, luis),
            "username": ["luis", "ana", guest["username"], "nobody"],
            "code": [pad["key"], pad["id"], "nothing"],
            "id": self._possessions(ana, pad, receiver),
        }
        self._values["contest_id"], contest_games = contests_in_every_state(ana, luis)
        self._values["game_id"] += contest_games
        self._socialise(ana, luis, person("eva"))
        self._values["club_id"] = self._clubs(ana, luis)
        self._values |= self._tournaments(ana, luis)
        self._moderate(ana)

    def targets(self, names):
        """Each way to fill in a path's parameters. One that is new here gets a small number."""
        choices = [self._values.get(name, [1]) for name in names]
        return [dict(zip(names, values, strict=True)) for values in product(*choices)]

    def _games(self, ana, luis):
        to_draw, to_discard = Match(ana, bots=["easy"]), Match(ana, bots=["easy"])
        ok(to_discard.move(ana, DRAW), 201)
        waiting = Match(ana, luis, allow_orders=False)
        if waiting.on_turn is ana:
            waiting.pass_turn()
        finished = Match(ana, luis, rules={"hands": 1, "wild": "jokers"})
        finished.play_to_the_end()
        rated = Match(ana, luis, rated=True)
        rated.play_turn()
        rated.play_turn()
        rated.resign(ana)
        cancelled = Match(ana, seats=2)
        ok(ana.post(f"{cancelled.path}leave/"))
        tables = [
            Match(ana, seats=3, private=True),
            Match(ana, luis, seats=3, starts_at=(now() + timedelta(days=1)).isoformat()),
            Match(luis, seats=2, rated=True),
            Match(luis, seats=2, private=True),
        ]
        matches = [to_draw, to_discard, waiting, finished, rated, cancelled, *tables]
        return [match.id for match in matches]

    def _socialise(self, ana, luis, eva):
        games = self._values["game_id"]
        ok(ana.put("players/luis/follow/"), 204)
        games.append(ok(eva.post("challenges/", {"username": "ana"}), 201)["id"])
        ok(luis.post(f"games/{games[4]}/rematch/"))
        line = ok(luis.post(f"games/{games[2]}/chat/", {"text": "Hola"}), 201)
        self._values["line_id"] = [line["id"], 10**30]
        ok(ana.put("players/eva/mute/"), 204)
        ok(ana.put(f"players/{person().username}/block/"), 204)

    def _clubs(self, ana, luis):
        own, others = (ok(one.post("clubs/", {"name": "La peña"}), 201) for one in (ana, luis))
        ok(luis.post(f"clubs/{own['id']}/join/", {"invite": own["invite"]}))
        return [own["id"], others["id"]]

    def _tournaments(self, ana, luis):
        playing = Cup(players=[ana, luis], organiser=ana).start()
        in_person = Cup(organiser=ana, in_person=True, names="Eva, Pepe")
        return {
            "tournament_id": [playing.id, in_person.id, Cup(organiser=luis).id],
            "entrant_id": [
                *(cup.rows("standings")[0]["entrant"] for cup in (playing, in_person)),
                10**30,
            ],
            "pairing_id": [playing.rows("pairings")[0]["id"], 10**30],
        }

    def _moderate(self, ana):
        moderator = new_moderator()
        self.tokens.append(moderator.token)
        line = f"games/{self._values['game_id'][2]}/chat/{self._values['line_id'][0]}/"
        self._values["report_id"] = [ok(ana.post(f"{line}report/"), 201)["id"], 10**30]
        self._values["sanction_id"] = [sanction(moderator, ana, "warning"), 10**30]

    def _possessions(self, ana, pad, receiver):
        hook = ok(ana.post("webhooks/", {"url": receiver.origin}), 201)
        ok(ana.post(f"webhooks/{hook['id']}/test/"), 202)
        ok(ana.put("me/email/", {"email": "ana@example.com", "password": PASSWORD}))
        LocalApp().sign_in(ana)
        things = [
            register(ana),
            *ana.read_all("me/authorizations/"),
            hook,
            ok(ana.post("push/subscriptions/", PushDevice(receiver.origin).subscription), 201),
            ok(ana.post("me/tokens/"), 201),
            ok(ana.post("saved-rules/", {"name": "Del pueblo"}), 201),
            ok(ana.post(f"scorepads/{pad['key']}/hands/", {"points": [0, 9]}), 201)["hands"][0],
        ]
        return [*sorted({thing["id"] for thing in things}), 10**30]
