"""The pages and partials of a running fight."""
