from ..package import generated


def test_the_typescript_declarations_are_what_the_schema_gives():
    assert generated.DECLARATIONS.read_text("utf-8") == generated.declarations()
