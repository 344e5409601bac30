"""`nox` lints, checks types, tests on this Python and builds the docs; `nox -l` lists the rest."""

import shutil
import sys
import tarfile
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.default_venv_backend = "virtualenv"
nox.options.error_on_missing_interpreters = False

PROJECT = nox.project.load_toml("pyproject.toml")
PYTHONS = nox.project.python_versions(PROJECT)
EXTRAS = f"[{','.join(PROJECT['project']['optional-dependencies'])}]"
THIS_PYTHON = "{}.{}".format(*sys.version_info)
IN_PARALLEL = ("--numprocesses=logical", "--maxprocesses=4", "--dist=worksteal")

nox.options.sessions = ["lint", "types", "docs", f"tests-{THIS_PYTHON}"]


def group(name: str) -> tuple[str, ...]:
    return nox.project.dependency_groups(PROJECT, name)


@nox.session
def lint(session: nox.Session) -> None:
    """Run ruff on all the code."""
    session.install(*group("lint"))
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")


@nox.session
def types(session: nox.Session) -> None:
    """Run mypy --strict on the source, and mypy and pyright on the calls that users write."""
    session.install(f".{EXTRAS}", *group("types"))
    session.run("mypy", "--strict", "src", "tests/package/typing_cases.py")
    session.run("pyright", "tests/package/typing_cases.py")


@nox.session(python=sorted({*PYTHONS, THIS_PYTHON}))
def tests(session: nox.Session) -> None:
    """Run pytest on each Python that is present."""
    session.install(f".{EXTRAS}", *group("tests"))
    session.run("pytest", *IN_PARALLEL, *session.posargs)


def install_compiled(session: nox.Session, *more: str) -> None:
    wheels = Path(session.create_tmp(), "wheels")
    shutil.rmtree(wheels, ignore_errors=True)
    env = {"HATCH_BUILD_HOOKS_ENABLE": "1"}
    session.run("pip", "wheel", "-q", "--no-deps", "-w", str(wheels), ".", env=env)
    session.install(f"{next(wheels.iterdir())}{EXTRAS}", *more)


@nox.session
def compiled(session: nox.Session) -> None:
    """Run pytest on the compiled wheel. Needs a C compiler."""
    install_compiled(session, *group("tests"))
    assert "(compiled)" in str(session.run("scorpion", "--version", silent=True))
    session.run("pytest", *IN_PARALLEL, *session.posargs)


@nox.session
def docs(session: nox.Session) -> None:
    """Build the manual into docs/_build/html and run its examples."""
    session.install(f".{EXTRAS}", *group("docs"))
    for builder in ("html", "doctest"):
        session.run("sphinx-build", "-EWqb", builder, "docs", f"docs/_build/{builder}")


def install_node_tools(session: nox.Session) -> None:
    session.run("npm", "install", "--no-audit", "--no-fund", "--no-package-lock", external=True)


@nox.session
def generate(session: nox.Session) -> None:
    """Renew the protocol's schema and declarations, and the catalogues. Needs npm."""
    session.install("-e", ".", *group("generate"))
    install_node_tools(session)
    session.run("python", "-m", "tests.package.generated")


@nox.session
def browser(session: nox.Session) -> None:
    """Lint the page, and play it in Chromium, served and exported. Needs Chromium and npm."""
    session.install(".", *group("browser"))
    install_node_tools(session)
    session.run("npx", "biome", "ci", "--error-on-warnings", external=True)
    session.run("npx", "tsc", external=True)
    session.run("pytest", "tests/browser", *session.posargs)


@nox.session
def engines(session: nox.Session) -> None:
    """Win a game in Firefox and in WebKitGTK. Needs them, WebKit's driver, Xvfb and npm."""
    session.install(".", *group("engines"))
    install_node_tools(session)
    screen = ("xvfb-run", "-a", "-s", "-screen 0 1280x1100x24")
    session.run(*screen, "pytest", "tests/engines", *session.posargs, external=True)


def build_distributions(session: nox.Session) -> None:
    session.install(*group("build"))
    shutil.rmtree("dist", ignore_errors=True)
    session.run("python", "-m", "build")
    session.run("twine", "check", "--strict", *map(str, Path("dist").iterdir()))


@nox.session
def build(session: nox.Session) -> None:
    """Build the wheel and the sdist into dist/ and check them."""
    build_distributions(session)


@nox.session(python=PYTHONS)
def sdist(session: nox.Session) -> None:
    """Test the unpacked sdist; on the oldest Python, with the oldest attrs allowed."""
    build_distributions(session)
    folder = Path(session.create_tmp())
    with tarfile.open(next(Path("dist").glob("*.tar.gz"))) as archive:
        archive.extractall(folder, filter="data")
    session.chdir(next(folder.iterdir()))
    oldest = [need.replace(">=", "==") for need in PROJECT["project"]["dependencies"]]
    session.install(
        f".{EXTRAS}", *group("tests"), *(oldest if session.python == PYTHONS[0] else ())
    )
    session.run("pytest", "-q")


@nox.session
def bench(session: nox.Session) -> None:
    """Measure the speed targets."""
    session.install(".[gym]", *group("bench"))
    session.run("python", "tests/benchmarks/run.py", *session.posargs)


@nox.session
def builds(session: nox.Session) -> None:
    """Check that the two builds give the same answers, and measure one against the other."""
    install_compiled(session, *group("bench"))
    session.run("python", "tests/benchmarks/builds.py", *session.posargs)


@nox.session
def figures(session: nox.Session) -> None:
    """Measure the manual's figures for hints and the coach."""
    session.install(".")
    session.run("python", "tests/benchmarks/players.py", *session.posargs)


@nox.session
def coach(session: nox.Session) -> None:
    """Measure how true the odds are, and how many moves a review leaves unknown."""
    session.install(".")
    session.run("python", "tests/benchmarks/coach.py", *session.posargs)


@nox.session
def variants(session: nox.Session) -> None:
    """Measure the solver in mid-game, where moves can be taken back."""
    session.install(".")
    session.run("python", "tests/benchmarks/variants.py", *session.posargs)


@nox.session
def train(session: nox.Session) -> None:
    """Train the learned bot's networks from nothing, and write them into the source."""
    session.install("-e", ".", "numpy")
    env = {"OPENBLAS_NUM_THREADS": "1"}
    session.run("python", "training/train.py", *session.posargs, env=env)


@nox.session
def soundness(session: nox.Session) -> None:
    """Check the solver on every recorded verdict, and on six times the usual positions."""
    session.install(f".{EXTRAS}", *group("tests"))
    env = {"ALL_RECORDED_VERDICTS": "1", "SOUNDNESS_SCALE": "6"}
    session.run("pytest", "tests/solver", *session.posargs, env=env)


@nox.session
def mutants(session: nox.Session) -> None:
    """Loosen each condition of each proof in turn, and check that a test fails."""
    session.install(f".{EXTRAS}", *group("tests"))
    session.run("python", "-m", "tests.stress.mutants", *session.posargs)


@nox.session
def stress(session: nox.Session) -> None:
    """Make a million random moves, read the largest input, and kill a store's writers."""
    session.install(f".{EXTRAS}", *group("tests"))
    session.run("python", "-m", "tests.stress.random_play")
    session.run("python", "-m", "tests.stress.huge_input")
    session.run("python", "-m", "tests.stress.kills")


@nox.session
def fuzz(session: nox.Session) -> None:
    """Fuzz every reader with atheris, for 300 seconds or as many as are given."""
    session.install(".[strategies]", *group("fuzz"))
    session.run("python", "-m", "tests.stress.fuzz", *session.posargs)
