"""What can be read and reached on a small screen."""

import time
from contextlib import contextmanager

ALIKE = ["MaríaDeLosMilagros58", "MaríaDeLosÁngeles", "MaríaDeLosDolores", "MaríaDeLosRemedios"]
UPRIGHT, SIDEWAYS, NARROW = (
    {"width": width, "height": height} for width, height in [(360, 640), (640, 360), (320, 568)]
)
# Of each element, the letters that nothing covers or cuts off, and how many lines they take.
READ = """(elements) => elements.map((element) => {
    const short = element.querySelector("[data-form]");
    if (short) {
        const seen = short.scrollWidth > short.clientWidth ? "" : short.dataset.form;
        return { seen, all: seen || element.textContent, lines: 1 };
    }
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const [range, tops] = [new Range(), new Set()];
    let seen = "";
    while (walker.nextNode()) {
        const node = walker.currentNode;
        for (let at = 0; at < node.length; at++) {
            range.setStart(node, at);
            range.setEnd(node, at + 1);
            const { x, y, width, height } = range.getBoundingClientRect();
            const hit = document.elementFromPoint(x + width / 2, y + height / 2);
            if (!node.data[at].trim() || hit !== node.parentElement) continue;
            seen += node.data[at];
            tops.add(Math.round(y));
        }
    }
    return { seen, all: element.textContent.replace(/\\s/g, ""), lines: tops.size };
})"""
# Names are fitted when the page is next drawn.
NEXT_FRAME = "new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))"
SPILL = "(e) => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
# What a finger can hit of each control: the widest and tallest stretch that nothing covers.
REACHABLE = """() => [...document.querySelectorAll("#felt :is(button, a, select)")]
    .filter((control) => control.checkVisibility())
    .map((control) => {
        const box = control.getBoundingClientRect();
        const hits = (x, y) => control.contains(document.elementFromPoint(x, y));
        const count = (length, at) => [...Array(Math.ceil(length)).keys()].filter(at).length;
        return {
            name: control.id || control.ariaLabel,
            whole: box.x >= 0 && box.y >= 0 && box.right <= innerWidth && box.bottom <= innerHeight,
            width: count(box.width, (step) => hits(box.x + step, box.y + 22)),
            height: count(box.height, (step) => hits(box.x + 22, box.y + step)),
        };
    })"""


def read(page, selector):
    page.evaluate(NEXT_FRAME)
    texts = page.locator(selector).evaluate_all(READ)
    assert texts, selector
    return texts


def expect_legible(page, selector, scroll_to=None):
    """Returns what was read. It looks again, as a live page may swap or move things meanwhile."""
    end = time.monotonic() + 10
    while True:
        if scroll_to:
            page.locator(scroll_to).evaluate("one => one.scrollIntoView({block: 'center'})")
        texts = read(page, selector)
        if not (hidden := [text for text in texts if text["seen"] != text["all"]]):
            return texts
        assert time.monotonic() < end, (page.viewport_size, hidden)


@contextmanager
def large_text(page, percent=150):
    page.evaluate(f"document.documentElement.style.fontSize = '{percent}%'")
    yield
    page.evaluate("document.documentElement.style.fontSize = ''")


def expect_told_apart(page, selector, count=4, scroll_to=None):
    names = [text["seen"] for text in expect_legible(page, selector, scroll_to)]
    assert len(set(names)) == len(names) == count, names
