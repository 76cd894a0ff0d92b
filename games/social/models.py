from django.db import models

from accounts.models import Relation, User
from games.models import Game
from games.social.phrases import PHRASES

LONGEST_LINE = 300


class Rematch(models.Model):
    """The latest table opened to follow a game."""

    previous = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    game = models.OneToOneField(Game, models.CASCADE, related_name="+")


class Line(models.Model):
    """A line of chat. It is written under its game's lock, so a game's ids commit in order."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    author = models.ForeignKey(User, models.CASCADE, related_name="+")
    text = models.CharField(max_length=LONGEST_LINE)
    # A key of PHRASES, if it is one. `text` then has the words as their author read them.
    phrase = models.CharField(max_length=20, blank=True, default="", db_default="")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["game", "id"], name="line_by_game")]

    @property
    def text_for_the_reader(self) -> str:
        return str(PHRASES.get(self.phrase, self.text))


class Bookmark(models.Model):
    """How far someone has read a game's chat."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    line = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_bookmark_a_chat")]


class Mute(Relation):
    pass


class LastAnswers(models.Model):
    """What someone last chose on starting a game. The defaults suit a newcomer."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    company = models.CharField(max_length=20, default="bots")
    pace = models.CharField(max_length=20, default="correspondence")
    level = models.CharField(max_length=20, default="easy")
    # Empty for the site's usual rules.
    preset = models.CharField(max_length=20, blank=True)
    # They want no game with a stranger to be rated unless they ask for it.
    friendly = models.BooleanField(default=False, db_default=False)
