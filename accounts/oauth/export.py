from typing import Any

from accounts.models import User
from accounts.oauth import selectors, serializers
from accounts.services import export


@export.section("apps")
def apps(user: User) -> dict[str, Any]:
    return {
        "connected": serializers.Authorization(selectors.authorizations(user), many=True).data,
        "registered": serializers.App(selectors.own_apps(user), many=True).data,
    }
