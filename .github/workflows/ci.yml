# To publish the site from main: under Settings, set Pages' source to "GitHub Actions",
# and add the repository variable PUBLISH_SITE with the value true.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      matrix:
        python: ["3.11", "3.14"] # uv.lock gives these different NumPy and scikit-learn versions
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: .ci/run

  other-systems:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    env:
      PYTHONUTF8: "1" # for the tests' own files
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install -qU --target .uv uv
      - run: ./.uv/bin/uv run --no-dev lessonlib start --no-launch
      # The last digits differ between systems, so here a lesson need only run without an error.
      - run: ./.uv/bin/uv run pytest --nbval-lax -m "slow or not slow" lessonlib tests/metrics tests/intervals tests/exercises tests/course tests/marking notebooks

  # Built again, now that its address is known: each notebook installs the course from there.
  site:
    if: github.ref == 'refs/heads/main' && vars.PUBLISH_SITE == 'true'
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - id: pages
        uses: actions/configure-pages@v6
      - run: python -m pip install -qU --target .uv uv
      - run: .uv/bin/uv run --locked sphinx-build -W -d build/doctrees -D "html_baseurl=$ADDRESS" docs build/site
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/site

  publish:
    needs: site
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
