"""The files that standard tools make from the source. To renew them: nox -s generate"""

import hashlib
import json
import subprocess
from pathlib import Path
from typing import get_args

import pydantic
from babel.messages import Catalog, extract, mofile, pofile
from pydantic.json_schema import GenerateJsonSchema

from scorpion.session import protocol

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "scorpion"
SCHEMA = PACKAGE / "session" / "protocol.schema.json"
DECLARATIONS = PACKAGE / "session" / "protocol.d.ts"
TEMPLATE = PACKAGE / "locale" / "scorpion.pot"
TRANSLATIONS = sorted((PACKAGE / "locale").glob("*/LC_MESSAGES/scorpion.po"))


class UntitledFields(GenerateJsonSchema):
    """A title would become a TypeScript type for each field."""

    def field_title_should_be_set(self, schema):
        return False


def schema():
    roots = {"Request": protocol.Request, "Reply": protocol.Reply}
    adapters = [(name, "validation", pydantic.TypeAdapter(root)) for name, root in roots.items()]
    found, shared = pydantic.TypeAdapter.json_schemas(adapters, schema_generator=UntitledFields)
    request = {"title": "Request", **found["Request", "validation"]}
    lists = [{"$ref": f"#/$defs/{kind.__name__}"} for kind in get_args(protocol.ListRequest)]
    request["anyOf"] = [kind for kind in request["anyOf"] if kind not in lists]
    request["anyOf"].append({"$ref": "#/$defs/ListRequest"})
    shared["$defs"]["ListRequest"] = {"title": "ListRequest", "anyOf": lists}
    whole = {
        "$schema": GenerateJsonSchema.schema_dialect,
        "title": "Message",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in roots],
        "$defs": {"Request": request, **shared["$defs"]},
    }
    return json.dumps(whole, indent=1) + "\n"


def banner():
    """With the schema's digest, so that a test can tell that they are stale without Node."""
    digest = hashlib.sha256(SCHEMA.read_text("utf-8").encode()).hexdigest()[:16]
    return f"// Made from protocol.schema.json ({digest}) by json-schema-to-typescript."


def declarations():
    command = ["npx", "json2ts", "--input", SCHEMA, "--bannerComment", banner()]
    return subprocess.check_output(command, cwd=ROOT / "tests" / "browser", encoding="utf-8")


def template():
    catalogue = Catalog(project="scorpion", version="", header_comment="# What players read.")
    found = extract.extract_from_dir(
        PACKAGE,
        [("**.py", "python"), ("**.js", "javascript")],
        keywords={"tr": None, "tr_count": (1, 2), "translatable": None},
        directory_filter=lambda folder: True,  # By default, private folders are passed over.
    )
    for file, _, message, _, _ in found:
        catalogue.add(message, locations=[(file, None)])
    return catalogue


def read(path):
    with path.open("rb") as file:
        return pofile.read_po(file)


def write(path, catalogue):
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, ignore_obsolete=True)


if __name__ == "__main__":
    SCHEMA.write_text(schema(), "utf-8")
    DECLARATIONS.write_text(declarations(), "utf-8")
    messages = template()
    messages.creation_date = read(TRANSLATIONS[0]).creation_date  # Or every run would differ.
    write(TEMPLATE, messages)
    for path in TRANSLATIONS:
        translation = read(path)
        translation.update(messages, no_fuzzy_matching=True)
        write(path, translation)
        with path.with_suffix(".mo").open("wb") as file:
            mofile.write_mo(file, translation)
