"""The site's weekly league: a waiting list that is drawn into tournaments each Monday."""
