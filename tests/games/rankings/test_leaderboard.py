import pytest
from django.core.cache import cache
from django.db import transaction

from accounts.models import User
from accounts.services.closing import close_account
from games.rankings import ranks, search, skill
from games.rankings.models import NameEnding, Rating
from tests.games.rankings.helpers import board, ranked

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module")
def names(django_db_setup, django_db_blocker):
    """120 players from first to last, rated equally in threes. Each test's changes are undone."""
    names = [f"Iñaki{number:03}" for number in range(120)]
    with django_db_blocker.unblock(), transaction.atomic():
        for number, name in enumerate(names):
            rating = skill.new_rating(User.objects.create(username=name).pk, "all")
            rating.games, rating.standing = 1, 2000 - number // 3
            rating.save()
        yield names
        transaction.set_rollback(True)


@pytest.fixture
def few_exact(monkeypatch):
    monkeypatch.setattr(ranks, "EXACT", 50)


def test_every_row_of_every_page_has_its_rank(names):
    assert ranked(board()) == list(enumerate(names, 1))


@pytest.mark.parametrize(("few", "many"), [(300, 5000), (1, 5000), (0, 1)])
def test_a_search_ignores_case_and_accents_and_keeps_the_real_ranks(names, monkeypatch, few, many):
    monkeypatch.setattr(search, "FEW", few)
    monkeypatch.setattr(search, "MANY", many)
    assert ranked(board("search= INAKI11")) == list(enumerate(names, 1))[110:]
    assert ranked(board("search=aki")) == list(enumerate(names, 1))
    assert ranked(board("search=19")) == [(20, names[19]), (120, names[119])]
    assert board("search=%25") == board("search=iñaki1190") == []


def test_a_search_follows_a_change_of_name_in_any_alphabet(names):
    player = User.objects.get(username=names[3])
    player.username = "Дмитрий"
    player.save(update_fields=["username"])
    assert ranked(board("search=МИТР")) == [(4, "Дмитрий")]
    assert board("search=aki003") == []

    close_account(player)
    assert not NameEnding.objects.filter(user=player).exists()


@pytest.mark.parametrize("chunk", [1, 7, 50])
def test_ranks_from_the_noted_order_are_the_same(names, few_exact, monkeypatch, chunk):
    monkeypatch.setattr(ranks, "CHUNK", chunk)
    assert ranked(board()) == ranked(board("search=aki")) == list(enumerate(names, 1))
    cache.delete(f"ranks:all:False:{70 // chunk}")
    assert ranked(board("search=aki070")) == [(71, names[70])]


def test_the_top_ranks_follow_a_change_at_once_and_the_rest_when_noted_again(names, few_exact):
    board()
    Rating.objects.filter(user__username=names[0]).update(standing=0)

    assert ranked(board("search=aki049")) == [(49, names[49])]
    assert ranked(board("search=aki100")) == [(101, names[100])]
    cache.clear()
    assert ranked(board()) == list(enumerate([*names[1:], names[0]], 1))


@pytest.mark.parametrize(("name", "first"), [("iñaki061", 56), ("iñaki002", 0), ("nadie", 0)])
def test_it_jumps_to_a_players_row(names, name, first):
    assert ranked(board(f"around={name}")) == list(enumerate(names, 1))[first:]


@pytest.mark.parametrize("query", ["", "?search=aki", "?around=iñaki070"])
def test_the_page_takes_few_queries(names, client, django_assert_max_num_queries, query):
    client.force_login(User.objects.get(username="Iñaki070"))
    with django_assert_max_num_queries(12):
        page = client.get(f"/rankings/{query}", headers={"Accept-Language": "en"})

    assert ("no. 71" in page.text) == ("around" not in query)
    assert ('id="me"' in page.text) == ("around" in query)
