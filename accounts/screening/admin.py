from django.contrib import admin

from accounts.screening.models import Word


@admin.register(Word)
class WordAdmin(admin.ModelAdmin[Word]):
    list_display = ["text", "allowed"]
    search_fields = ["text"]
    ordering = ["text"]
