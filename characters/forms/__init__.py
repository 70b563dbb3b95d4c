"""Forms made from what the rules declare. See `schema_form.SchemaForm`."""
