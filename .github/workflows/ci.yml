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

  oldest-rust:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Install the Rust that Cargo.toml names
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal
          rustup default "$version"
      - run: cargo check --locked --workspace --all-targets --all-features
      - name: Test the libraries
        run: cargo test --locked --workspace --all-features --exclude gridjudge --exclude gridjudge-fuzz --exclude xtask

  aarch64:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - run: cargo clippy --locked --all-targets --all-features -- -D warnings
      - name: Test the libraries, with the NEON kernel
        run: cargo test --locked --workspace --all-features --exclude gridjudge --exclude gridjudge-fuzz --exclude xtask

  portable:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install nightly --profile minimal --component miri,rust-src --target x86_64-unknown-none
      - name: Build for a soft-float target
        run: cargo +nightly build --locked --no-default-features --target x86_64-unknown-none -p gridjudge-cleaner -p gridjudge-warp-robot -p gridjudge-diagonal -p gridjudge-sudoku
      - name: Run the documented examples under Miri
        run: cargo +nightly miri test --locked --doc -p gridjudge-diagonal -p gridjudge-sudoku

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
