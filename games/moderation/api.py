"""The routes for players, and then those of the moderator's desk."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ManagedRoute, PublicRoute
from accounts.api.relations import no_content
from accounts.api.serializers import FiledReport
from chinchon_site.core.paging import CURSOR, Page, list_of, paginate
from chinchon_site.core.refusals import Refused
from games.moderation import decisions, filing, role, sanctions, selectors, serializers, subjects
from games.social.serializers import ChatLine


class Reports(PublicRoute):
    @extend_schema(request=serializers.PublicReport, responses={201: FiledReport})
    def post(self, request: Request) -> Response:
        """Reports a player, a table's title, a club or a tournament. It needs no token."""
        body = self.body(serializers.PublicReport)
        found = subjects.find(body["subject"], body["id"], self.caller, body["invite"])
        report = filing.file_report(request, found, body["reason"], body["comment"])
        return Response(FiledReport(report).data, 201)


class OwnSanctions(ManagedRoute):
    @extend_schema(parameters=[CURSOR], responses=list_of(serializers.SanctionSerializer))
    def get(self, request: Request) -> Response:
        """Your warnings, bans and suspensions, latest first."""
        page = paginate(request, self.user.sanctions.all(), ["-id"])
        return page.response(lambda row: serializers.SanctionSerializer(row).data)


class OwnAnswer(ManagedRoute):
    @extend_schema(request=serializers.Answer, responses={204: None})
    def post(self, request: Request, sanction_id: int) -> Response:
        """Answers a sanction in force, once. A moderator will read it."""
        sanction = get_object_or_404(self.user.sanctions, pk=sanction_id)
        filing.answer(sanction, **self.body(serializers.Answer))
        return Response(status=204)


class DeskRoute(ManagedRoute):
    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        role.require(self.user)
        if self.authorization_id:  # A moderator who signs in to an app does not lend it the role.
            raise Refused("forbidden")


class Queue(DeskRoute):
    @extend_schema(
        parameters=[serializers.ReportFilter, CURSOR],
        responses=list_of(serializers.ReportSerializer),
    )
    def get(self, request: Request) -> Response:
        """The reports that you may judge, oldest first."""
        asked = self.query(serializers.ReportFilter)
        reports = role.reports_for(self.user).filter(status=asked["status"])
        if "username" in asked:
            reports = reports.filter(target=role.player_for(self.user, asked["username"]))
        page = paginate(request, reports, ["id"])
        return page.response(lambda row: serializers.ReportSerializer(row).data)


class ReportStatus(DeskRoute):
    @extend_schema(request=serializers.Verdict, responses={204: None})
    def put(self, request: Request, report_id: int) -> Response:
        """Upholds, dismisses or reopens a report. Upholding an answer lifts its sanction."""
        report = role.report_for(self.user, report_id)
        decisions.settle(self.user, [report], **self.body(serializers.Verdict))
        return Response(status=204)


class ReportChat(DeskRoute):
    @extend_schema(responses=list_of(ChatLine))
    def get(self, request: Request, report_id: int) -> Response:
        """The chat around what was reported."""
        lines = selectors.chat_around(role.report_for(self.user, report_id))
        return Page(lines, None).response(lambda line: ChatLine(line).data)


class ReportText(DeskRoute):
    @no_content
    def delete(self, request: Request, report_id: int) -> Response:
        """Removes the line, title or name that was reported."""
        decisions.erase_text(self.user, role.report_for(self.user, report_id))
        return Response(status=204)

    @no_content
    def put(self, request: Request, report_id: int) -> Response:
        """Puts back the text that was removed, unless another has taken its place."""
        decisions.restore_text(self.user, role.report_for(self.user, report_id))
        return Response(status=204)


class ReplacedName(DeskRoute):
    @no_content
    def put(self, request: Request, username: str) -> Response:
        """Replaces an offensive username with a plain one. The old one still signs them in."""
        decisions.replace_username(self.user, role.player_for(self.user, username))
        return Response(status=204)

    @no_content
    def delete(self, request: Request, username: str) -> Response:
        """Puts back a username that was replaced."""
        decisions.restore_username(self.user, role.player_for(self.user, username))
        return Response(status=204)


class PlayerCase(DeskRoute):
    @extend_schema(responses=serializers.Case)
    def get(self, request: Request, username: str) -> Response:
        """A player's sanctions, their linked accounts, and what a new sanction would cost them."""
        player = role.player_for(self.user, username)
        case = {
            "sanctions": selectors.sanctions_of(player),
            "linked": selectors.links_of(self.user, player),
        }
        return Response(serializers.Case(case | selectors.at_stake(player)).data)


class PlayerSanctions(DeskRoute):
    @extend_schema(request=serializers.NewSanction, responses={201: serializers.SanctionSerializer})
    def post(self, request: Request, username: str) -> Response:
        """Warns, bans or suspends a player. It settles no report."""
        player = role.player_for(self.user, username)
        sanction = sanctions.give(self.user, player, **self.body(serializers.NewSanction))
        return Response(serializers.SanctionSerializer(sanction).data, 201)


class OneSanction(DeskRoute):
    @no_content
    def delete(self, request: Request, sanction_id: int) -> Response:
        """Lifts a sanction."""
        sanctions.lift(self.user, sanction_id)
        return Response(status=204)


class StruckOut(DeskRoute):
    @no_content
    def put(self, request: Request, username: str, contest_id: str) -> Response:
        """Strikes a player's result out of a contest."""
        player = role.player_for(self.user, username)
        decisions.strike_out(self.user, player, contest_id, struck=True)
        return Response(status=204)

    @no_content
    def delete(self, request: Request, username: str, contest_id: str) -> Response:
        """Puts back a result that was struck out."""
        player = role.player_for(self.user, username)
        decisions.strike_out(self.user, player, contest_id, struck=False)
        return Response(status=204)


class Log(DeskRoute):
    @extend_schema(parameters=[CURSOR], responses=list_of(serializers.DeskDecision))
    def get(self, request: Request) -> Response:
        """What the moderators have decided, latest first."""
        page = paginate(request, selectors.log(self.user), ["-id"])
        return page.response(lambda row: serializers.DeskDecision(row).data)
