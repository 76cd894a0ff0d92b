from rest_framework import serializers

from accounts.api.serializers import WordField
from accounts.models import Report, Sanction
from chinchon_site.core.serializers import Serializer
from games.moderation import subjects
from games.moderation.models import Decision
from games.moderation.sanctions import MOST_DAYS


def one_of(words: list[str]) -> serializers.CharField:
    """For words that later releases add to."""
    return serializers.CharField(help_text=", ".join(f"`{word}`" for word in words) + ".")


class PublicReport(Serializer):
    subject = WordField(subjects.PUBLIC)
    id = serializers.CharField(max_length=150, help_text="Its id, or a player's username.")
    invite = serializers.CharField(max_length=64, default=None, help_text="If it is private.")
    reason = WordField(Report.Reason.values)
    comment = serializers.CharField(max_length=1000, allow_blank=True, default="")


class NewSanction(Serializer):
    kind = WordField(Sanction.Kind.values)
    reason = serializers.CharField(max_length=500, help_text="The player reads it.")
    days = serializers.IntegerField(
        min_value=1, max_value=MOST_DAYS, allow_null=True, help_text="Null: until it is lifted."
    )


class SanctionSerializer(Serializer):
    id = serializers.IntegerField()
    kind = WordField(Sanction.Kind.values)
    reason = serializers.CharField()
    created_at = serializers.DateTimeField()
    ends_at = serializers.DateTimeField(allow_null=True)
    in_force = serializers.BooleanField()
    lifted_at = serializers.DateTimeField(allow_null=True)
    answer = serializers.CharField(help_text="The player's, or empty.")


class Answer(Serializer):
    text = serializers.CharField(max_length=1000)


class Verdict(Serializer):
    status = WordField(Report.Status.values)


class ReportFilter(Serializer):
    status = WordField(Report.Status.values, default="open")
    username = serializers.CharField(max_length=150, required=False, help_text="Only about them.")


class ReportSerializer(Serializer):
    id = serializers.IntegerField()
    status = WordField(Report.Status.values)
    username = serializers.CharField(source="target.username", help_text="Whom it is about.")
    reporter = serializers.CharField(
        source="reporter.username", allow_null=True, help_text="Null for a visitor or the site."
    )
    subject = one_of(Report.Subject.values)
    subject_id = serializers.CharField(help_text="For an `answer`, its sanction's.")
    reason = WordField(Report.Reason.values)
    comment = serializers.CharField()
    quote = serializers.CharField(help_text="About a `player`, it is only the reporter's word.")
    game = serializers.CharField()
    evidence = serializers.DictField(
        help_text="The figures of the site's own suspicion, or the `name` that a `player` had."
    )
    created_at = serializers.DateTimeField()


class LinkedAccount(Serializer):
    username = serializers.CharField(source="account.username")
    shared = serializers.ListField(child=one_of(["browser", "address"]))
    sanctioned = serializers.BooleanField(source="account.sanctioned")


class Case(Serializer):
    sanctions = SanctionSerializer(many=True)
    linked = LinkedAccount(many=True)
    pausable_games = serializers.IntegerField(help_text="They wait out a week's suspension.")
    other_games = serializers.IntegerField(help_text="Their clocks run in any suspension.")
    tournaments = serializers.IntegerField(help_text="A suspension takes them out of these.")
    rated_tournaments = serializers.IntegerField(help_text="So does a ban from rated play.")
    clubs = serializers.IntegerField(help_text="A suspension hands these to another member.")


class DeskDecision(Serializer):
    action = one_of(Decision.Action.values)
    moderator = serializers.CharField(source="moderator.username")
    username = serializers.CharField(source="player.username")
    report = serializers.IntegerField(source="report_id", allow_null=True)
    sanction = serializers.IntegerField(source="sanction_id", allow_null=True)
    note = serializers.CharField(help_text="A contest's id, or the text that was removed.")
    created_at = serializers.DateTimeField()
