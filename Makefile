PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint types bench screenshots clean

run: .venv/.app
	$(BIN)/warcouncil $(ARGS)

test: lint types
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# mypy cannot follow the package-dir mapping, so it reads a copy laid out as the wheel is.
types: .venv/.dev
	rm -rf .venv/typed && mkdir .venv/typed
	cp -Rp engine .venv/typed/warcouncil && cp -Rp cli pages scenarios .venv/typed/warcouncil/
	cp -p app.py .venv/typed/
	cd .venv/typed && ../bin/mypy --config-file ../../pyproject.toml --cache-dir ../mypy warcouncil app.py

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
