"""Keeps the gettext catalogues in web/translations in step with the source."""
