"""The pages and partials of encounters."""
