import pytest

from tests.browser.table import sign_in
from tests.support.callers import ok, sign_up
from tests.support.games import Match

AS_THE_TABLE_SAYS = """async ([events, view]) => {
  const { sentence } = modules.run("table/wording.js");
  return events.map((event) => sentence(event, view));
}"""


@pytest.mark.parametrize("language", ["es", "en"])
def test_programs_get_the_sentences_that_the_table_shows(new_page, server, language):
    ana, *others = (sign_up(server, language=language) for _ in range(3))
    match = Match(ana, *others, rules={"hands": 2})
    match.play_until(lambda view: view["hand_number"] == 2)
    match.resign(others[0])
    match.resign(ana)
    page = new_page()
    sign_in(page, ana)
    page.context.add_cookies([{"name": "django_language", "value": language, "url": server.url}])
    page.goto(f"/games/{match.id}/")

    answer = ana.get(f"{match.path}events/?text=true", headers={"Accept-Language": language})
    _started, *events, _finished = ok(answer)["results"]
    shown = page.evaluate(AS_THE_TABLE_SAYS, [events, match.view(ana)])
    assert shown == [event["text"] for event in events]
