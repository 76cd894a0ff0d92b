from games.clubs.origins import MaybeInAClub
from games.models import Reservation
from games.play.origins import Origin

OFFERS: dict[str, Origin] = {
    Reservation.Kind.CHALLENGE: Origin("challenge"),
    Reservation.Kind.REMATCH: MaybeInAClub("rematch"),
}
QUICK_MATCH = Origin("quick_match")
