from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import PublicRoute, Route
from chinchon_site.core.paging import CURSOR, list_of, paginate
from games.clubs import membership, selectors, serializers


class Clubs(Route):
    rates = {"POST": membership.NEW_CLUBS}

    @extend_schema(request=serializers.NewClub, responses={201: serializers.Club})
    def post(self, request: Request) -> Response:
        """Starts a club, which I own."""
        member = membership.start(self.user, **self.body(serializers.NewClub))
        return Response(serializers.Club(member.club).data, 201)


class Join(Route):
    rates = {"POST": membership.CHANGES}

    @extend_schema(request=serializers.ClubInvite, responses=serializers.Club)
    def post(self, request: Request, club_id: str) -> Response:
        """Joins a club. Joining again changes nothing."""
        selectors.visible_club(club_id, self.user, request.data.get("invite"))
        member = membership.join(self.user, club_id, **self.body(serializers.ClubInvite))
        return Response(serializers.Club(member.club).data)


class Members(PublicRoute):
    @extend_schema(parameters=[CURSOR], responses=list_of(serializers.ClubMember))
    def get(self, request: Request, club_id: str) -> Response:
        """A club's members, in the order in which they joined."""
        members = selectors.visible_club(club_id, self.caller).members.select_related("user")
        page = paginate(request, members, ["id"])
        return page.response(lambda member: serializers.ClubMember(member).data)
