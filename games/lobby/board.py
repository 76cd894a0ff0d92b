"""The public tables as they stand now, read once, and which of them each reader is shown."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, cached_property

from django.db.models import Exists, OuterRef, Q

from accounts.models import Block, User
from chinchon_site.core.paging import NEWEST_FIRST, PAGE_SIZE
from games.lobby import rows, selectors
from games.lobby.absence import with_someone_there
from games.lobby.rows import Form, Listed, Row
from games.models import Game, Seat, Status

# Extra tables to read, which replace a reader's own and those that a block hides from them.
SPARE = 40
# The games to watch are the liveliest among this many of the newest, which an index finds.
NEWEST_IN_PLAY = 200


@dataclass(frozen=True)
class Layout:
    tables: int
    to_watch: int = 0
    with_mine: bool = True
    html: bool = True


FOR_PROGRAMS = Layout(PAGE_SIZE, html=False)
PAGES = {
    "lobby": Layout(PAGE_SIZE, to_watch=6),
    "home": Layout(4, to_watch=6, with_mine=False),
    # A quick match's waiting room fetches its own list again when these change.
    "quick": Layout(PAGE_SIZE, with_mine=False),
    # Lists nothing. The open socket only tells the server that its reader is still waiting.
    "waiting": Layout(0),
}


@dataclass(frozen=True)
class Choice:
    """What a reader asks to see. Readers who ask for the same can share a listing."""

    layout: Layout
    language: str
    pace: str = ""


@dataclass(frozen=True, eq=False)
class Listing:
    open: list[Row]
    playing: list[Row]
    more: bool

    @cached_property
    def stamps(self) -> str:
        return ",".join(row.stamp for row in self.open + self.playing)


class Board:
    """Picks each of the `readers` their tables. More readers cost no more queries."""

    def __init__(self, readers: Iterable[User | None], before: Game | None = None) -> None:
        self._readers = {user.pk for user in readers if user}
        self._before = before
        self._windows: dict[tuple[str, int], _Window] = {}
        self._listings: dict[tuple[Choice, bool, int | None], Listing] = {}

    def shown_to(self, user: User | None, choice: Choice) -> Listing:
        window = self._window(choice.pace, choice.layout.tables)
        playing = self._playing if choice.layout.to_watch else _NOTHING
        concerned = user and (user.pk in window.concerns or user.pk in playing.concerns)
        me = user.pk if user and concerned else None
        key = choice, has_account(user), me
        if key not in self._listings:
            self._listings[key] = _listing(window, playing, *key)
        return self._listings[key]

    def _window(self, pace: str, size: int) -> "_Window":
        if size and (pace, size) not in self._windows:
            query = _open_tables(pace, size, self._before) if self._before else _newest(pace, size)
            self._windows[pace, size] = _Window(rows.read(query), self._readers)
        return self._windows.get((pace, size), _NOTHING)

    @cached_property
    def _playing(self) -> "_Window":
        return _Window(rows.read(_liveliest()))


class _Window:
    def __init__(self, tables: list[Listed], readers: Collection[int] = ()) -> None:
        self.tables = tables
        seated = {person for table in tables for person in table.people}
        self.blocks: defaultdict[int | None, set[int]] = defaultdict(set)
        # A block that matters has one person in each set, so the smaller set finds them all.
        if some := min(readers, seated, key=len):
            touching = Block.objects.filter(Q(user__in=some) | Q(target__in=some))
            for one, other in touching.values_list("user", "target"):
                self.blocks[one].add(other)
                self.blocks[other].add(one)
        # Only these people need a listing of their own. All others share a stranger's.
        self.concerns = {*seated, *self.blocks}


_NOTHING = _Window([])


def has_account(user: User | None) -> bool:
    return user is not None and not user.is_guest


def form_for(table: Listed, me: int | None, with_account: bool) -> Form:
    if table.status != Status.OPEN:
        return "watch"
    if me in table.people:
        return "mine"
    return "needs_account" if table.rated and not with_account else "sit"


def _listing(
    window: _Window, playing: _Window, choice: Choice, with_account: bool, me: int | None
) -> Listing:
    def built(tables: list[Listed]) -> list[Row]:
        forms: dict[Listed, Form] = {
            table: form_for(table, me, with_account) if layout.html else "view" for table in tables
        }
        return rows.build(forms, choice.language)

    layout = choice.layout
    hidden = window.blocks.get(me, set()) | (set() if layout.with_mine else {me})
    tables = [table for table in window.tables if hidden.isdisjoint(table.people)]
    to_watch = [table for table in playing.tables if me not in table.people]
    more = len(tables) > layout.tables
    return Listing(built(tables[: layout.tables]), built(to_watch[: layout.to_watch]), more)


def _open_tables(pace: str, size: int, before: Game | None = None) -> rows.Query:
    tables = with_someone_there(selectors.open_tables(None)).filter(selectors.PACES.get(pace, Q()))
    if before:
        at_once = Q(created_at=before.created_at, pk__gte=before.pk)
        tables = tables.filter(~at_once, created_at__lte=before.created_at)
    return rows.query(tables, NEWEST_FIRST, size + SPARE)


_newest = cache(_open_tables)


@cache
def _liveliest() -> rows.Query:
    playing = Game.objects.filter(status=Status.PLAYING, private=False, part_of=None)
    newest = playing.order_by(*NEWEST_FIRST).values("pk")[:NEWEST_IN_PLAY]
    suspended = Seat.objects.filter(
        game=OuterRef("pk"), user__is_active=False, user__closed_at=None
    )
    shown = Game.objects.filter(~Exists(suspended), pk__in=newest)
    return rows.query(shown, ("-active_at", "-id"), SPARE)
