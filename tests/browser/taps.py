"""Taps that carry their own date, so that a slow machine does not change how far apart they are."""

import time


def middle_of(button):
    button.hover(trial=True)
    box = button.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def tap_at(page, spot, moment):
    chromium = page.context.new_cdp_session(page)
    for kind, points in (("touchStart", [spot]), ("touchEnd", [])):
        touch = {"type": kind, "touchPoints": points, "timestamp": moment}
        chromium.send("Input.dispatchTouchEvent", touch)


def double_tap(button, between=lambda: None):
    spot, start = middle_of(button), time.time()
    tap_at(button.page, spot, start)
    between()
    tap_at(button.page, spot, start + 0.2)
