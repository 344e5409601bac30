name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions: {}

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    name: Python ${{ matrix.python }} on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    permissions:
      contents: read # To check the source out.
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.10", "3.14"]
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install nox
      - run: nox
      - run: nox -R -s "tests-$PYTHON" -- -m slow
        shell: bash
        env:
          PYTHON: ${{ matrix.python }}

  linux:
    name: nox -s ${{ matrix.session }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read # To check the source out.
    strategy:
      fail-fast: false
      matrix:
        include:
          - session: postgres
            packages: postgresql
          - session: browser
            packages: nginx-light fonts-liberation
    env:
      # The runner comes with Chrome and npm.
      CHROMIUM: /usr/bin/google-chrome
      PACKAGES: ${{ matrix.packages }}
      SESSION: ${{ matrix.session }}
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
          fetch-depth: 0 # A browser test upgrades a site that release 1.2 exports.
      - uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
        with:
          python-version: "3.14"
      - run: sudo apt-get update && echo "$PACKAGES" | xargs sudo apt-get install -y
      - run: python -m pip install nox
      - run: nox -s "$SESSION"
