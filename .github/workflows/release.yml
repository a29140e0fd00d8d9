name: release
on:
  push:
    tags: ['v*']

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  binary:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-latest, target: x86_64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: ampgen${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: cargo build --release --locked --target "$TARGET"
      - run: |
          cp "target/$TARGET/release/$PROGRAM" .
          tar -czf "ampgen-$TARGET.tar.gz" "$PROGRAM" LICENSE
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: ampgen-*.tar.gz
          if-no-files-found: error

  package:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: editors/vscode/build
      - run: cp target/npm/*.tgz target/vscode/*.vsix .
      - uses: actions/upload-artifact@v7
        with:
          name: npm
          path: ampgen-*
          if-no-files-found: error

  release:
    needs: [binary, package]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum ampgen-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes ampgen-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
