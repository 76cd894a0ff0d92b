from games.models import Reservation
from games.play.origins import Origin

OFFERS = {kind: Origin(kind) for kind in Reservation.Kind.values}
QUICK_MATCH = Origin("quick_match")
