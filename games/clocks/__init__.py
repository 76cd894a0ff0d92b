"""The jobs that act on deadlines and reminders, and give back time lost to an outage."""
