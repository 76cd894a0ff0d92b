import segno
from django.utils.safestring import SafeString, mark_safe


def qr_code(text: str, label: str) -> SafeString:
    """An inline SVG. It is black on white in any colours, as some cameras read nothing else."""
    code = segno.make_qr(text, error="m")
    return mark_safe(code.svg_inline(title=str(label), light="#fff", omitsize=True, svgclass="qr"))
