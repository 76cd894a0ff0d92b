from allauth.account.views import LogoutView
from django.urls import path, re_path

from accounts.pages import guest_links, own_account, reach, relations, sign_in

page_urls = [
    path("signup/", sign_in.sign_up, name="account_signup"),
    path("login/", sign_in.SignIn.as_view(), name="account_login"),
    path("login/other/", sign_in.SwitchAccount.as_view(), name="account_switch"),
    path(
        "logout/", LogoutView.as_view(template_name="accounts/sign_out.html"), name="account_logout"
    ),
    path("login/guest/", guest_links.ask_for_link, name="guest_link_request"),
    path("login/guest/<str:key>/", guest_links.follow_link, name="guest_link"),
    path("account/reach/", reach.reach_page, name="reach"),
    path("account/", own_account.hub, name="account"),
    path("account/preferences/", own_account.edit_preferences, name="account_preferences"),
    path("account/name/", own_account.edit_nickname, name="account_nickname"),
    path("account/picture/", own_account.choose_avatar, name="account_avatar"),
    path("i18n/setlang/", own_account.set_language, name="set_language"),
    path("account/password/", own_account.change_password, name="account_change_password"),
    path("account/password/reset/", sign_in.forgotten_password, name="account_reset_password"),
    re_path(
        r"^account/password/reset/(?P<uidb36>[0-9a-z]{1,12})-(?P<key>[-\w]+)/$",
        sign_in.ResetPassword.as_view(),
        name="account_reset_password_from_key",
    ),
    path("account/email/", own_account.change_email, name="account_email"),
    path("account/email/<str:key>/", sign_in.ConfirmEmail.as_view(), name="account_confirm_email"),
    path("account/tokens/", own_account.own_tokens, name="account_tokens"),
    path("account/tokens/<int:token_id>/revoke/", own_account.revoke_token, name="revoke_token"),
    path("account/export/", own_account.export_data, name="account_export"),
    path("account/delete/", own_account.delete_account, name="account_delete"),
    path("account/people/", relations.people, name="account_people"),
    *(
        path(
            f"players/<str:username>/{change}/",
            relations.change_relation,
            {"change": change},
            name=f"player_{change}",
        )
        for change in relations.CHANGES
    ),
]
