# The two commands to know are `make demo` and `make test`. Each installs what it needs.
.PHONY: build demo test test-tools dev unit-tests python-tests sanitizers lint clean
.NOTPARALLEL:

WITH_PYTHON = -DHYMM_PYTHON=ON -DPython_EXECUTABLE=$(CURDIR)/.venv/bin/python
# The tests of the packages build the library again elsewhere, and find it in the cache.
export CCACHE_BASEDIR = $(CURDIR)

build:
	scripts/install-packages.sh build
	cmake --preset release
	cmake --build --preset release --target hymm_cli hymm_live

demo: build
	@scripts/demo.sh "$(DATA)"

test: lint unit-tests sanitizers python-tests

test-tools:
	scripts/install-packages.sh test
	@$(MAKE) --no-print-directory .venv/installed node_modules/.package-lock.json

.venv/installed: pyproject.toml
	python3 -m venv .venv
	.venv/bin/pip install --quiet 'pip>=25.1'
	.venv/bin/pip install --quiet --group test
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

dev: test-tools
	cmake --preset dev $(WITH_PYTHON) -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
	cmake --build --preset dev

unit-tests: dev
	ctest --test-dir build --output-on-failure -j2

python-tests: dev
	.venv/bin/pytest

sanitizers: test-tools
	cmake --preset asan
	cmake --build --preset asan
	ctest --test-dir build-asan --output-on-failure -j2
	cmake --preset tsan
	cmake --build --preset tsan
	ctest --test-dir build-tsan --output-on-failure -R threads

lint: test-tools
	cmake --preset lint $(WITH_PYTHON)
	scripts/lint.sh

clean:
	rm -rf build build-* dist
