PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
# A stale binary silently shadows an edited source, so every target that runs the program depends on these.
KERNELS := $(shell grep -rlE '^(. cython: |import cython)' rogue_path --include='*.py' --include='*.pyx')
CATALOGUES := $(patsubst %.po,%.mo,$(wildcard rogue_path/views/locale/*/LC_MESSAGES/*.po))

.PHONY: demo quick test test-checked test-install lint pictures bench clean

demo: $(VENV)/built
	$(BIN)/rogue-path trace maps/sample.txt

# The edit loop: a few cases of each test, no corpus, and none of the tests that tests/conftest.py lists as slow.
quick: $(VENV)/built $(VENV)/has-test $(CATALOGUES)
	ROGUE_PATH_TEST_MODE=quick $(BIN)/pytest -n auto -rfE

test: $(VENV)/built $(VENV)/has-test $(CATALOGUES)
	$(BIN)/pytest -n auto

# Proves that the checks are on: the last buffer is a byte short.
export OUT_OF_BOUNDS := from rogue_path.pathfinding._compiled.tables import fill_exits; fill_exits(bytes(2), 2, bytes(256), bytearray(1))

# The kernel's tests, on a copy compiled with Cython's bounds and overflow checks.
# Cython 3.3's overflow guard for abs() names an undefined `None`; defining it turns off only that guard.
test-checked: $(VENV)/built $(VENV)/has-test
	rm -rf .checked && mkdir .checked
	cp -r rogue_path tests maps pyproject.toml setup.py README.md LICENSE .checked
	cd .checked && find . \( -name '*.so' -o -name '*.c' \) -delete
	cd .checked && perl -pi -e 's/boundscheck=False/boundscheck=True, overflowcheck=True/; s/initializedcheck=False/initializedcheck=True/; s/"-O3"/"-O1", "-DNone=0"/' $(KERNELS) setup.py
	cd .checked && ../$(BIN)/pip install -q --no-deps --target site . && rm -rf rogue_path
	cd .checked && PYTHONPATH=site ../$(BIN)/python -c "$$OUT_OF_BOUNDS" 2>&1 | grep -q 'Out of bounds'
	cd .checked && ROGUE_PATH_CORPUS=$${ROGUE_PATH_CORPUS:-$(CURDIR)/../shared/corpus} PYTHONPATH=site ../$(BIN)/pytest -m kernel

# Installs the last commit outside the checkout: as a wheel, with a fetched compiler, with none, and with the lowest dependencies.
test-install: $(VENV)/built $(VENV)/has-test
	$(BIN)/pytest -m install

lint: $(VENV)/built $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32
	$(BIN)/lint-imports
	npx --yes @biomejs/biome@2 ci --error-on-warnings --config-path .ci/biome.json rogue_path/views/render/html/scripts rogue_path/views/render/html/styles

pictures: $(VENV)/built
	$(BIN)/rogue-path reach maps/market.txt --explain -o docs/images/market-explain.png
	$(BIN)/rogue-path reach maps/open-field.txt -o docs/images/open-field-reach.png
	$(BIN)/rogue-path survey maps/market.txt --metric one-way -o docs/images/market-survey.png
	$(BIN)/rogue-path compare maps/detour.txt --rules astar -o docs/images/detour-compare.png
	$(BIN)/rogue-path route maps/dungeon.txt -o docs/images/dungeon-route.png
	$(BIN)/rogue-path show docs/examples/client/data.grf:riverside -o docs/images/client-water.png
	$(BIN)/rogue-path spots maps/cliff.txt -o docs/images/cliff-spots.png
	$(BIN)/rogue-path show maps/.server:town --scripts -o docs/images/town-scripts.png
	$(BIN)/rogue-path trace maps/sample.txt -o docs/images/sample-trace.gif
	$(BIN)/rogue-path reach maps/market.txt --explain --crop 4,4,21,12 --lang ja --title '屋台の裏には届かない' -o docs/images/market-crop.svg

# Installed as users have it, since an editable install slows every start.
bench:
	$(PYTHON) -m venv .venv-bench
	rm -rf build
	.venv-bench/bin/pip install -q '.[bench]'
	.venv-bench/bin/python benchmarks/run.py $(ONLY)

clean:
	rm -rf $(VENV) .venv-last-release .venv-bench .checked build dist *.egg-info
	find rogue_path \( -name '*.so' -o -name '*.c' \) -delete

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/built: pyproject.toml setup.py $(KERNELS) | $(BIN)/python
	@echo "Installing the dependencies and compiling the search. This takes a minute or two, and is done again only after an edit to compiled code."
	find rogue_path \( -name '*.so' -o -name '*.c' \) -delete
	$(BIN)/pip install -q -e .
	touch $@

%.mo: %.po | $(VENV)/has-test
	$(BIN)/pybabel -q compile -i $< -o $@ -l $(word 4,$(subst /, ,$<))

# Installs one list of optional dependencies, without compiling the package again.
$(VENV)/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q $$($(BIN)/python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['optional-dependencies']['$*'])")
	touch $@
