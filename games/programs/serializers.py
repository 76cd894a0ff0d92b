from rest_framework import serializers

from accounts.api.serializers import ShownPlayer


class OnlineProgram(ShownPlayer):
    rating = serializers.IntegerField(allow_null=True, help_text="Null until its first rated game.")
    games = serializers.IntegerField(source="rated_games", help_text="The rated ones.")
    provisional = serializers.BooleanField()
