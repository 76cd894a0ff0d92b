"""Two taps, dated so that they are 200 ms apart however slow the machine is."""

import time


def double_tap(button, between=lambda: None):
    button.tap(trial=True)
    box, chromium = button.bounding_box(), button.page.context.new_cdp_session(button.page)
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    start = time.time()
    for moment, afterwards in ((start, between), (start + 0.2, lambda: None)):
        for kind, points in (("touchStart", [spot]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": moment}
            chromium.send("Input.dispatchTouchEvent", touch)
        afterwards()
