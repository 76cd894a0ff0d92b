"""The routes of tournaments."""

from dataclasses import asdict
from functools import partial
from typing import Any

from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import PublicRoute, Route
from accounts.auth.authentication import has_scope
from accounts.models import Scope, User
from chinchon_site.core import idempotency
from chinchon_site.core.paging import CURSOR, LOG_PAGE, NEWEST_FIRST, list_of, paginate
from chinchon_site.core.refusals import Invalid, Refused
from games.clubs.models import Club
from games.clubs.selectors import chosen_club, visible_club
from games.clubs.serializers import ClubChoice, Invite
from games.history.serializers import CsvQuery
from games.lobby.terms import Terms
from games.tournaments import (
    entering,
    length,
    organising,
    roll,
    selectors,
    serializers,
    spreadsheet,
)
from games.tournaments.models import TABLE_TERMS, Tournament
from games.tournaments.organising import Plan
from games.tournaments.overview import Overview

ONE = serializers.Tournament


def _plan(body: dict[str, Any], club: Club | None = None) -> Plan:
    body["private"] = organising.is_private(body.get("private"), club, body["in_person"])
    body.setdefault("at_once", None)
    terms = {name: body.pop(name) for name in ("seats", "rules", "bots", *TABLE_TERMS)}
    names = serializers.take_names(body)
    return Plan(terms=Terms(**terms), names=names, **body)


class TournamentRoute(Route):
    permission_classes = [IsAuthenticatedOrReadOnly]

    def find(self, tournament_id: str) -> Tournament:
        invite = self.request.query_params.get("invite")
        return selectors.visible(tournament_id, self.caller, invite)

    def answer(self, tournament_id: str, status: int = 200) -> Response:
        """Skips the visibility check, so that a caller who has just left still gets an answer."""
        tournament = selectors.find(tournament_id)
        described = serializers.describe(tournament, self.caller)
        if selectors.may_invite(tournament, self.caller):
            described["invite"] = tournament.invite
        return Response(described, status)


class OrganiserRoute(TournamentRoute):
    rates = dict.fromkeys(["POST", "PUT", "PATCH", "DELETE"], organising.RULINGS)

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if request.method in self.rates and request.method in self.allowed_methods:
            organising.require_organiser(self.find(self.kwargs["tournament_id"]), self.user)


class Tournaments(TournamentRoute):
    rates = {"POST": organising.NEW_TOURNAMENTS}
    workloads = {"GET": "history"}

    @extend_schema(parameters=[serializers.TournamentFilter, CURSOR], responses=list_of(ONE))
    def get(self, request: Request) -> Response:
        """The public tournaments, my own and my clubs', newest first."""
        asked, found = self.query(serializers.TournamentFilter), selectors.listed(self.caller)
        if "won_by" in asked:
            winner = User.objects.named(asked["won_by"]).first()
            found = selectors.won_by(winner, self.caller) if winner else found.none()
        if asked["mine"]:
            found = found.filter(selectors.mine(self.user))
        if "club" in asked:
            found = found.filter(club=visible_club(asked["club"], self.caller))
        if "status" in asked:
            found = found.filter(status=asked["status"])
        page = paginate(request, found, NEWEST_FIRST)
        return page.response(lambda one: serializers.describe(one, self.caller))

    @extend_schema(
        parameters=[
            idempotency.parameter("Repeated with the same body within a day, it creates one.")
        ],
        request=serializers.NewTournament,
        responses={201: ONE},
    )
    def post(self, request: Request) -> Response:
        """Creates a tournament. I organise it, and play only if I join it too."""
        club = chosen_club(self.body(ClubChoice)["club"], self.user)  # A 404 comes first.
        if self.user.is_guest:
            raise Refused("guest_account")
        body = self.body(serializers.NewTournament)
        del body["club"]
        key = idempotency.key_of(request)
        return self.answer(organising.create(self.user, _plan(body, club), club, key), 201)


class Lengths(PublicRoute):
    rates = {"POST": length.ESTIMATES}
    scope = Scope.READ

    @extend_schema(request=serializers.TournamentSize, responses=serializers.TournamentLength)
    def post(self, request: Request) -> Response:
        """How many games a tournament would have, and how long it is likely to take."""
        body = self.body(serializers.TournamentSize)
        players, plan = body.pop("players"), _plan(body)
        plan.check()
        return Response(asdict(length.likely_length(plan, players)))


class OneTournament(TournamentRoute):
    @extend_schema(parameters=[Invite], responses=ONE)
    def get(self, request: Request, tournament_id: str) -> Response:
        """A tournament. A private one needs its `invite`, from anyone who is not in it."""
        return self.answer(self.find(tournament_id).id)


