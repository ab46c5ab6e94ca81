name: CI

on:
  push:
  pull_request:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  ci:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - name: Install what is missing, then run cargo xtask ci
        run: bash .ci/run
      - uses: EmbarkStudios/cargo-deny-action@v2
        with:
          command: check licenses bans sources

  fuzz:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        target: [cleaner, warp-robot, diagonal, sudoku, cleaner-text, warp-robot-text, sudoku-text, reader]
    steps:
      - uses: actions/checkout@v4
      - name: Install nightly, for ASan
        run: rustup update stable && rustup toolchain install nightly --profile minimal
      - uses: actions/cache@v4
        with:
          path: fuzz/work
          key: fuzz.${{ matrix.target }}.${{ github.run_id }}
          restore-keys: fuzz.${{ matrix.target }}.
      - run: cargo xtask fuzz ${{ matrix.target }} --time 1h --jobs "$(nproc)"
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: findings-${{ matrix.target }}
          path: fuzz/findings
