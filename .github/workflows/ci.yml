name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 2 * * *"

permissions:
  contents: read

jobs:
  test:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - run: apt-get update && apt-get install --yes git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE" && .ci/run

  nightly:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 360
    steps:
      - uses: actions/checkout@v4
      - run: ./bootstrap nightly
