PYTHON ?= python3
BIN := .venv/bin
LINKED := .venv/linked/warcouncil
FLOORS := .venv/floors

# The tests start about a hundred processes, and each would otherwise compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint types scripts links floors bench screenshots clean

run: .venv/.app
	$(BIN)/warcouncil $(ARGS)

test: lint types scripts
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

types: links
	$(BIN)/mypy $(LINKED) app.py

# CI always checks the JavaScript. Elsewhere that is left out if there is no Node.
ifneq ($(CI)$(shell command -v npm),)
scripts: node_modules/.installed
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc
else
scripts:
	@echo "Node is not installed, so the JavaScript is not checked."
endif

# Editors and mypy cannot follow pyproject.toml's package-dir table, so these links lay the folders out as the wheel does.
links: .venv/.dev
	rm -rf $(LINKED) && mkdir -p $(LINKED)
	ln -sf $(addprefix ../../../,$(filter-out %__pycache__,$(wildcard engine/*)) cli pages scenarios server) $(LINKED)
	ln -s ../../../.streamlit $(LINKED)/settings
	for packages in .venv/lib/python*/site-packages; do echo ../../../linked > $$packages/warcouncil-linked.pth; done

# The tests that need no browser, in an environment with the oldest version that pyproject.toml allows of each dependency.
floors:
	$(PYTHON) -m venv $(FLOORS)
	sed -n '/^dependencies/,/^]/s/^ *"\([^>[]*\)[^>]*>=\([0-9.]*\).*/\1==\2/p' pyproject.toml > $(FLOORS)/oldest.txt
	$(FLOORS)/bin/pip install --quiet --constraint $(FLOORS)/oldest.txt --editable ".[dev]"
	$(FLOORS)/bin/pytest --ignore tests/browser $(ARGS)

bench: .venv/.dev
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: .venv/.dev
	$(BIN)/python -m tests.browser.screenshots

clean:
	rm -rf .venv node_modules build *.egg-info

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund --loglevel=error
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@ .venv/.app
