name: Packages

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  desktop:
    # The window needs a C library as new as the one that it was built with, so this is the oldest runner.
    runs-on: ubuntu-22.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: make test-dist
      - uses: actions/upload-artifact@v4
        with:
          name: desktop
          path: dist/
          if-no-files-found: error

  android:
    # The runner has the NDK, and names it in ANDROID_NDK_HOME.
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - name: Build and sign with the key in the secrets
        env:
          ANDROID_P12: ${{ secrets.ANDROID_P12 }}
          ANDROID_KEYSTORE_PASSWORD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
          ANDROID_KEYSTORE: ${{ runner.temp }}/signing.p12
        run: |
          [ -z "$ANDROID_P12" ] || echo "$ANDROID_P12" | base64 --decode >"$ANDROID_KEYSTORE"
          make android
      - uses: actions/upload-artifact@v4
        with:
          name: android
          path: dist/
          if-no-files-found: error

  ios:
    runs-on: macos-15
    timeout-minutes: 60
    env:
      IOS_P12: ${{ secrets.IOS_P12 }}
      IOS_P12_PASSWORD: ${{ secrets.IOS_P12_PASSWORD }}
      IOS_MOBILEPROVISION: ${{ secrets.IOS_MOBILEPROVISION }}
      IOS_PROFILE: ${{ vars.IOS_PROFILE }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - name: Take the certificate and the profile from the secrets
        run: |
          if [ -z "$IOS_P12" ] || [ -z "$IOS_MOBILEPROVISION" ]; then
            echo "::error::An iOS package must be signed. See docs/dev/releasing.md for the secrets."
            exit 1
          fi
          keychain=$RUNNER_TEMP/signing.keychain-db
          password=$(uuidgen)
          profiles="$HOME/Library/MobileDevice/Provisioning Profiles"
          mkdir -p "$profiles"
          echo "$IOS_MOBILEPROVISION" | base64 --decode >"$profiles/rookery.mobileprovision"
          echo "$IOS_P12" | base64 --decode >"$RUNNER_TEMP/signing.p12"
          security create-keychain -p "$password" "$keychain"
          security set-keychain-settings "$keychain"
          security import "$RUNNER_TEMP/signing.p12" -k "$keychain" -P "$IOS_P12_PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$password" "$keychain"
          security list-keychains -d user -s "$keychain"
      - run: make ios
      # An artifact keeps no permissions.
      - run: ditto -c -k --keepParent dist/Rookery.app dist/Rookery-ios.zip
      - uses: actions/upload-artifact@v4
        with:
          name: ios
          path: dist/Rookery-ios.zip
          if-no-files-found: error
