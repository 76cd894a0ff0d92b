"""How often each thing may be asked for. A whole classroom may share one address."""

from chinchon_site.core.rates import Rate

SIGN_UP = Rate("sign-up", 100, 600)
GUESTS = Rate("guests", 100, 600)
SIGN_IN = Rate("sign-in", 300, 300)
# sign_in_limits.py says how these two are counted.
SIGN_IN_AS_ONE_NAME = Rate("sign-in-name", 20, 300)
SIGN_IN_FROM_NEW_ADDRESSES = Rate("sign-in-new", 50, 3600)
PASSWORD_CHECKS = Rate("password-checks", 20, 300)
NEW_TOKENS = Rate("new-tokens", 60, 600)
PASSWORD_RESETS = Rate("password-resets", 60, 600)
MAIL_FROM_ONE_ACCOUNT = Rate("mail-from", 20, 3600)
# Counted by purpose and recipient, so that asking for one kind of mail cannot block another.
MAIL_TO_ONE_ADDRESS = Rate("mail-to", 10, 3600)
CODES_FROM_ONE_GUEST = Rate("codes-from", 10, 3600)
CODES_FOR_ONE_ADDRESS = Rate("codes-for", 30, 86400)
RELATIONS = Rate("relations", 300, 3600)
REPORTS = Rate("reports", 20, 3600)
EXPORTS = Rate("exports", 10, 3600)
