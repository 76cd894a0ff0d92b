import random

import pytest
from django.template.loader import render_to_string

from games.engine.rules import ALLOWED, PRESETS, build_rules
from games.house_rules.forms import RulesForm
from tests.games.engine.helpers import random_rules


def as_shown(form):
    """What a browser sends when nothing is touched."""
    return {field.html_name: field.value() for field in form}


def picked(data):
    form = RulesForm(data)
    assert form.is_valid(), form.errors
    return form.rules


def test_any_rules_come_back_as_they_were_shown():
    for seed in range(60):
        rules = random_rules(random.Random(seed))
        assert picked(as_shown(RulesForm(rules=rules))) == rules


@pytest.mark.parametrize("preset", PRESETS)
def test_a_choice_alone_is_enough(preset):
    assert picked({"rules-choice": preset}) == PRESETS[preset]


def test_without_a_script_only_the_changed_rules_override_the_choice():
    data = as_shown(RulesForm()) | {"rules-choice": "rioplatense", "rules-limit": "70"}
    assert picked(data) == build_rules("rioplatense", {"limit": 70})


@pytest.mark.parametrize("typed", ["25", "-25", " 25 "])
def test_points_off_are_taken_with_or_without_their_minus(typed):
    assert picked({"rules-chinchon": typed}).chinchon == -25


@pytest.mark.parametrize(
    ("key", "typed"),
    [("limit", "19"), ("limit", ""), ("limit", "-70"), ("deck", "52"), ("choice", "saved-9")],
)
def test_a_bad_value_is_marked_on_its_own_field(key, typed):
    assert list(RulesForm({f"rules-{key}": typed}).errors) == [key]


@pytest.mark.parametrize(("key", "opens"), [("limit", False), ("hands", True)])
def test_the_fold_opens_only_for_a_mistake_inside_it(key, opens):
    picker = RulesForm({f"rules-{key}": "999"})
    page = render_to_string("house_rules/picker.html", {"picker": picker})
    assert ("<details open>" in page) == opens
    assert all(page.count(f'name="rules-{rule}"') == 1 for rule in ALLOWED)
