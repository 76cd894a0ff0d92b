"""How a player is shown. The pictures are in static/img/faces.svg."""

import secrets
from dataclasses import dataclass

from django.utils.translation import pgettext_lazy

# Those that people choose from, with the words that a screen reader says for each.
AVATARS = {
    "grandma": pgettext_lazy("picture", "Grandmother"),
    "grandpa": pgettext_lazy("picture", "Grandfather"),
    "lady": pgettext_lazy("picture", "Lady with pearls"),
    "gentleman": pgettext_lazy("picture", "Gentleman"),
    "dancer": pgettext_lazy("picture", "Dancer"),
    "gaucho": pgettext_lazy("picture", "Gaucho"),
    "teacher": pgettext_lazy("picture", "Teacher"),
    "sailor": pgettext_lazy("picture", "Sailor"),
    "singer": pgettext_lazy("picture", "Singer"),
    "cook": pgettext_lazy("picture", "Cook"),
    "gardener": pgettext_lazy("picture", "Gardener"),
    "woodsman": pgettext_lazy("picture", "Woodsman"),
    "painter": pgettext_lazy("picture", "Painter"),
    "student": pgettext_lazy("picture", "Student"),
    "girl": pgettext_lazy("picture", "Girl"),
    "boy": pgettext_lazy("picture", "Boy"),
    "queen": pgettext_lazy("picture", "Queen"),
    "king": pgettext_lazy("picture", "King"),
    "page": pgettext_lazy("picture", "Page"),
    "knight": pgettext_lazy("picture", "Knight"),
    "cat": pgettext_lazy("picture", "Cat"),
    "dog": pgettext_lazy("picture", "Dog"),
    "fox": pgettext_lazy("picture", "Fox"),
    "owl": pgettext_lazy("picture", "Owl"),
    "bull": pgettext_lazy("picture", "Bull"),
    "horse": pgettext_lazy("picture", "Horse"),
    "rooster": pgettext_lazy("picture", "Rooster"),
    "capybara": pgettext_lazy("picture", "Capybara"),
    "rabbit": pgettext_lazy("picture", "Rabbit"),
    "frog": pgettext_lazy("picture", "Frog"),
}
# For a deleted account, or a name that has no account.
NOBODY = "nobody"


def random_avatar() -> str:
    return secrets.choice(list(AVATARS))


@dataclass(frozen=True)
class Identity:
    """What `{% player %}` shows of a person or a bot."""

    name: str
    avatar: str = NOBODY
    # Such as "guest" or "easy bot", so that neither is taken for a member.
    mark: str = ""
    # The unique name, if `name` is a nickname, which others may share.
    username: str = ""

    def __str__(self) -> str:
        """For a sentence. Nobody can imitate a mark, because a name cannot hold brackets."""
        return f"{self.name} ({self.mark})" if self.mark else self.name

    @property
    def in_full(self) -> str:
        """With the unique name too, so that a stranger cannot pass for a friend."""
        notes = [note for note in (self.username, self.mark) if note not in ("", self.name)]
        return f"{self.name} ({', '.join(notes)})" if notes else self.name
