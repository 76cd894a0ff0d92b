from typing import Any

from accounts.models import User
from accounts.services.export import section


@section("saved_rules")
def saved_rules(user: User) -> list[dict[str, Any]]:
    return [{"name": own.name, "rules": own.values} for own in user.saved_rules.all()]
