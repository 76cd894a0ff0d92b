from typing import Any

from accounts.export import section
from accounts.models import User


@section("saved_rules")
def saved_rules(user: User) -> list[dict[str, Any]]:
    return [{"name": own.name, "rules": own.values} for own in user.saved_rules.all()]
