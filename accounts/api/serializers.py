"""The bodies and answers of the routes about people."""

from typing import Any

from django.conf import settings
from rest_framework import serializers

from accounts.avatars import AVATARS
from accounts.models import Report, Scope
from accounts.names import LONGEST_NICKNAME, clean_nickname
from accounts.services import preferences
from chinchon_site.core.serializers import ListField, Serializer


class PasswordField(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(trim_whitespace=False, style={"input_type": "password"}, **options)


class WordField(serializers.ChoiceField):
    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value(data.strip().lower() if isinstance(data, str) else data)


class AvatarField(serializers.CharField):
    """In an answer it is plain text, since the set of pictures may grow."""

    def __init__(self, **options: Any) -> None:
        super().__init__(help_text="The name of one of the site's pictures.", **options)


class ShownPlayer(Serializer):
    username = serializers.CharField()
    name = serializers.CharField(source="display_name", help_text="For display.")
    avatar = AvatarField()
    is_guest = serializers.BooleanField()


class ShownMember(Serializer):
    """For a row that has a `user`."""

    username = serializers.CharField(source="user.username")
    name = serializers.CharField(source="user.display_name", help_text="For display.")
    avatar = AvatarField(source="user.avatar")
    is_guest = serializers.BooleanField(source="user.is_guest")


class Preferences(Serializer):
    language = WordField(settings.LANGUAGES, required=False)
    time_zone = serializers.CharField(required=False, help_text="As in Europe/Madrid.")
    is_program = serializers.BooleanField(required=False)
    display_name = serializers.CharField(
        source="nickname",
        required=False,
        allow_blank=True,
        help_text=f"What you go by, in up to {LONGEST_NICKNAME} characters. Empty removes it.",
    )
    avatar = WordField(list(AVATARS), required=False, help_text="Your picture.")
    listed = serializers.BooleanField(required=False, help_text="Whether a search finds you.")

    def validate_display_name(self, typed: str) -> str:
        return clean_nickname(typed)

    def validate_time_zone(self, typed: str) -> str:
        return preferences.zone_named(typed)


class SignUp(Preferences):
    username = serializers.CharField(help_text="2 to 20 letters, digits, `_`, `-` or `.`")
    password = PasswordField(help_text="At least 8 characters, and not a very common one.")
    email = serializers.EmailField(
        required=False, allow_blank=True, allow_null=True, max_length=254
    )


class Scoped(Serializer):
    scopes = ListField(child=WordField(Scope.values), allow_empty=False, default=Scope.values)


class NewAccount(SignUp, Scoped):
    pass


class NewToken(Scoped):
    name = serializers.CharField(max_length=60, allow_blank=True, default="")


class Credentials(Serializer):
    username = serializers.CharField(help_text="Or a verified e-mail address.")
    password = PasswordField()


class SignIn(Credentials, NewToken):
    guest_token = serializers.CharField(
        required=False, help_text="A guest whose games this account takes over."
    )
    resign = serializers.BooleanField(
        default=False, help_text="Whether the guest may resign games in play against this account."
    )


class IssuedToken(Serializer):
    id = serializers.IntegerField(help_text="Revokes it, in `me/tokens/{id}/`.")
    username = serializers.CharField()
    token = serializers.CharField(help_text="Shown only this once.")
    scopes = ListField(child=serializers.ChoiceField(Scope.values))


class TokenDetails(Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField(allow_blank=True)
    scopes = ListField(child=serializers.ChoiceField(Scope.values))
    created_at = serializers.DateTimeField()
    last_used_at = serializers.DateTimeField(allow_null=True, help_text="Within ten minutes.")


class OwnAccount(Serializer):
    username = serializers.CharField()
    display_name = serializers.CharField(allow_blank=True, help_text="Empty if you have none.")
    avatar = AvatarField()
    listed = serializers.BooleanField()
    email = serializers.EmailField(allow_null=True, help_text="Verified. It needs `manage`.")
    pending_email = serializers.EmailField(
        allow_null=True, help_text="Not yet verified. It needs `manage`."
    )
    reachable = serializers.BooleanField(help_text="Whether mail or a push can tell you of a turn.")
    language = serializers.ChoiceField(settings.LANGUAGES)
    time_zone = serializers.CharField()
    is_guest = serializers.BooleanField()
    is_program = serializers.BooleanField()
    joined_at = serializers.DateTimeField()


class Confirmation(Serializer):
    password = PasswordField(help_text="The current one.")


class Closure(Serializer):
    password = PasswordField(default="", allow_blank=True, help_text="A guest needs none.")


class PasswordChange(Confirmation):
    new_password = PasswordField()


class PasswordReset(Serializer):
    email = serializers.EmailField(max_length=254)


class EmailChange(Closure):
    email = serializers.EmailField(max_length=254, allow_null=True, help_text="Null removes it.")


class EmailCode(Serializer):
    code = serializers.CharField(help_text="The six digits in the mail. Spaces are ignored.")


class RelatedPlayer(Serializer):
    username = serializers.CharField(source="target.username")
    name = serializers.CharField(source="target.display_name", help_text="For display.")
    avatar = AvatarField(source="target.avatar")
    is_guest = serializers.BooleanField(source="target.is_guest")
    created_at = serializers.DateTimeField()


class NewReport(Serializer):
    reason = WordField(Report.Reason.values)
    comment = serializers.CharField(max_length=1000, allow_blank=True, default="")
    game = serializers.CharField(max_length=32, allow_blank=True, default="", help_text="Its id.")
    quote = serializers.CharField(max_length=1000, allow_blank=True, default="")


class FiledReport(Serializer):
    id = serializers.IntegerField()
    created_at = serializers.DateTimeField()
