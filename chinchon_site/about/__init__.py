"""What the site says about itself: help, privacy, terms and contact, and to search engines."""
