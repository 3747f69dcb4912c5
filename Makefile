PYTHON ?= python3
BIN := .venv/bin
LINKED := .venv/linked/warcouncil

.PHONY: run test lint types links bench screenshots clean

run: .venv/.app
	$(BIN)/warcouncil $(ARGS)

test: lint types
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

types: links
	$(BIN)/mypy $(LINKED) app.py

# Editors and mypy cannot follow pyproject.toml's package-dir table, so these links lay the folders out as the wheel does.
links: .venv/.dev
	mkdir -p $(LINKED) && rm -f $(LINKED)/*.py $(LINKED)/settings
	ln -sf $(addprefix ../../../,$(filter-out %__pycache__,$(wildcard engine/*)) cli pages scenarios) $(LINKED)
	ln -s ../../../.streamlit $(LINKED)/settings
	for packages in .venv/lib/python*/site-packages; do echo ../../../linked > $$packages/warcouncil-linked.pth; done

bench: .venv/.dev
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: .venv/.dev
	$(BIN)/python -m tests.browser.screenshots

clean:
	rm -rf .venv build *.egg-info

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@ .venv/.app
