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
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --privileged # The tests start Slurm in namespaces of its own.
    timeout-minutes: ${{ github.event_name == 'schedule' && 360 || 45 }}
    steps:
      - run: apt-get update && apt-get install --yes git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run ${{ github.event_name == 'schedule' && 'nightly' || '' }}
