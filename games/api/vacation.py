from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import Route
from games.api.serializers import VacationBody, VacationState
from games.play import vacations
from games.play.view import timestamp


class MyVacation(Route):
    rates = {"PUT": vacations.CHANGES}

    @extend_schema(responses=VacationState)
    def get(self, request: Request) -> Response:
        """Whether I am on vacation, and how much of it I have left."""
        left = vacations.time_left(self.user, timezone.now())
        until = timestamp(vacations.away_until(self.user))
        return Response({"until": until, "seconds_left": int(left.total_seconds())})

    @extend_schema(request=VacationBody, responses=VacationState)
    def put(self, request: Request) -> Response:
        """Stops my clocks, in games with turns of a day or more, for up to `days` from now."""
        vacations.start(self.user, self.body(VacationBody)["days"])
        return self.get(request)

    @extend_schema(responses={200: VacationState})
    def delete(self, request: Request) -> Response:
        """Comes back early. The time not used is kept."""
        vacations.stop(self.user)
        return self.get(request)
