"""What a release uploads: an sdist, and the wheel that is built from it."""

import email
import re
import tarfile
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

import scorpion

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def relative_targets(markdown):
    """Of inline links and pictures, of references, and of HTML."""
    targets = re.findall(r"""(?m)(?:\]\(|^\[.+\]: *|\b(?:src|href)=["']?)([^\s"')]+)""", markdown)
    return [target for target in targets if not re.match("https?://", target)]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The metadata of each, and the names of the wheel's files."""
    folder = tmp_path_factory.mktemp("dist")
    with pytest.MonkeyPatch.context() as patch:  # The README is found from the working folder.
        patch.chdir(ROOT)
        (sdist,) = SdistBuilder(str(ROOT)).build(directory=str(folder))
        with tarfile.open(sdist) as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)
            archive.extractall(folder)
        unpacked = Path(sdist.removesuffix(".tar.gz"))
        patch.chdir(unpacked)
        (wheel,) = WheelBuilder(str(unpacked)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        in_wheel = archive.read(f"{unpacked.name}.dist-info/METADATA")
        names = archive.namelist()
    texts = {"sdist": (unpacked / "PKG-INFO").read_bytes(), "wheel": in_wheel}
    metadata = {kind: email.message_from_string(text.decode()) for kind, text in texts.items()}
    return metadata | {"files": names}


@pytest.mark.parametrize("kind", ["sdist", "wheel"])
def test_pypi_gets_the_readme_without_its_relative_links_and_pictures(built, kind):
    description = built[kind].get_payload()
    assert built[kind]["Description-Content-Type"] == "text/markdown"
    assert relative_targets(description) == []
    assert "| get started | Quick start, " in description
    assert re.findall("(?s)```.*?```", description) == re.findall("(?s)```.*?```", README)


def test_the_readmes_own_links_and_pictures_lead_to_files():
    targets = relative_targets(README)
    assert {"docs/images/web.png", "LICENSE"} <= set(targets)
    assert [path for path in targets if not (ROOT / path.partition("#")[0]).is_file()] == []


def test_the_changelog_has_a_section_for_the_version_that_is_built(built):
    assert built["wheel"]["Version"] == scorpion.__version__
    assert f"\n## {scorpion.__version__}\n" in (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")


def test_the_wheel_has_the_compiled_catalogue_and_the_schema_but_no_translators_files(built):
    suffixes = {Path(name).suffix for name in built["files"]}
    assert suffixes & {".mo", ".sql", ".po", ".pot"} == {".mo", ".sql"}


def test_the_workflows_use_the_oldest_and_the_newest_supported_python(built):
    versions = re.findall(r"Python :: (3\.\d+)", str(built["wheel"].get_all("Classifier")))
    workflow = ROOT / ".github" / "workflows" / "tests.yml"
    if not workflow.exists():
        pytest.skip("the sdist has no workflows")
    assert f'python: ["{versions[0]}", "{versions[-1]}"]' in workflow.read_text(encoding="utf-8")