class Join(TournamentRoute):
    rates = {"POST": entering.ENTRIES}

    @extend_schema(request=Invite, responses=ONE)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Enters me before the start, or in a Swiss before its last round. Safe to repeat."""
        find = partial(selectors.visible, tournament_id, self.user)
        find(self.body_with_invite(Invite, find).get("invite"))
        entering.join(tournament_id, self.user)
        return self.answer(tournament_id)


class Leave(TournamentRoute):
    rates = {"POST": entering.ENTRIES}

    @extend_schema(request=None, responses=ONE)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Withdraws me. After the start it is final, and I resign my games."""
        entering.leave(self.find(tournament_id).id, self.user)
        return self.answer(tournament_id)


class Start(OrganiserRoute):
    @extend_schema(request=None, responses=ONE)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Starts my tournament and pairs its first round. The tables open a moment later."""
        organising.start(tournament_id)
        return self.answer(tournament_id)


class Cancel(OrganiserRoute):
    @extend_schema(request=None, responses=ONE)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Cancels my tournament, and its unrated games with it."""
        organising.cancel(tournament_id)
        return self.answer(tournament_id)


class Entrants(OrganiserRoute):
    @extend_schema(request=serializers.TournamentNames, responses=ONE)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Adds people by name to my tournament in person, for as long as `join/` would be open."""
        if not (names := serializers.take_names(self.body(serializers.TournamentNames))):
            raise Invalid({"names": [_("Write the players' names, one a line.")]})
        roll.add(tournament_id, names)
        return self.answer(tournament_id)


class OneEntrant(OrganiserRoute):
    @extend_schema(request=serializers.EntrantChanges, responses=ONE)
    def patch(self, request: Request, tournament_id: str, entrant_id: int) -> Response:
        """Corrects a name in my tournament in person, and on its score pads, at any time."""
        selectors.find_entrant(tournament_id, entrant_id)  # A 404 comes before a 400.
        roll.rename(tournament_id, entrant_id, self.body(serializers.EntrantChanges)["name"])
        return self.answer(tournament_id)

    @extend_schema(responses={200: ONE})
    def delete(self, request: Request, tournament_id: str, entrant_id: int) -> Response:
        """Removes a player from my tournament, for good, and renews a private one's invite.

        The standings give the id.
        """
        organising.remove(tournament_id, entrant_id)
        return self.answer(tournament_id)


class Places(OrganiserRoute):
    @extend_schema(request=serializers.TournamentPlaces, responses=ONE)
    def put(self, request: Request, tournament_id: str, pairing_id: int) -> Response:
        """Enters or corrects a table's result. Before an online game ends, it is a walkover."""
        selectors.find_table(tournament_id, pairing_id)  # A 404 comes before a 400.
        places = self.body(serializers.TournamentPlaces)["places"]
        organising.set_places(tournament_id, pairing_id, places)
        return self.answer(tournament_id)


class Pairings(TournamentRoute):
    workloads = {"GET": "history"}

    @extend_schema(parameters=[Invite, CURSOR], responses=list_of(serializers.TournamentPairing))
    def get(self, request: Request, tournament_id: str) -> Response:
        """Every table so far, by round. A league lists all its rounds from the start."""
        tournament = self.find(tournament_id)
        order = ("round", "number", "play_off", "id")
        page = paginate(request, tournament.pairings.select_related("pad"), order, LOG_PAGE)
        entrants = selectors.entrants_of(tournament)
        # A pad's key writes results, which a token that only reads must not.
        own = tournament.is_organised_by(self.caller) and has_scope(request.auth, Scope.PLAY)
        return page.response(
            lambda pairing: serializers.describe_pairing(pairing, entrants, for_organiser=own)
        )


class Standings(TournamentRoute):
    workloads = {"GET": "history"}

    @extend_schema(parameters=[Invite], responses=list_of(serializers.TournamentStanding))
    def get(self, request: Request, tournament_id: str) -> Response:
        """All the entrants, the best first, in one page."""
        rows = Overview(self.find(tournament_id)).standings
        described = [serializers.describe_standing(*row) for row in rows]
        return Response({"results": described, "next": None})


class StandingsCsv(TournamentRoute):
    workloads = {"GET": "downloads"}

    @extend_schema(parameters=[Invite, CsvQuery], responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, tournament_id: str) -> HttpResponseBase:
        """The standings for a spreadsheet. With semicolons, decimals have a comma."""
        tournament = self.find(tournament_id)
        return spreadsheet.csv_response(tournament, self.query(CsvQuery)["separator"])


class Rulings(TournamentRoute):
    @extend_schema(parameters=[Invite, CURSOR], responses=list_of(serializers.TournamentRuling))
    def get(self, request: Request, tournament_id: str) -> Response:
        """Removals, walkovers and corrections, newest first."""
        rulings = self.find(tournament_id).rulings.select_related("entrant__user")
        return paginate(request, rulings, ["-id"]).response(serializers.describe_ruling)
