"""`nox` lints, checks types, tests on this Python and builds the docs; `nox -l` lists the rest."""

import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.default_venv_backend = "virtualenv"
nox.options.error_on_missing_interpreters = False

PROJECT = nox.project.load_toml("pyproject.toml")
PYTHONS = nox.project.python_versions(PROJECT)
EXTRAS = f"[{','.join(PROJECT['project']['optional-dependencies'])}]"
THIS_PYTHON = "{}.{}".format(*sys.version_info)
BROWSER_TESTS = "tests/browser"
IN_PARALLEL = ("--numprocesses=logical", "--maxprocesses=4", "--dist=worksteal")

nox.options.sessions = ["lint", "types", "docs", f"tests-{THIS_PYTHON}"]


def install(session: nox.Session, *packages: str) -> None:
    """Install packages without compiling them, because most of their modules are never used."""
    session.install("--no-compile", *packages)
    # Python must then be allowed to cache the modules that it does import.
    session.env["PYTHONDONTWRITEBYTECODE"] = None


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
    install(session, f".{EXTRAS}", *group("types"))
    session.run("mypy", "--strict", "src", "tests/package/typing_cases.py")
    session.run("pyright", "tests/package/typing_cases.py")


@nox.session(python=sorted({*PYTHONS, THIS_PYTHON}))
def tests(session: nox.Session) -> None:
    """Run pytest on each Python that is present."""
    install(session, f".{EXTRAS}", *group("tests"))
    session.run("pytest", *IN_PARALLEL, *session.posargs)


def install_compiled(session: nox.Session, *more: str) -> None:
    wheels = Path(session.create_tmp(), "wheels")
    env = {"HATCH_BUILD_HOOKS_ENABLE": "1"}
    session.run_install("pip", "wheel", "-q", "--no-deps", "-w", str(wheels), ".", env=env)
    install(session, f"{next(wheels.iterdir())}{EXTRAS}", *more)


@nox.session
def compiled(session: nox.Session) -> None:
    """Run pytest on the compiled wheel. Needs a C compiler."""
    install_compiled(session, *group("tests"))
    assert "(compiled)" in str(session.run("scorpion", "--version", silent=True))
    session.run("pytest", *IN_PARALLEL, *session.posargs)


@nox.session
def postgres(session: nox.Session) -> None:
    """Run the store's tests on a temporary PostgreSQL server. Needs PostgreSQL installed."""
    install(session, f".{EXTRAS}", *group("postgres"))
    paths = session.posargs or ["tests/store", "tests/examples/test_chat_bot.py"]
    session.run("pytest", *IN_PARALLEL, *paths, env={"SCORPION_TEST_DATABASE": "postgres"})


@nox.session
def docs(session: nox.Session) -> None:
    """Build the manual into docs/_build/html and run its examples."""
    install(session, f".{EXTRAS}", *group("docs"))
    shutil.rmtree("docs/_build", ignore_errors=True)
    for builder in ("html", "doctest"):
        session.run("sphinx-build", "-M", builder, "docs", "docs/_build", "-Wq")


def install_node_tools(session: nox.Session) -> None:
    with session.chdir(BROWSER_TESTS):
        session.run("npm", "install", "--no-audit", "--no-fund", "--no-package-lock", external=True)


@nox.session
def generate(session: nox.Session) -> None:
    """Renew the protocol's schema and declarations, and the catalogues. Needs npm."""
    session.install("-e", ".", *group("generate"))
    install_node_tools(session)
    session.run("python", "-m", "tools.generate")


@nox.session
def browser(session: nox.Session) -> None:
    """Lint the page, and play it in Chromium, served and exported. Needs Chromium and npm."""
    install(session, ".", *group("browser"))
    install_node_tools(session)
    npx = ("npx", "--prefix", BROWSER_TESTS)
    lint_options = ("--error-on-warnings", "--config-path", BROWSER_TESTS)
    session.run(*npx, "biome", "ci", *lint_options, "src/scorpion/_web", external=True)
    session.run(*npx, "tsc", "--project", BROWSER_TESTS, external=True)
    screen: tuple[str, ...] = ()
    if any("firefox_and_webkit" in argument for argument in session.posargs):
        session.install(*group("other-browsers"))
        screen = ("xvfb-run", "-a", "-s", "-screen 0 1280x1100x24")
    arguments = session.posargs or [*IN_PARALLEL, BROWSER_TESTS]
    session.run(*screen, "pytest", *arguments, external=True)


