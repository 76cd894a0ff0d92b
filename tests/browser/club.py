"""A site in use: players with long names, ratings, games in every state, a score pad."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

from games.tournaments.models import FORMATS
from tests.accounts.oauth.support import CHALLENGE, register
from tests.games.clubs.helpers import Group
from tests.games.scorepad.helpers import Keeper
from tests.games.tournaments.helpers import Cup
from tests.support.callers import ok, sign_up
from tests.support.games import Match
from tests.support.server import wait_for

LONG_NAMES = ("MaríaDeLosMilagros58", "Wenceslao_Maldonado", "AbuelaConcha", "Íñigo")
# Each is sent by mail, and signed with the server's own key.
MAILED_KEYS = """
import json
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from accounts.notifications.preferences import unsubscribe_token
from accounts.models import GuestAddress, User
from accounts.services.guest_addresses import link
address = EmailAddress.objects.get()
guest = User.objects.get_or_create(username="LinceLeal7", is_guest=True)[0]
of_guest = GuestAddress.objects.get_or_create(user=guest, email="lince@example.test")[0]
print(json.dumps({
    "confirmation": EmailConfirmationHMAC(address).key,
    "guest": link(of_guest).split("/")[-2],
    "uidb36": user_pk_to_url_str(address.user),
    "reset": default_token_generator.make_token(address.user),
    "unsubscribe": unsubscribe_token(address.user_id),
}))
"""


def after_a_hand(match):
    match.play_until(lambda view: view["hands_scored"])
    return match


def play_a_rated_game(pair):
    """One hand, and the player who is behind gives up."""
    match = after_a_hand(Match(*pair, rated=True))
    if (view := match.view())["status"] == "playing":
        match.resign(pair[max(view["players"], key=lambda player: player["total"])["seat"]])
    return match


class Club:
    """`hook` is an address that the server may send webhooks to."""

    def __init__(self, server, hook, names=LONG_NAMES):
        self.server, self.names = server, names
        rival = sign_up(server, names[1], email="wenceslao.maldonado.echevarria@example.com")
        me, *others = (sign_up(server, name) for name in (names[0], *names[2:]))
        self.member, self.rival = me, rival
        self.people = people = [me, rival, *others]

        with ThreadPoolExecutor(2) as threads:
            pairs = [(me, rival), (me, rival), (rival, others[0])]
            self.finished, *_ = threads.map(play_a_rated_game, pairs)
        self.playing = Match(*people, preset="rioplatense")
        for _ in range(4):
            self.playing.pass_turn()
        self.waiting = Match(me, seats=3, private=True)
        self.rated_table = Match(rival, seats=2, rated=True)
        self.house_table = Match(others[0], seats=4, rules={"limit": 70}, turn_seconds=60)
        self.started_in_private = Match(rival, others[0], private=True)
        self.closed = Match(me, seats=2)
        ok(me.post(f"{self.closed.path}leave/"))

        self.group = Group(*people, name=names[2])
        self.group.finish(*people)
        self.group.table(rival, others[0])
        tomorrow = (datetime.now(UTC) + timedelta(days=1)).isoformat()
        self.evening = self.group.table(me, rival, seats=4, title=names[2], starts_at=tomorrow)

        self.pad = Keeper(names, server)
        self.pad.write([12, -10, 31, 4], [3, 25, 18, 40])
        self.rules = ok(me.post("saved-rules/", {"name": names[2], "rules": {"limit": 70}}), 201)
        self.app = register(me, name="Chinchón Bots", redirect_uris=[hook])
        self.consent = {
            "response_type": "code",
            "client_id": self.app["client_id"],
            "scope": "read play manage",
            "code_challenge": CHALLENGE,
            "code_challenge_method": "S256",
        }
        self.webhook = ok(me.post("webhooks/", {"url": hook}), 201)
        assert me.put(f"players/{rival.username}/follow/").is_success
        server.run("moderator", me.username)
        ok(others[0].post(f"players/{rival.username}/report/", {"reason": "abuse"}), 201)
        self._hold_tournaments()
        # The comparison is only for those who played to the end, once par has too.
        Match.resume(ok(me.post("contests/daily/play/", {}), 201)["id"], me).play_to_the_end()
        wait_for(lambda: me.get("contests/daily/comparison/").status_code != 409, 120)

    def _hold_tournaments(self):
        me, named = self.member, {"name": self.names[2]}
        self.room = Cup(
            "swiss", 0, me, in_person=True, names="\n".join(self.names), **named
        ).start()
        self.room_table = wait_for(self.room.open_tables)[0]
        self.cups = [Cup(kind, self.people, self.rival, **named) for kind in FORMATS]
        for cup in self.cups[:-1]:
            cup.start()

    def mailed_keys(self):
        return json.loads(self.server.run("shell", "--no-imports", "-c", MAILED_KEYS))
