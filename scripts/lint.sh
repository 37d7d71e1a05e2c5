#!/usr/bin/env bash
# Formatters, linters and type checkers, over all code. `make lint` sets them up.
set -euo pipefail

git ls-files -z '*.h' '*.cpp' | xargs -0 clang-format --dry-run --Werror
.venv/bin/ruff check
.venv/bin/ruff format --check
.venv/bin/mypy
npm run --silent check
# Each layer is one unity file there, so that the standard headers are parsed once a layer.
run-clang-tidy -p build-lint -quiet '^(?!.*nanobind)' >build-lint/clang-tidy.log 2>&1 || {
  grep -A3 -E 'error:|warning:' build-lint/clang-tidy.log
  exit 1
}
