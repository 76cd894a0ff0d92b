"""What must hold of any page. Each check returns the faults that it finds."""

from axe_playwright_python.sync_playwright import Axe

from tests.browser.legibility import NEXT_FRAME, large_text

TOUCH_PX = 44
TEXT_PX = 12

# A link in a sentence is exempt, as in WCAG; a box to tick is as large as its label.
SMALL_TARGETS = """(least) => [...document.querySelectorAll(
        "a[href], button, input, select, textarea, summary")]
    .filter((control) => control.checkVisibility({ visibilityProperty: true }))
    .filter((control) => !(getComputedStyle(control).display === "inline"
        && [...control.parentNode.childNodes].some((n) => n.nodeType === 3 && n.data.trim())))
    .filter((control) => ![control, ...(control.labels ?? [])].some((target) => {
        const { width, height } = target.getBoundingClientRect();
        return Math.min(width, height) > least - 0.5;
    }))
    .map((control) => control.outerHTML.slice(0, 120))"""

SMALL_TEXTS = """(least) => [...document.querySelectorAll("main *")]
    .filter((element) => element.checkVisibility() && !element.closest(".visually-hidden"))
    .filter((element) => element.matches("[data-form], [data-short]")
        || [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
    .map((element) => [parseFloat(getComputedStyle(element).fontSize), element])
    .filter(([size]) => size < least)
    .map(([size, element]) => `text of ${size} px: ${element.outerHTML.slice(0, 120)}`)"""

TEXTS = """() => {
    const texts = [];
    const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const { data, parentElement } = walker.currentNode;
        const notProse = "script, noscript, style, code, pre, svg, body [lang], .short-name";
        if (!parentElement.closest(notProse)) texts.push(data);
    }
    for (const name of ["aria-label", "title", "placeholder", "alt"]) {
        for (const element of document.querySelectorAll(`[${name}]`)) {
            if (element.closest("body [lang], .short-name")) continue;
            texts.push(element.getAttribute(name));
        }
    }
    return texts.map((text) => text.trim());
}"""

BROKEN_NAMES = """(names) => {
    const broken = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const node = walker.currentNode;
        for (const name of names.filter((name) => node.data.includes(name))) {
            const range = new Range();
            range.setStart(node, node.data.indexOf(name));
            range.setEnd(node, range.startOffset + name.length);
            const lines = new Set([...range.getClientRects()].map(({ top }) => top));
            if (lines.size > 1) broken.push(node.parentElement.outerHTML.slice(0, 120));
        }
    }
    return broken;
}"""

CUT_TEXTS = """() => [...document.querySelectorAll(".names, .short-name:not(.shortened)")]
    .filter((element) => element.scrollWidth > element.clientWidth)
    .map((element) => element.outerHTML.slice(0, 120))"""

# A long name or address may have to break. A short word breaks only in a crushed column.
BROKEN_WORDS = """() => {
    const [broken, range] = [new Set(), new Range()];
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const node = walker.currentNode;
        for (const word of node.data.matchAll(/(?<!\\S)\\p{L}{2,8}(?!\\S)/gu)) {
            range.setStart(node, word.index);
            range.setEnd(node, word.index + word[0].length);
            const lines = new Set([...range.getClientRects()].map(({ top }) => top));
            if (lines.size > 1) broken.add(node.parentElement.outerHTML.slice(0, 120));
        }
    }
    return [...broken];
}"""

# Only the verdicts leave the page: axe's whole report takes longer to carry than to make.
AXE = """async (rules) => {
    await new Promise(requestAnimationFrame);
    const options = { resultTypes: ["violations"], preload: false, runOnly: rules ?? undefined };
    const { violations } = await axe.run(options);
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`);
}"""


def preload_axe(page):
    """For a test of many pages: axe is sent to the browser once, and not again for each page."""
    page.add_init_script(f"window.loadAxe = function () {{ {Axe().axe_script}\n }}")


def serious_faults(page, rules=None):
    if not page.evaluate("'axe' in window || (window.loadAxe?.(), 'axe' in window)"):
        page.evaluate(Axe().axe_script)
    return page.evaluate(AXE, rules)


def sideways_scroll(page):
    # A phone zooms out to fit a wide page, so innerWidth would grow with it.
    spill = page.evaluate("document.documentElement.scrollWidth") - page.viewport_size["width"]
    return [f"scrolls sideways by {spill} px"] if spill > 0 else []


def expect_usable(page):
    faults = sideways_scroll(page) + serious_faults(page)
    assert not faults, faults


def small_targets(page):
    return [f"too small to touch: {html}" for html in page.evaluate(SMALL_TARGETS, TOUCH_PX)]


def small_texts(page):
    return page.evaluate(SMALL_TEXTS, TEXT_PX)


def broken_names(page, names):
    return [f"a name split over two lines: {html}" for html in page.evaluate(BROKEN_NAMES, names)]


def cut_names(page):
    page.evaluate(NEXT_FRAME)
    return [f"a name cut short: {html}" for html in page.evaluate(CUT_TEXTS)]


def large_text_faults(page):
    faults = []
    for percent in (150, 200):
        with large_text(page, percent):
            found = sideways_scroll(page)
            found += [f"a word is split: {html}" for html in page.evaluate(BROKEN_WORDS)]
        faults += [f"with text at {percent}%, {fault}" for fault in found]
    return faults


def texts(page):
    """All that is read or heard, folded parts included."""
    return set(page.evaluate(TEXTS))
