from django.apps import AppConfig


class HouseRulesConfig(AppConfig):
    name = "games.house_rules"

    def ready(self) -> None:
        from accounts.signals import account_closing, guest_adopted
        from games.house_rules import saved

        account_closing.connect(saved.forget_all)
        guest_adopted.connect(saved.adopt)
