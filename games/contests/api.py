from functools import partial

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import PublicRoute, Route
from chinchon_site.core.paging import CURSOR, NEWEST_FIRST, list_of, paginate, paginate_list
from games.api.base import GameRoute
from games.api.serializers import GameView
from games.clubs.selectors import chosen_club
from games.clubs.serializers import ClubChoice, Invite
from games.contests import (
    comparison,
    entering,
    habits,
    listing,
    months,
    opening,
    selectors,
    serializers,
    standings,
)
from games.contests.models import Contest
from games.contests.serializers import ContestSerializer
from games.contests.wording import sharing
from games.lobby.creation import NEW_TABLES
from games.play.work import WHOLE_LOGS
from games.rankings.serializers import AmongQuery


class ContestRoute(Route):
    def contest(self, contest_id: str) -> Contest:
        invite = self.request.query_params.get("invite")
        return selectors.visible_contest(contest_id, self.caller, invite)

    def answer(self, contest: Contest, status: int = 200, *, invited: bool = False) -> Response:
        entry = selectors.entry_of(contest.pk, self.caller)
        in_club = selectors.in_club(contest, self.caller)
        inside = invited or in_club or entry is not None or selectors.is_in(contest, self.caller)
        my_game = entry.game_id if entry else None
        described = selectors.describe(contest, my_game, inside=inside, in_club=in_club)
        unlisted = listing.why_unlisted(contest, entry, self.request)
        return Response(described | {"unlisted": unlisted}, status)


class Contests(ContestRoute):
    rates = {"POST": opening.NEW_CONTESTS}
    workloads = {"GET": "history"}

    @extend_schema(parameters=[CURSOR], responses=list_of(ContestSerializer))
    def get(self, request: Request) -> Response:
        """My duels, their return matches and the contests of my clubs, newest first."""
        mine = selectors.with_my_entry(selectors.private_contests(self.user), self.user)
        page = paginate(request, mine, NEWEST_FIRST)
        return page.response(
            lambda row: selectors.describe(
                selectors.as_seen_by(row, self.user), row.my_game, inside=True, in_club=row.in_club
            )
        )

    @extend_schema(request=serializers.NewContest, responses={201: ContestSerializer})
    def post(self, request: Request) -> Response:
        """Opens a duel, or a club's contest. `play/` deals me my own game.

        `hands` is 1 to 10, and 5 if left out. `limit` is always 500, there is no `win_at`, and a
        chinchón that would win scores -50.
        """
        chosen_club(self.body(ClubChoice)["club"], self.user)  # A 404 comes before a 400.
        body = self.body(serializers.NewContest)
        return self.answer(opening.open_contest(self.user, **body), 201)


class Days(PublicRoute):
    @extend_schema(parameters=[CURSOR], responses=list_of(ContestSerializer))
    def get(self, request: Request) -> Response:
        """The daily deals of each day on which anyone asked for them, latest first."""
        days = selectors.with_my_entry(selectors.days(), self.caller)
        page = paginate(request, days, selectors.LATEST_DAY_FIRST)
        return page.response(lambda row: selectors.describe(row, row.my_game, inside=False))


class Month(PublicRoute):
    workloads = {"GET": "history"}

    @extend_schema(parameters=[AmongQuery, CURSOR], responses=list_of(serializers.MonthRow))
    def get(self, request: Request) -> Response:
        """This month's daily deals: by days won, then days played, then the sum of margins."""
        among = self.user if self.query(AmongQuery)["among"] == "friends" else None
        page, following = paginate_list(request, months.standings(among))
        rows = serializers.MonthRow(months.rows(page), many=True).data
        return Response({"results": rows, "next": following})


class OneContest(PublicRoute, ContestRoute):
    @extend_schema(parameters=[Invite], responses=ContestSerializer)
    def get(self, request: Request, contest_id: str) -> Response:
        """A contest. The id `daily` names today's, and `daily-2027-01-02` that of a day."""
        return self.answer(self.contest(contest_id))


class Play(GameRoute):
    rates = {"POST": NEW_TABLES}
    workloads = {"POST": "play"}

    @extend_schema(request=Invite, responses={200: GameView, 201: GameView})
    def post(self, request: Request, contest_id: str) -> Response:
        """Deals me the contest's game against the hard bot. Asked again, it gives the same game."""
        find = partial(selectors.visible_contest, contest_id, self.user)
        contest = find(self.body_with_invite(Invite, find).get("invite"))
        saw_deals = listing.has_seen(contest, request)
        table, dealt = entering.enter(contest, self.user, saw_deals=saw_deals)
        listing.note_sighting(contest.pk, request)
        return self.answer(table, 201 if dealt else 200)


class Standings(PublicRoute, ContestRoute):
    @extend_schema(
        parameters=[serializers.StandingsQuery, CURSOR],
        responses=list_of(serializers.ContestStanding),
    )
    def get(self, request: Request, contest_id: str) -> Response:
        """The games that are over, best first. Programs are apart, and bots in both pools."""
        contest = self.contest(contest_id)
        board = contest.boards.get(pool=self.query(serializers.StandingsQuery)["pool"])
        page = paginate(request, standings.results(board), standings.BEST_FIRST)
        return page.response(partial(standings.row_of, board))


class MyResult(ContestRoute):
    @extend_schema(responses=serializers.ContestResult)
    def get(self, request: Request, contest_id: str) -> Response:
        """My margin and rank, and each hand against par and the field."""
        contest = selectors.visible_contest(contest_id, self.user)
        entry = comparison.finished_entry(contest, self.user)
        result = standings.result_of(entry, contest.boards.get(pool=entry.pool))
        return Response(result | sharing(contest, result))


class Comparison(Route):
    rates = {"GET": WHOLE_LOGS}
    workloads = {"GET": "history"}

    @extend_schema(
        parameters=[serializers.ComparisonQuery], responses=serializers.ContestComparison
    )
    def get(self, request: Request, contest_id: str) -> Response:
        """One hand of my game beside another entrant's, turn by turn. Both must be over.

        Until the contest closes, it is only for those who have played every hand.
        """
        mine = comparison.finished_entry(selectors.stored_contest(contest_id), self.user)
        query = self.query(serializers.ComparisonQuery)
        rival = comparison.rival_of(mine, query["game"])
        listing.note_sighting(mine.contest_id, request)
        return Response(comparison.compare(mine, rival, query["hand"]))


class ReturnMatch(ContestRoute):
    rates = {"POST": opening.NEW_CONTESTS}

    @extend_schema(request=None, responses=ContestSerializer)
    def post(self, request: Request, contest_id: str) -> Response:
        """Opens new deals on the same terms, and tells the others.

        While that contest is open, whoever else asks gets the same one.
        """
        previous = selectors.visible_contest(contest_id, self.user)
        return self.answer(opening.return_match(self.user, previous), invited=True)


class MyHabit(Route):
    @extend_schema(responses=serializers.DailyHabit)
    def get(self, request: Request) -> Response:
        """My streak in the daily deals, and when I am reminded of them."""
        hour = habits.reminder_hour(self.user)
        return Response({"streak": habits.streak(self.user), "reminder_hour": hour})

    @extend_schema(request=serializers.DailyHabit, responses=serializers.DailyHabit)
    def put(self, request: Request) -> Response:
        """Sets the hour of the reminder, which comes on the days that I have not yet played."""
        habits.set_reminder(self.user, self.body(serializers.DailyHabit)["reminder_hour"])
        return self.get(request)
