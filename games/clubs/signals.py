from django.dispatch import Signal

# Sent with `club_id` once a removal is committed. Receivers renew the links that the member knew.
member_removed = Signal()
