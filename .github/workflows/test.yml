name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # On Ubuntu, apt's chromium is only a stub for a snap.
    container: rust:1.100-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: tests/run
