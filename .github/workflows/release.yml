# Binaries for those who have no Rust. Each has played the quick start on its own system.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest image, so that the binary needs no recent glibc.
          - { runner: ubuntu-22.04, system: linux-x86_64 }
          - { runner: macos-latest, system: macos-arm64 }
          - { runner: windows-latest, system: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      NAME: evochamber-${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo install --locked --path . --root stage
      - name: Play the quick start outside the checkout
        run: cd "$RUNNER_TEMP" && "$GITHUB_WORKSPACE/stage/bin/evochamber" run --backend cpu
      - name: Pack it, which keeps its permission to run
        run: |
          mv stage/bin "$NAME"
          cp -r README.md LICENSE-* docs "$NAME"
          tar -czf "$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: ${{ env.NAME }}.tar.gz

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" ./*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
