from functools import partial
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import PublicRoute, Route
from chinchon_site.core.paging import CURSOR, NEWEST_FIRST, list_of, paginate
from games.api.base import IDEMPOTENCY_KEY, INVITE
from games.api.lobby import SeatingRoute
from games.api.serializers import GameView
from games.clubs import membership, models, organising, seasons, selectors, serializers, tables
from games.clubs.standings import standings


def club_view(club: models.Club, member: models.Member | None) -> dict[str, Any]:
    own = {"invite": club.invite, "role": member.role, "notify": member.notify} if member else {}
    return {
        "id": club.id,
        "name": club.name,
        "private": club.private,
        "members": club.members.count(),
        "season": seasons.season_of(club).number,
        "seats": club.seats,
        "turn_seconds": club.turn_seconds,
        "at_once": club.at_once,
        "rules": club.rules.to_dict(),
        **own,
    }


class ClubRoute(Route):
    rates = dict.fromkeys(["POST", "PATCH", "DELETE"], membership.CHANGES)

    def answer(self, member: models.Member, status: int = 200) -> Response:
        return Response(club_view(member.club, member), status)


class Clubs(ClubRoute):
    rates = {"POST": membership.NEW_CLUBS}
    workloads = {"GET": "history"}

    @extend_schema(parameters=[CURSOR], responses=list_of(serializers.Club))
    def get(self, request: Request) -> Response:
        """My clubs, in the order in which I joined them."""
        page = paginate(request, self.user.memberships.select_related("club"), ["id"])
        return page.response(lambda member: club_view(member.club, member))

    @extend_schema(request=serializers.NewClub, responses={201: serializers.Club})
    def post(self, request: Request) -> Response:
        """Starts a club, which I own."""
        return self.answer(membership.start(self.user, **self.body(serializers.NewClub)), 201)


class OneClub(ClubRoute):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(parameters=[INVITE], responses=serializers.Club)
    def get(self, request: Request, club_id: str) -> Response:
        """A club. A private one is for its members, and for whoever has its invite."""
        club = selectors.visible_club(club_id, self.caller, request.query_params.get("invite"))
        return Response(club_view(club, selectors.member_of(club_id, self.caller)))

    @extend_schema(request=serializers.NewClub, responses=serializers.Club)
    def patch(self, request: Request, club_id: str) -> Response:
        """For its organisers: changes a club. Only its owner changes `private`."""
        organising.require_organiser(selectors.membership(club_id, self.user))
        chosen = self.body(serializers.NewClub, partial=True)
        return self.answer(organising.change(self.user, club_id, **chosen))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, club_id: str) -> Response:
        """For its owner: closes a club for good. Its games stay with their players."""
        organising.close(self.user, club_id)
        return Response(status=204)


class Join(ClubRoute):
    @extend_schema(request=serializers.Invite, responses=serializers.Club)
    def post(self, request: Request, club_id: str) -> Response:
        """Joins a club. Joining again changes nothing."""
        find = partial(selectors.visible_club, club_id, self.user)
        body = self.body_with_invite(serializers.Invite, find)
        return self.answer(membership.join(self.user, club_id, **body))


class Leave(ClubRoute):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, club_id: str) -> Response:
        """Leaves a club. If I own it, it passes to an organiser, or else to a member."""
        membership.leave(self.user, club_id)
        return Response(status=204)


class Invite(ClubRoute):
    @extend_schema(request=None, responses=serializers.Club)
    def post(self, request: Request, club_id: str) -> Response:
        """For its organisers: renews a club's invite. The old one stops working."""
        return self.answer(organising.renew_invite(self.user, club_id))


class Seasons(ClubRoute):
    @extend_schema(request=None, responses=serializers.Club)
    def post(self, request: Request, club_id: str) -> Response:
        """For its organisers: starts a new season. One with no finished game goes on instead."""
        return self.answer(seasons.start_next(self.user, club_id))


class Members(PublicRoute):
    @extend_schema(parameters=[CURSOR], responses=list_of(serializers.ClubMember))
    def get(self, request: Request, club_id: str) -> Response:
        """A club's members, in the order in which they joined."""
        members = selectors.visible_club(club_id, self.caller).members.select_related("user")
        page = paginate(request, members, ["id"])
        return page.response(lambda member: serializers.ClubMember(member).data)


class OneMember(ClubRoute):
    @extend_schema(request=serializers.ClubMemberChanges, responses=serializers.ClubMember)
    def patch(self, request: Request, club_id: str, username: str) -> Response:
        """Changes a member's role, which is for the owner, or whether I am told of news."""
        selectors.member_named(selectors.membership(club_id, self.user).club, username)
        changes = self.body(serializers.ClubMemberChanges)
        member = organising.change_member(self.user, club_id, username, **changes)
        return Response(serializers.ClubMember(member).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, club_id: str, username: str) -> Response:
        """For its organisers: removes a member, and renews the club's invite.

        So it does those of the club's open tables, and its unfinished tournaments and contests.
        """
        organising.remove(self.user, club_id, username)
        return Response(status=204)


class Standings(PublicRoute):
    workloads = {"GET": "history"}

    @extend_schema(
        parameters=[serializers.StandingsQuery], responses=list_of(serializers.ClubStanding)
    )
    def get(self, request: Request, club_id: str) -> Response:
        """A season's standings, in one page: the members who finished a game in it."""
        club = selectors.visible_club(club_id, self.caller)
        query = self.query(serializers.StandingsQuery)
        player = selectors.member_named(club, query["player"]).user if query["player"] else None
        rows = standings(seasons.season_of(club, query["season"]), player)
        return Response({"results": serializers.ClubStanding(rows, many=True).data, "next": None})


class Games(SeatingRoute):
    workloads = {"POST": "play", "GET": "history"}

    @extend_schema(parameters=[serializers.ClubGamesQuery, CURSOR], responses=list_of(GameView))
    def get(self, request: Request, club_id: str) -> Response:
        """For its members: a club's tables and games, newest first."""
        games = tables.games_for(selectors.membership(club_id, self.user))
        return self.answer_page(
            games.filter(**self.query(serializers.ClubGamesQuery)), NEWEST_FIRST
        )

    @extend_schema(
        parameters=[IDEMPOTENCY_KEY], request=serializers.NewClubTable, responses={201: GameView}
    )
    def post(self, request: Request, club_id: str) -> Response:
        """Opens a private table for the club. Members are told, and need no invite."""
        with self.limits_first():
            club = selectors.membership(club_id, self.user).club
            body = self.body(serializers.NewClubTable)
            nonce = body.pop("nonce")
            terms = tables.terms_for(club, **body)
            terms.check()
            return self.open_once(partial(tables.open_for, club_id, self.user, terms, nonce))
