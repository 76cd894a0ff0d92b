from django.contrib.auth.management.commands import createsuperuser

from chinchon_site.server import set_up


class Command(createsuperuser.Command):
    help = "Makes an operator's account, for /admin/."

    def check_migrations(self) -> None:
        set_up.require_site()
        super().check_migrations()
