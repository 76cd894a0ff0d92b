import random

import pytest
from django.template.loader import render_to_string

from games.contests.forms import ContestForm
from games.contests.opening import contest_rules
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


@pytest.mark.parametrize("preset", PRESETS)
def test_choosing_a_set_gives_exactly_that_set_whatever_the_form_started_from(preset):
    for seed in range(10):
        first = random_rules(random.Random(seed))
        shown = as_shown(RulesForm(rules=first))
        assert shown["rules-choice"] == "current"
        form = RulesForm(shown | {"rules-choice": preset}, rules=first)
        assert form.is_valid()
        assert form.rules == PRESETS[preset]


def test_nor_does_a_change_from_before_a_refusal_outlast_the_choice():
    refused = RulesForm(as_shown(RulesForm()) | {"rules-limit": "7", "rules-wild": "jokers"})
    assert picked(as_shown(refused) | {"rules-choice": "corta"}) == PRESETS["corta"]


def test_a_contest_is_played_by_every_rule_that_its_form_shows():
    for seed in range(20):
        first = random_rules(random.Random(seed))
        picker = ContestForm(None, None, first).picker
        form = ContestForm(as_shown(picker), None, first)
        assert form.is_valid(), form.picker.errors
        played = contest_rules(form.terms[0])
        for key, field in picker.singles.items():
            assert picker[key].value() == field.text_of(getattr(played, key))
    assert not ContestForm({"rules-chinchon": ""}, None, first).is_valid()
