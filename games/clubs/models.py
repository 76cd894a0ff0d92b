from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.engine.rules import Rules
from games.models import DAY, ID_LENGTH, Game, new_game_id, new_invite

NAME_LENGTH = 60


class Club(models.Model):
    """A transaction locks its row after any accounts, and takes no other lock afterwards."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_game_id)
    name = models.CharField(max_length=NAME_LENGTH, help_text="Erased when the last member goes.")
    # Who last named it or made it public. While they are suspended, strangers do not see it.
    named_by = models.ForeignKey(User, models.SET_NULL, null=True, editable=False, related_name="+")
    private = models.BooleanField(default=True)
    invite = models.CharField(max_length=32, default=new_invite)
    # The terms of a table that is opened in one tap.
    rule_values = models.JSONField(default=dict)
    seats = models.PositiveSmallIntegerField(default=2)
    turn_seconds = models.PositiveIntegerField(default=DAY)
    at_once = models.PositiveSmallIntegerField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)
    links_due_at = models.DateTimeField(
        null=True, db_index=True, help_text="Set from a removal until its links have been renewed."
    )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/clubs/{self.id}/"

    @property
    def is_public(self) -> bool:
        return not self.private and (self.named_by is None or self.named_by.is_active)

    @property
    def invitation(self) -> str:
        return f"{self.get_absolute_url()}?invite={self.invite}"

    @property
    def rules(self) -> Rules:
        return Rules.from_dict(self.rule_values)


class Role(models.TextChoices):
    OWNER = "owner", _("Owner")
    ORGANISER = "organiser", _("Organiser")
    MEMBER = "member", _("Member")


class Member(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.MEMBER)
    notify = models.BooleanField(default=True, help_text="Is told of what others open.")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="member_once"),
            models.UniqueConstraint(
                fields=["club"], condition=Q(role=Role.OWNER), name="one_owner_a_club"
            ),
        ]

    @property
    def owns(self) -> bool:
        return self.role == Role.OWNER

    @property
    def organises(self) -> bool:
        return self.role != Role.MEMBER


class Removal(models.Model):
    """Someone whom an organiser removed. Only a later invite lets them back in."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="removals", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    invite = models.CharField(max_length=32)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="removed_once")]


class Season(models.Model):
    """A game counts in the season in which it finishes."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons", db_index=False)
    number = models.PositiveIntegerField(default=1)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="season_once")]


class ClubGame(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="in_club")
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
