"""Whether a text passes for the site's own, or for that of the people who run it."""

import re

from accounts.screening.spelling import pattern

ROLE = pattern(
    """admin* *admin administracion administrador administradora administrator *moderador*
    *moderator* moderacion moderation soporte* support staff webmaster sysop superuser""".split()
)
SITE = pattern(["*chinchon*"])
OFFICIAL = pattern(["*oficial*", "*official*", "*soporte*", "*support*", "*staff*", "*admin*"])
# Harmless beside other words, as in "Equipo Rojo".
OFFICE = pattern(
    """equipo* team* *team sistema system mod mods root ayuda help helpdesk seguridad security
    tecnico oficial official aviso notice mensaje message""".split()
)
FILLER = re.compile(r"\b(?:de|del|el|la|the|of|from|sitio|site|web|x+)\b|[\W\d]")


def poses_as_staff(reading: str, is_name: bool) -> bool:
    """A title may mention a role, as in "Staff del Hotel Sol", and may be just "Chinchón"."""
    has_role, has_site = ROLE.search(reading), SITE.search(reading)
    if (has_role and is_name) or (has_site and (has_role or OFFICIAL.search(reading))):
        return True
    if not (has_role or OFFICE.search(reading) or (has_site and is_name)):
        return False
    rest = OFFICE.sub(" ", ROLE.sub(" ", SITE.sub(" ", reading)))
    return not FILLER.sub("", rest) and bool(has_role or has_site or is_name)
