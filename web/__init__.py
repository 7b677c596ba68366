"""The dashboard: routes, templates and static files. No rules, no image processing."""
