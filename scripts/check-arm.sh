#!/usr/bin/env bash
# Cross-compiles hymm for 64-bit Arm, and checks under qemu that it answers as build/hymm does.
# Usage: [PYTHON=one-with-numpy-and-pillow] check-arm.sh [CMAKE_OPTION...]
set -euo pipefail
cd "$(dirname "$0")/.."
sysroot=$PWD/build-arm64/sysroot

# apt gets a state of its own, in which nothing is installed, so the machine's libraries stay put.
unpack_libraries() {
  local state=$PWD/build-arm64/apt
  mkdir -p "$state"/{lists,archives}/partial "$sysroot.new"
  touch "$state/status"
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
    -o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state")
  local libraries
  read -ra libraries < <(scripts/install-packages.sh list-libraries)
  "${apt[@]}" update
  "${apt[@]}" install --download-only --no-install-recommends libc6-dev "${libraries[@]}"
  for package in "$state"/archives/*.deb; do dpkg -x "$package" "$sysroot.new"; done
  # Absolute links would lead out of the tree.
  find "$sysroot.new" -type l -lname '/*' | while read -r link; do
    ln -sfn "$sysroot$(readlink "$link")" "$link"
  done
  mv "$sysroot.new" "$sysroot"
  rm -r "$state"
}

scripts/install-packages.sh arm64
[[ -d $sysroot ]] || unpack_libraries
cmake --preset arm64 "$@"
cmake --build --preset arm64
"${PYTHON:-.venv/bin/python}" bench/same_answers.py qemu-aarch64 -L "$sysroot" build-arm64/hymm
