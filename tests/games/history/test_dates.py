from datetime import date

import pytest

from games.history.dates import read_period
from games.history.forms import HistoryFilter

TODAY = date(2027, 3, 10)


@pytest.mark.parametrize(
    "typed",
    [
        "2026-12-05",
        "2026/12/5",
        "5/12/2026",
        " 05.12.26 ",
        "5-12",
        "5 de diciembre",
        "5 de Diciembre de 2026",
        "el 5 dic.",
        "December 5th, 2026",
        "5DEC26",
        "2026 Dec 5",
    ],
)
def test_a_day(typed):
    assert read_period(typed, TODAY) == (date(2026, 12, 5), date(2026, 12, 5))


@pytest.mark.parametrize(
    ("typed", "first", "last"),
    [
        ("2026", "2026-01-01", "2026-12-31"),
        ("5/12/99", "1999-12-05", "1999-12-05"),
        ("Dec 2026", "2026-12-01", "2026-12-31"),
        ("hoy", "2027-03-10", "2027-03-10"),
        ("2/2024", "2024-02-01", "2024-02-29"),
        ("2026-11", "2026-11-01", "2026-11-30"),
        ("marzo", "2027-03-01", "2027-03-31"),
        ("abril", "2026-04-01", "2026-04-30"),
        ("Ayer", "2027-03-09", "2027-03-09"),
        ("today", "2027-03-10", "2027-03-10"),
    ],
)
def test_longer_and_relative_periods(typed, first, last):
    assert [str(day) for day in read_period(typed, TODAY)] == [first, last]


@pytest.mark.parametrize(
    "typed",
    [
        "/",
        "5",
        "12/25/2026",
        "31/2/2026",
        "1/1/0001",
        "1/2/3/4",
        "12/25",
        "2026-13-01",
        "lunes",
        "5 d",
        "mayo junio",
        "1/" + "9" * 30,
    ],
)
def test_anything_else_is_refused(typed):
    with pytest.raises(ValueError):  # noqa: PT011
        read_period(typed, TODAY)


@pytest.mark.parametrize(
    ("since", "until", "last"),
    [
        ("1/12", "31/12", date(2026, 12, 31)),
        ("1/12", "15/1", date(2027, 1, 15)),
        ("1/12/2025", "31/12", date(2025, 12, 31)),
        ("", "31/12", date(2026, 12, 31)),
        ("", "15/1", date(2027, 1, 15)),
        ("", "marzo", date(2026, 3, 31)),
        ("", "31/12/2025", date(2025, 12, 31)),
        ("20/12", "10/12", None),
        ("1/12", "31/12/2025", None),
        ("hoy", "ayer", None),
    ],
)
def test_a_range_may_end_on_a_day_still_to_come(monkeypatch, since, until, last):
    monkeypatch.setattr("django.utils.timezone.localdate", lambda: date(2026, 12, 29))
    form = HistoryFilter({"since": since, "until": until})
    assert (form.cleaned_data["until"].last if form.is_valid() else None) == last


def test_the_pages_date_fields_show_the_days_that_a_link_asked_for():
    form = HistoryFilter({"since": "2025", "until": "feb 2026"})
    assert form.is_valid()
    assert 'type="date" name="since" value="2025-01-01"' in str(form["since"])
    assert 'type="date" name="until" value="2026-02-28"' in str(form["until"])
