"""Checks that hold for the project as a whole."""

import io

import pytest
from django.core.management import call_command

from scripts import messages


@pytest.mark.parametrize("domain", messages.SOURCES)
def test_every_text_is_translated(domain):
    assert list(messages.faults(domain)) == []


def test_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)


def test_the_api_schema_is_valid_and_has_no_warnings():
    call_command("spectacular", validate=True, fail_on_warn=True, stdout=io.StringIO())
