name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      - name: Run every check, and build
        if: runner.os == 'Linux'
        run: sudo env "PATH=$PATH" "LD_LIBRARY_PATH=$LD_LIBRARY_PATH" .ci/run

      - name: Test, and build
        if: runner.os != 'Linux'
        run: |
          python -m pip install -e ".[test,dev]"
          python -m pytest
          python -m PyInstaller --noconfirm build_exe.spec

      # An upload forgets that a file is executable, and an archive does not.
      - name: Try the executable, and pack it
        run: |
          mkdir release
          case "$RUNNER_OS" in
            Linux) program=dist/pylife; tar -czf release/pylife-linux.tar.gz -C dist pylife ;;
            Windows) program=dist/pylife.exe; cp "$program" release/ ;;
            macOS) program=dist/pylife.app/Contents/MacOS/pylife; ditto -ck --keepParent dist/pylife.app release/pylife-macos.zip ;;
          esac
          "$program" run diehard --until-settled | grep "generation: 130"
          "$program" --version | grep compiled

      - name: Build the wheel
        run: python -m pip wheel --no-deps --wheel-dir release .

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: release/

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: release
          merge-multiple: true
      - name: Attach the executables and the wheels to the tag's release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" release/* --clobber
