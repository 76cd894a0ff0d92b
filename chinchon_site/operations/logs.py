"""Keeps secrets out of the log, wherever in a message or a traceback they turn up."""

import logging
import re

HIDDEN = "[hidden]"
SECRETS = re.compile(
    r"""
      (://[^/\s:@]*:)[^\s@]+(?=@)                       # a password in a URL
    | (\bBearer\ )\S+
    | (\b(?:chn|whsec)_)[\w+/=-]{20,}                   # a token, or a webhook's secret
    | (\b(?:invite|token|key|password|secret)=)[^\s&'"]+
    | (^(?:DETAIL|CONTEXT|LINE\ \d+):\ ).*              # PostgreSQL quotes the row or statement
    | ()\b[0-9a-f]{64}\b                                # a seed
    """,
    re.VERBOSE | re.MULTILINE,
)


class WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        request = getattr(record, "request", None)
        if match := getattr(request, "resolver_match", None):
            # Links to reset a password or to unsubscribe carry their key in the path.
            for name, value in match.kwargs.items():
                if name != "game_id" and isinstance(value, str) and len(value) > 8:
                    text = text.replace(value, f"<{name}>")
        return SECRETS.sub(lambda found: found[found.lastindex or 0] + HIDDEN, text)
