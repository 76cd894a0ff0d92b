from django.urls import path

from games.house_rules import api, pages

page_urls = [
    path("rules/", pages.rules_page, name="rules"),
    path("rules/saved/", pages.saved_rules_page, name="saved-rules"),
    path("rules/saved/<int:id>/", pages.saved_rules_page, name="saved-rules"),
    path("rules/saved/<int:id>/delete/", pages.delete_saved_rules, name="delete-saved-rules"),
]
api_urls = [
    path("showdowns/", api.Showdowns.as_view()),
    path("presets/", api.Presets.as_view()),
    path("rule-descriptions/", api.Descriptions.as_view()),
    path("saved-rules/", api.SavedRulesList.as_view()),
    path("saved-rules/<id:id>/", api.OneSavedRules.as_view()),
]
