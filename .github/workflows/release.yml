# Builds the archives, the wheels and the image. For a tag such as v2.0.0 it also publishes them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  notices:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN"
      - name: The tag is the version
        if: github.ref_type == 'tag'
        run: test "v$(cargo pkgid --locked | sed 's/.*[#@]//')" = "$GITHUB_REF_NAME"
      - run: deploy/collect-notices licenses
      - uses: actions/upload-artifact@v4
        with: { name: licenses, path: licenses, if-no-files-found: error }

  binaries:
    needs: notices
    strategy:
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-python@v6
        with: { python-version: "3.12" }
      - uses: actions/download-artifact@v5
        with: { name: licenses, path: python/givens/licenses }
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: 2_28
          args: --profile dist --out wheels
      - run: python -B tests/deploy/wheel wheels/*.whl
      - name: Pack the binary of the wheel
        run: |
          name=givens-$TARGET
          python -m zipfile --extract wheels/*.whl unpacked
          mkdir "$name" archives
          cp -r unpacked/*.data/scripts/* python/givens/licenses README.md "$name"
          chmod +x "$name"/givens*
          if [[ $RUNNER_OS == Windows ]]; then
            python -m zipfile --create "archives/$name.zip" "$name"
          else
            tar -czf "archives/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with: { name: "wheel-${{ matrix.target }}", path: wheels, if-no-files-found: error }
      - uses: actions/upload-artifact@v4
        with: { name: "archive-${{ matrix.target }}", path: archives, if-no-files-found: error }

  # Docker on macOS and Windows runs these Linux images too.
  image:
    strategy:
      matrix:
        include:
          - { arch: amd64, runner: ubuntu-24.04 }
          - { arch: arm64, runner: ubuntu-24.04-arm }
    runs-on: ${{ matrix.runner }}
    env:
      ARCH: ${{ matrix.arch }}
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - run: docker build --tag "givens:$ARCH" .
      - name: It finds the swapped answers of a PDF
        run: |
          docker run --rm --interactive --read-only "givens:$ARCH" validate --details \
            < docs/examples/proof.pdf > faults || test $? = 1
          grep swapped faults
      - run: docker save --output "$ARCH.tar" "givens:$ARCH"
      - uses: actions/upload-artifact@v4
        with: { name: "image-${{ matrix.arch }}", path: "${{ matrix.arch }}.tar", if-no-files-found: error }

  publish:
    if: github.ref_type == 'tag'
    needs: [binaries, image]
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: write
      packages: write
      id-token: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/download-artifact@v5
        with: { pattern: wheel-*, path: wheels, merge-multiple: true }
      - uses: actions/download-artifact@v5
        with: { pattern: archive-*, path: files, merge-multiple: true }
      - uses: actions/download-artifact@v5
        with: { pattern: image-*, merge-multiple: true }
      - name: The archives and the wheels, with their checksums
        working-directory: files
        run: |
          cp ../wheels/* .
          sha256sum -- givens* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag \
            --notes "CHANGELOG.md has the upgrade steps." -- *
      - name: The image, if the variable IMAGE names it
        if: vars.IMAGE != ''
        env:
          IMAGE: ${{ vars.IMAGE }}
          PASSWORD: ${{ secrets.IMAGE_PASSWORD || github.token }}
          USER: ${{ vars.IMAGE_USER || github.actor }}
        run: |
          name=$IMAGE:${GITHUB_REF_NAME#v}
          docker login "${IMAGE%%/*}" --username "$USER" --password-stdin <<< "$PASSWORD"
          for arch in amd64 arm64; do
            docker load --input "$arch.tar"
            docker tag "givens:$arch" "$name-$arch"
            docker push "$name-$arch"
          done
          docker buildx imagetools create --tag "$name" "$name-amd64" "$name-arm64"
      - name: The wheels, if the variable PUBLISH_WHEELS is true
        if: vars.PUBLISH_WHEELS == 'true'
        uses: pypa/gh-action-pypi-publish@release/v1
        with: { packages-dir: wheels }
