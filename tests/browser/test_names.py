"""A name that does not fit loses whole words, and never reads like another."""

import pytest

from tests.browser.legibility import ALIKE, read

SHOW = """async ([names, width]) => {
    const { shortName } = await import("/static/lib/names.js");
    const main = document.querySelector("main");
    main.replaceChildren(...names.map(shortName));
    // Every letter is then 10 px wide, whatever fonts the machine has.
    Object.assign(main.style, { font: "16.6px monospace", width: `${width}px`, padding: 0 });
}"""


@pytest.mark.parametrize(
    ("letters", "short"),
    [
        (8, {"Ana Rodríguez": "Ana R.", "Bot experto": "Bot", "Eva": "Eva"}),
        (9, {"Bot experto 6": "experto 6", "Bot experto 7": "experto 7", "Bot fácil": "Botfácil"}),
        (7, {"María García": "María G.", "María López": "María L."}),
        (7, {"María García": "García", "María Gómez": "Gómez", "María": "María"}),
        (8, dict(zip(ALIKE, ["María M.", "María Á.", "María D.", "María R."], strict=True))),
        (5.5, {"Inmaculada": "Inma…", "Maldonado": "Mald…"}),
        (7, {"Rodríguez": "Rodríguez", "Pepe (el del bar)": "Pepe"}),
        (4, {"mariadelosangeles": "M.1", "mariadelosdolores": "M.2"}),
    ],
)
def test_names_are_shortened_by_words_and_stay_distinct(new_page, letters, short):
    page = new_page()
    page.goto("/login/")
    page.evaluate(SHOW, [[*short], 10 * letters + 2])
    assert [name["seen"] for name in read(page, "main > *")] == [*short.values()]
    assert page.locator("main > *").all_text_contents() == [*short]

    page.locator("main").evaluate("main => (main.style.width = '')")
    whole = [name.replace(" ", "") for name in short]
    assert [name["seen"] for name in read(page, "main > *")] == whole
