from tools import generate


def test_the_typescript_declarations_are_what_the_schema_gives():
    assert generate.DECLARATIONS.read_text("utf-8") == generate.declarations()
