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
      # Windows does not come with the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - name: Keep the line ends of the files that are built in
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable
      - run: cargo install --locked --path . --root stage
      - name: Play the quick start outside the checkout
        run: cd "$RUNNER_TEMP" && "$GITHUB_WORKSPACE/stage/bin/evochamber" run --backend cpu
      - name: Check the rules' signature, which is the same on every system
        run: stage/bin/evochamber bench 3m --backend cpu
      - name: Try the shaders, if the runner has an adapter
        continue-on-error: true
        timeout-minutes: 10
        run: stage/bin/evochamber bench 3m --backend gpu
      - name: Pack it, as a zip for Explorer or a tar that keeps the permission to run
        run: |
          mv stage/bin "$NAME"
          cp -r ./*.md LICENSE-* docs "$NAME"
          if [[ $RUNNER_OS == Windows ]]; then 7z a "$NAME.zip" "$NAME"; else tar -czf "$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: ${{ env.NAME }}.*
          if-no-files-found: error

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
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" ./evochamber-*
        env:
          GH_TOKEN: ${{ github.token }}
