from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "games.review"

    def ready(self) -> None:
        from accounts.signals import account_closing
        from games.review import reviews

        account_closing.connect(reviews.forget_all)
