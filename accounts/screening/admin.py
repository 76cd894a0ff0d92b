from typing import Any

from django import forms
from django.contrib import admin

from accounts.screening.check import Screen
from accounts.screening.models import Word


@admin.register(Word)
class WordAdmin(admin.ModelAdmin[Word]):
    list_display = ["text", "allowed"]
    search_fields = ["text"]
    ordering = ["text"]


class PublicNameForm(forms.ModelForm[Any]):
    """For the admin's page of anything that has a `name`, and can be `private`."""

    def clean(self) -> None:
        super().clean()
        chosen = self.cleaned_data
        if {"name", "private"} & {*self.changed_data} and not chosen["private"]:
            for fault in Screen().offences(chosen.get("name", "")):
                self.add_error("name", fault)
