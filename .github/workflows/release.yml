name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  GOFLAGS: -trimpath -buildvcs=false

jobs:
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - name: Check the tag against FyneApp.toml
        run: |
          . packaging/common.sh
          [ "$GITHUB_REF_NAME" = "v$(detail Version)" ] || fail "The tag must be v$(detail Version)."

  test:
    needs: version
    uses: ./.github/workflows/test.yml

  linux:
    needs: version
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    # Debian 12's C library is old enough for the packages to run on Ubuntu 22.04.
    # The test of the .deb mounts folders, which takes privileges.
    container:
      image: debian:12
      options: --privileged
    steps:
      - run: apt-get update -qq && apt-get install -y -qq ca-certificates git make
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 26
      - uses: actions/setup-go@v6
        with:
          go-version: 1.27.x
          cache: false
      - run: make test-deb
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist/tickmark*
          if-no-files-found: error

  windows:
    needs: version
    runs-on: windows-2025
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 26
      - uses: actions/setup-go@v6
        with:
          go-version: 1.27.x
          cache: false
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          path-type: inherit
          install: make zip mingw-w64-ucrt-x86_64-gcc mingw-w64-ucrt-x86_64-nsis mingw-w64-ucrt-x86_64-mesa
      - name: Build and install
        shell: msys2 {0}
        run: make install test-tools
      - name: Run a job in the installed app
        shell: msys2 {0}
        run: |
          installed=$(cygpath "$LOCALAPPDATA")/Programs/Tickmark
          # The runner has no OpenGL of its own.
          cp /ucrt64/bin/opengl32.dll "$installed"
          TICKMARK_TEST_CLAUDE=$(echo "$PWD"/.tools/claude-*/claude.exe) go run ./scripts/smoke "$installed/tickmark.exe"
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: dist/Tickmark-*
          if-no-files-found: error

  macos:
    needs: version
    runs-on: ${{ vars.MACOS_RUNNER || 'macos-15' }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 26
      - uses: actions/setup-go@v6
        with:
          go-version: 1.27.x
          cache: false
      - name: Import the signing certificate, if there is one
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          CERTIFICATE_PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
        run: |
          [ -n "$CERTIFICATE" ] || exit 0
          keychain=$RUNNER_TEMP/signing.keychain-db
          password=$(uuidgen)
          printf '%s' "$CERTIFICATE" | base64 --decode >"$RUNNER_TEMP/signing.p12"
          security create-keychain -p "$password" "$keychain"
          security set-keychain-settings -t 3600 "$keychain"
          security unlock-keychain -p "$password" "$keychain"
          security import "$RUNNER_TEMP/signing.p12" -k "$keychain" -P "$CERTIFICATE_PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$password" "$keychain" >/dev/null
          security list-keychains -d user -s "$keychain"
          rm "$RUNNER_TEMP/signing.p12"
      - name: Build and test the disk image
        env:
          MACOS_SIGN_IDENTITY: ${{ secrets.MACOS_SIGN_IDENTITY }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          APPLE_APP_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: |
          make package
          packaging/macos/test
      # GLFW opens no window on a hosted Mac, which has no graphics card (glfw/glfw#2570).
      - name: Run a job in the packaged app
        if: runner.environment == 'self-hosted'
        run: |
          make test-tools
          TICKMARK_TEST_CLAUDE=$(echo "$PWD"/.tools/claude-*/claude) go run ./scripts/smoke dist/test/Tickmark.app/Contents/MacOS/tickmark
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: dist/*.dmg
          if-no-files-found: error

  draft:
    needs: [test, linux, windows, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: packaging/checksums
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes --title "Tickmark ${GITHUB_REF_NAME#v}"
