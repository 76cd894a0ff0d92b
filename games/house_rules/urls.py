from django.urls import path

from games.house_rules import api, pages

urlpatterns = [
    path("rules/", pages.rules_page, name="rules"),
    path("rules/saved/", pages.saved_rules_page, name="saved-rules"),
    path("rules/saved/<int:id>/", pages.saved_rules_page, name="saved-rules"),
    path("rules/saved/<int:id>/delete/", pages.delete_saved_rules, name="delete-saved-rules"),
    path("api/v1/showdowns/", api.Showdowns.as_view()),
    path("api/v1/presets/", api.Presets.as_view()),
    path("api/v1/rule-descriptions/", api.Descriptions.as_view()),
    path("api/v1/saved-rules/", api.SavedRulesList.as_view()),
    path("api/v1/saved-rules/<int:id>/", api.OneSavedRules.as_view()),
]
