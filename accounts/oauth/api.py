from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ManagedRoute
from accounts.oauth import authorizations, registration, selectors, serializers
from chinchon_site.core.paging import CURSOR, list_of, paginate


class Authorizations(ManagedRoute):
    @extend_schema(parameters=[CURSOR], responses=list_of(serializers.Authorization))
    def get(self, request: Request) -> Response:
        """The apps that may use your account, newest first."""
        page = paginate(request, selectors.authorizations(self.user), ["-id"])
        return page.response(serializers.Authorization().to_representation)


class Authorization(ManagedRoute):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Disconnects an app. Its tokens, sockets and webhooks end."""
        authorizations.revoke(get_object_or_404(self.user.authorizations, pk=id))
        return Response(status=204)


class Apps(ManagedRoute):
    @extend_schema(parameters=[CURSOR], responses=list_of(serializers.App))
    def get(self, request: Request) -> Response:
        """The apps that you have registered, newest first."""
        page = paginate(request, selectors.own_apps(self.user), ["-id"])
        return page.response(serializers.App().to_representation)

    @extend_schema(request=serializers.App, responses={201: serializers.App})
    def post(self, request: Request) -> Response:
        """Registers an app. `/.well-known/oauth-authorization-server` lists what it calls."""
        registration.CHANGES.require_left(self.user.pk)
        app = registration.register(self.user, **self.body(serializers.App))
        return Response(serializers.App(app).data, 201)


class App(ManagedRoute):
    @extend_schema(request=serializers.App, responses=serializers.App)
    def put(self, request: Request, id: int) -> Response:
        """Changes an app of yours. Its tokens stay."""
        registration.CHANGES.require_left(self.user.pk)
        app = registration.change(selectors.own_app(self.user, id), **self.body(serializers.App))
        return Response(serializers.App(app).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Deletes an app of yours. A job then ends all its tokens and webhooks."""
        registration.delete(self.user.apps.filter(pk=selectors.own_app(self.user, id).pk))
        return Response(status=204)
