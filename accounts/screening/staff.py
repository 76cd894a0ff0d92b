"""Whether a text passes for the site's own, or for that of the people who run it."""

import re

from accounts.screening.spelling import pattern

ROLES = """admin* *admin administracion administrador administradora administrator *moderador*
moderadora moderadores *moderator* moderators administradores administrators admins
moderacion moderation soporte* support staff webmaster sysop superuser"""
# Harmless beside other words, as in "Equipo Rojo".
OFFICES = """equipo* team* *team sistema system mod mods root ayuda help helpdesk seguridad security
tecnico oficial official aviso notice mensaje message"""
ROLE, OFFICE, SITE = pattern(ROLES.split()), pattern(OFFICES.split()), pattern(["*chinchon*"])
OFFICIAL = pattern(["*oficial*", "*official*", "*soporte*", "*support", "*staff*", "*admin*"])
WHOLE_NAME = pattern(["chinchon", "sistema", "system", "root", "mod", "oficial", "official"])
FILLER = re.compile(r"\b(?:de|del|el|la|the|of|from|sitio|site|web|x+)\b|[\W\d]")


def poses_as_staff(reading: str, is_name: bool) -> bool:
    """A title may mention a role, as in "Staff del Hotel Sol", and may be just "Chinchón"."""
    has_role, has_site = ROLE.search(reading), SITE.search(reading)
    if is_name and (has_role or WHOLE_NAME.fullmatch(reading)):
        return True
    if has_site and (has_role or OFFICIAL.search(reading)):
        return True
    rest = SITE.sub(" ", reading)
    says_nothing_else = not FILLER.sub("", OFFICE.sub(" ", ROLE.sub(" ", rest)))
    return says_nothing_else and bool(has_role or (has_site and OFFICE.search(rest)))
