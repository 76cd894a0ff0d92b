from rest_framework import serializers as fields

from accounts.models import Scope
from accounts.oauth.models import NAME_LENGTH
from accounts.oauth.registration import MOST_REDIRECTS
from chinchon_site.core.serializers import LineField, ListField, Serializer


class App(Serializer):
    id = fields.IntegerField(read_only=True)
    client_id = fields.CharField(read_only=True, help_text="It is public, and has no secret.")
    name = LineField(max_length=NAME_LENGTH)
    redirect_uris = ListField(
        child=fields.CharField(),
        max_length=MOST_REDIRECTS,
        default=list,
        help_text="Each is matched exactly, but for the port of a loopback address.",
    )
    device_flow = fields.BooleanField(default=False, help_text="Whether it may use RFC 8628.")
    created_at = fields.DateTimeField(read_only=True)


class Authorization(Serializer):
    id = fields.IntegerField()
    name = fields.CharField(source="app.name")
    client_id = fields.CharField(source="app.client_id")
    owner = fields.CharField(source="app.owner.username", help_text="Who registered the app.")
    scopes = ListField(child=fields.ChoiceField(Scope.values))
    created_at = fields.DateTimeField()
    last_used_at = fields.DateTimeField(allow_null=True, help_text="Within ten minutes.")
