from django.urls import path

from accounts.api import entry

urlpatterns = [
    path("accounts/", entry.Accounts.as_view()),
    path("tokens/", entry.Tokens.as_view()),
]
