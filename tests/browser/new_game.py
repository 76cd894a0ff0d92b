def unfold_new_game(page, company):
    """The form that starts a game, with all its options in sight."""
    page.goto(f"/games/new/?with={company}")
    page.locator(".more-options > summary").click()
