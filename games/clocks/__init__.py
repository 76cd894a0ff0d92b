"""Deadlines, reminders, vacations and time given back."""
