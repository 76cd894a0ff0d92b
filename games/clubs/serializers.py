from rest_framework import serializers

from chinchon_site.core.serializers import LineField, Serializer
from games.clubs.models import NAME_LENGTH, Role


class NewClub(Serializer):
    name = LineField(max_length=NAME_LENGTH)
    private = serializers.BooleanField(default=True)


class ClubInvite(Serializer):
    invite = serializers.CharField(required=False, allow_blank=True, allow_null=True)


class Club(Serializer):
    id = serializers.CharField()
    name = serializers.CharField()
    invite = serializers.CharField(required=False, help_text="Shown to members.")


class ClubMember(Serializer):
    username = serializers.CharField(source="user.username")
    name = serializers.CharField(source="user.display_name", help_text="For display.")
    role = serializers.ChoiceField(Role.values)
    joined_at = serializers.DateTimeField()
