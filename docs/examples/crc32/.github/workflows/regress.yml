# Gates merges on suite.toml. The variable PQVP_DEB_URL says where your build of the package is.
name: Regression

on: [push, pull_request]

permissions:
  contents: read

jobs:
  regress:
    runs-on: ubuntu-latest
    container: debian:12
    env:
      PQVP_CACHE_DIR: /tmp/pqvp-cache
    steps:
      - uses: actions/checkout@v4
      - name: Install pqvp
        env:
          URL: ${{ vars.PQVP_DEB_URL }}
        run: |
          apt-get update && apt-get install --yes curl
          curl --fail --location --output /tmp/pqvp.deb "$URL"
          apt-get install --yes /tmp/pqvp.deb
      - uses: actions/cache@v4
        with:
          path: /tmp/pqvp-cache
          key: rtl-${{ hashFiles('rtl/**') }}
          restore-keys: rtl-
      - run: cmake -B build -G Ninja && cmake --build build
      - run: pqvp regress suite.toml --out results --markdown summary.md
      - if: always()
        run: cat summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: results
          path: results