@nox.session
def release(session: nox.Session) -> None:
    """Do one step of the release workflow: `pure [TAG]`, `compiled` or `check`."""
    match session.posargs:
        case ["pure", *tags]:
            build_pure(session, tags)
        case ["compiled", *options]:
            session.install(*group("release"))
            session.run("cibuildwheel", "--output-dir", "dist", *options)
        case ["check"]:
            check_workflows(session)
        case _:
            session.error("after --, name one of: pure, compiled, check")


def build_pure(session: nox.Session, tags: list[str]) -> None:
    """Build the sdist, build the pure wheel from it, and run the sdist's tests on that wheel."""
    session.install("build", "twine")
    shutil.rmtree("dist", ignore_errors=True)
    session.run("python", "-m", "build")
    (sdist,), (wheel,) = Path("dist").glob("*.tar.gz"), Path("dist").glob("*.whl")
    version = wheel.name.split("-")[1]
    if tags and tags != [f"v{version}"]:
        session.error(f"the tag is {tags[0]}, but the version in the source is {version}")
    session.run("twine", "check", "--strict", str(sdist), str(wheel))
    is_oldest_python = PYTHONS[0] == THIS_PYTHON
    oldest = [need.replace(">=", "==") for need in PROJECT["project"]["dependencies"]]
    session.install(f"{wheel}{EXTRAS}", *group("tests"), *(oldest if is_oldest_python else ()))
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(sdist) as archive:
            archive.extractall(folder, filter="data")
        with session.chdir(next(Path(folder).iterdir())):
            session.run("pytest", "-q", *IN_PARALLEL)


def check_workflows(session: nox.Session) -> None:
    """This needs actionlint on the PATH."""
    session.install("zizmor", *group("release"))
    workflows = sorted(map(str, Path(".github/workflows").iterdir()))
    session.run("actionlint", *workflows, external=True)
    session.run("zizmor", "--offline", "--persona=pedantic", *workflows)
    for platform in ("linux", "macos", "windows"):
        session.run("cibuildwheel", "--print-build-identifiers", "--platform", platform)


def chosen_script(session: nox.Session, folder: str) -> tuple[str, list[str]]:
    """Return the script of that folder of tools/ that the first argument names, and the rest."""
    names = sorted(path.stem for path in Path("tools", folder).glob("*.py"))
    name, *arguments = session.posargs or [""]
    if name not in names:
        session.error(f"after --, name one of: {', '.join(names)}")
    return name, arguments


@nox.session
def bench(session: nox.Session) -> None:
    """Run a script of tools/benchmarks, as in `nox -s bench -- speed play`."""
    name, arguments = chosen_script(session, "benchmarks")
    if name == "builds":
        install_compiled(session, *group("bench"))
    elif name in ("loading", "store"):
        session.install(f".{EXTRAS}", *group("browser"), *group("bench"))
        install_node_tools(session)
    else:
        session.install(f".{EXTRAS}", *group("bench"))
    session.run("python", "-m", f"tools.benchmarks.{name}", *arguments)


@nox.session
def stress(session: nox.Session) -> None:
    """Run a script of tools/stress, as in `nox -s stress -- mutants`."""
    name, arguments = chosen_script(session, "stress")
    more = {"fuzz": group("fuzz"), "page": group("browser")}.get(name, ())
    session.install(f".{EXTRAS}", *group("tests"), *more)
    if name == "page":
        install_node_tools(session)
    session.run("python", "-m", f"tools.stress.{name}", *arguments)


@nox.session
def train(session: nox.Session) -> None:
    """Train the learned bot's networks from nothing, or with `lines`, tune the line search."""
    session.install("-e", ".", "numpy")
    env = {"OPENBLAS_NUM_THREADS": "1"}
    match session.posargs:
        case ["lines", *arguments]:
            session.run("python", "-m", "tools.training.lines", *arguments)
        case networks:
            session.run("python", "-m", "tools.training.train", *networks, env=env)
