"""What can be said in one tap. Lines store the keys, so a key never changes."""

from django.utils.translation import pgettext_lazy

PHRASES = {
    "hello": pgettext_lazy("phrase", "Hello!"),
    "good_luck": pgettext_lazy("phrase", "Good luck!"),
    "well_played": pgettext_lazy("phrase", "Well played!"),
    "thanks": pgettext_lazy("phrase", "Thanks!"),
    "oops": pgettext_lazy("phrase", "Oops!"),
    "so_close": pgettext_lazy("phrase", "So close!"),
    "what_cards": pgettext_lazy("phrase", "What cards!"),
    "good_game": pgettext_lazy("phrase", "Good game!"),
    # Old phones have these four: they date from 2012 at the latest.
    "thumbs_up": "👍",
    "applause": "👏",
    "laughter": "😂",
    "surprise": "😮",
}
