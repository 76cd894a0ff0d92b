<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
{% for versions in pages %}{% for own in versions.values %}<url>
  <loc>{{ own }}</loc>{% for language, address in versions.items %}
  <xhtml:link rel="alternate" hreflang="{{ language }}" href="{{ address }}"/>{% endfor %}
</url>
{% endfor %}{% endfor %}</urlset>
