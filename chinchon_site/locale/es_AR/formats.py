"""Dates as in Spanish. Django's own for Argentina would read "31 Diciembre 2026"."""

from django.conf.locale.es.formats import DATE_FORMAT, DATETIME_FORMAT, YEAR_MONTH_FORMAT

__all__ = ["DATETIME_FORMAT", "DATE_FORMAT", "YEAR_MONTH_FORMAT"]
