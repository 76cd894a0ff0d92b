from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.screening.spelling import plain

SHORTEST = 3


def validate_word(text: str) -> None:
    if sum(map(str.isalnum, plain(text))) < SHORTEST or "*" in text.strip("*"):
        raise ValidationError(_("Write three letters or more, with a * only at either end."))


class Word(models.Model):
    """The operator's addition to insults.txt, or to harmless.txt."""

    text = models.CharField(
        _("word or phrase"),
        max_length=40,
        unique=True,
        validators=[validate_word],
        help_text=_("A * at either end stands for more letters: casino* also finds casinos."),
    )
    allowed = models.BooleanField(
        _("allow it"), default=False, help_text=_("For an honest name that the site refuses.")
    )

    class Meta:
        verbose_name = _("refused or allowed word")
        verbose_name_plural = _("refused and allowed words")

    def __str__(self) -> str:
        return self.text
