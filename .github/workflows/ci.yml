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
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable && rustup default stable
      - name: Install what is missing, then run cargo xtask ci
        run: bash .ci/run --full
      - uses: EmbarkStudios/cargo-deny-action@v2
        with:
          command: check licenses bans sources

  package:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable && rustup default stable
      - run: cargo xtask package

  languages:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable && rustup default stable
      - name: Install what the runner lacks; it has Go, Kotlin and Swift
        run: |
          sudo apt-get update
          sudo apt-get install --yes clang libc++-dev libc++abi-dev pypy3
          npm install --global typescript
          "$CONDA/bin/conda" create --yes --prefix "$RUNNER_TEMP/python2" --override-channels -c conda-forge python=2.7
          sudo ln -s "$RUNNER_TEMP/python2/bin/python2" /usr/local/bin/
      - run: cargo xtask languages

  oldest-rust:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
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
      - uses: actions/checkout@v7
      - run: rustup update stable && rustup default stable
      - run: cargo clippy --locked --all-targets --all-features -- -D warnings
      - name: Test the libraries, with the NEON kernel
        run: cargo test --locked --workspace --all-features --exclude gridjudge --exclude gridjudge-fuzz --exclude xtask

  other-systems:
    if: github.event_name != 'schedule'
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: rustup update stable && rustup default stable
      - run: cargo clippy --locked --all-targets --all-features -- -D warnings
      - name: Test the libraries, and the command in each language that the runner has
        run: |
          unset CI # With it, a test fails where it would skip a missing tool.
          cargo test --locked --all-features --no-fail-fast

  wheels:
    if: github.event_name != 'schedule'
    strategy:
      fail-fast: false
      matrix:
        # A Linux binary needs a glibc as new as the one it was built on.
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: rustup update stable && rustup default stable
      - name: Build a wheel and an archive, and try both
        run: cargo xtask wheel
      - uses: actions/upload-artifact@v7
        with:
          name: gridjudge-${{ runner.os }}-${{ runner.arch }}
          path: target/dist
          if-no-files-found: error

  portable:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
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
        target: [cleaner, warp-robot, diagonal, sudoku, cleaner-text, warp-robot-text, sudoku-text, reader, description]
    steps:
      - uses: actions/checkout@v7
      - name: Install nightly, for ASan
        run: rustup update stable && rustup toolchain install nightly --profile minimal
      - uses: actions/cache/restore@v6
        with:
          path: fuzz/work
          key: fuzz.${{ matrix.target }}.${{ github.run_id }}
          restore-keys: fuzz.${{ matrix.target }}.
      - run: cargo xtask fuzz ${{ matrix.target }} --time 1h --jobs "$(nproc)"
      - name: Keep the corpus for the next night, also after a finding
        uses: actions/cache/save@v6
        if: always()
        with:
          path: fuzz/work
          key: fuzz.${{ matrix.target }}.${{ github.run_id }}
      - name: Offer it for cargo xtask fuzz --import, and outlive the cache
        uses: actions/upload-artifact@v7
        if: always()
        with:
          name: corpus-${{ matrix.target }}
          path: fuzz/work
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: findings-${{ matrix.target }}
          path: fuzz/findings
