"""The schema from which /api/docs and clients are made."""

from collections import defaultdict

from ninja.openapi.schema import OpenAPISchema

from combat.site.api.root import api


def test_no_two_shapes_share_a_name(monkeypatch):
    """Ninja would silently describe both by the one that it met last."""
    fields_by_name, add = defaultdict(set), OpenAPISchema.add_schema_definitions

    def noting(schema, definitions):
        for name, shape in definitions.items():
            fields_by_name[name].add(frozenset(shape.get("properties", ())))
        add(schema, definitions)

    monkeypatch.setattr(OpenAPISchema, "add_schema_definitions", noting)
    OpenAPISchema(api, "/api/")
    assert "Fight" in fields_by_name
    assert [name for name, shapes in fields_by_name.items() if len(shapes) > 1] == []
