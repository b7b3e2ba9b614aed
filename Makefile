PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint bench soak pictures micropython

play: .venv/play
	$(BIN)/trellis-memory play $(ARGS)

test: .venv/dev micropython
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

bench: .venv/dev micropython
	$(BIN)/python -m tests.tools.bench

soak: .venv/dev
	$(BIN)/python -m tests.tools.soak $(ARGS)

pictures: .venv/dev
	$(BIN)/python docs/pictures/make_pictures.py

# Optional: without it, the MicroPython tests skip and say why.
micropython:
	@if [ ! -x .micropython/bin/micropython ] && command -v micromamba >/dev/null; then \
		micromamba create -q -y -p "$(CURDIR)/.micropython" -c conda-forge micropython=1.29 || true; \
	fi

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/play: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	@touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[dev]"
	@touch $@ .venv/play
