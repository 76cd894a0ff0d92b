"""The moderator's desk: reports, sanctions, and the site's own suspicions."""
