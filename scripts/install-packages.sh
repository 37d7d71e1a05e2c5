#!/usr/bin/env bash
# Installs what is missing of the Debian or Ubuntu packages that hymm needs.
# Usage: install-packages.sh [build|test|arm64|list-libraries]
set -euo pipefail

libraries=(
  libhwy-dev libeigen3-dev libfmt-dev libxxhash-dev nlohmann-json3-dev libcli11-dev libutf8proc-dev
  libsndfile1-dev libsoxr-dev portaudio19-dev libmpg123-dev
  libleptonica-dev libpng-dev libjpeg-dev libexif-dev libcsv-dev libcpp-httplib-dev
)
if [[ ${1:-} == list-libraries ]]; then
  echo "${libraries[@]}"
  exit 0
fi

packages=(g++ cmake ninja-build pkg-config "${libraries[@]}" ffmpeg espeak-ng)
[[ ${1:-} == arm64 ]] && packages+=(g++-aarch64-linux-gnu qemu-user)
if [[ ${1:-build} == test ]]; then
  packages+=(
    libgtest-dev libgmock-dev librapidcheck-dev libkissfft-dev libbenchmark-dev
    clang clang-format clang-tidy libclang-rt-dev ccache git file dpkg-dev time
    python3-dev python3-venv sox imagemagick chromium libasound2-plugins
  )
  command -v npm >/dev/null || packages+=(npm)
fi

if ! command -v apt-get >/dev/null; then
  echo "This is not Debian or Ubuntu; going on as if these were installed: ${packages[*]}" >&2
  exit 0
fi
# A simulated install also knows which names other packages provide.
if plan=$(apt-get install --simulate --no-upgrade --no-install-recommends "${packages[@]}" 2>/dev/null) &&
  ! grep -q '^Inst ' <<<"$plan"; then
  exit 0
fi
as_root=(env DEBIAN_FRONTEND=noninteractive)
((EUID == 0)) || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -y -qq --no-upgrade --no-install-recommends "${packages[@]}"
