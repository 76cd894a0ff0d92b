"""The rules page, and the page of a person's saved rules."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.pages.navigation import own_page, posted, shows_a_form
from games.engine.log import TURNS_A_PLAYER
from games.engine.rules import PRESETS, Rules
from games.engine.standings import MAX_HANDS, MAX_VOID_HANDS_IN_A_ROW, MOST_SEATS
from games.house_rules import examples, saved
from games.house_rules.forms import RulesForm, rules_in_query
from games.models import AT_ONCE
from games.play import rule_wording
from games.play.series import hand_rules

JUST_DELETED = "deleted_rules"


@require_safe
def rules_page(request: HttpRequest) -> HttpResponse:
    rules = rules_in_query(request.GET)
    at_once = next((count for count in AT_ONCE if str(count) == request.GET.get("at_once")), None)
    context = {
        "rules": rules,
        "at_once": at_once,
        "most_seats": MOST_SEATS,
        "title": rule_wording.title(rules),
        "query": rule_wording.rules_query(rules),
        "differences": rule_wording.differences(rules, at_once),
        "says": rule_wording.sentences(hand_rules(rules) if at_once else rules),
        "presets": [
            (rule_wording.title(preset), rule_wording.rules_url(preset), preset == rules)
            for preset in PRESETS.values()
        ],
        "values": examples.card_values(rules),
        "wilds": examples.wild_cards(rules),
        "melds": examples.meld_examples(rules),
        "wild_melds": examples.wild_examples(rules),
        "twins": examples.twin_examples(rules),
        "closes": examples.closing_examples(rules),
        "showdown": examples.showdown_example(rules),
        "stall": {"turns": TURNS_A_PLAYER, "void": MAX_VOID_HANDS_IN_A_ROW, "hands": MAX_HANDS},
    }
    return render(request, "house_rules/rules.html", context)


@own_page
@shows_a_form
def saved_rules_page(request: HttpRequest, user: User, id: int | None = None) -> HttpResponse:
    """With an `id`, the picker edits those saved rules."""
    editing = None if id is None else get_object_or_404(user.saved_rules, pk=id)
    picker = RulesForm(posted(request), user=user, query=request.GET, editing=editing)
    picker.fields["name"].required = True
    if picker.is_valid():
        picker.save_if_named()
        messages.success(request, _("Your rules are saved."))
        return redirect("saved-rules")
    listed = [
        (own, rule_wording.differences(own.rules), rule_wording.rules_url(own.rules))
        for own in user.saved_rules.all()
    ]
    context: dict[str, Any] = {"picker": picker, "editing": editing, "listed": listed}
    if deleted := request.session.pop(JUST_DELETED, None):
        context["undo"] = undo = RulesForm(user=user, rules=Rules.from_dict(deleted["values"]))
        undo.initial["name"] = deleted["name"]
    return render(request, "house_rules/saved.html", context)


@own_page
@require_POST
def delete_saved_rules(request: HttpRequest, user: User, id: int) -> HttpResponse:
    """Keeps them in the session, so that the next page can offer to undo."""
    if deleted := user.saved_rules.filter(pk=id).values("name", "values").first():
        saved.forget(user, id)
        request.session[JUST_DELETED] = deleted
    return redirect("saved-rules")
