import pytest

from tests.support.receivers import Receiver
from tests.support.smtp import SmtpServer


@pytest.fixture
def receiver(settings):
    with Receiver() as listening:
        settings.ALLOWED_HOOKS = [listening.origin]
        yield listening


@pytest.fixture
def smtp(settings):
    with SmtpServer() as listening:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", listening.port
        settings.MAIL_DELAY_SECONDS = 0
        yield listening
