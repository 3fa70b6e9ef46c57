PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt \
	--config-settings editable_mode=strict --editable
# An editable install links each file, so it is made again when a folder's contents change.
FOLDERS := $(shell find bot classifier knowledge_base -type d ! -name __pycache__)
DATA ?= ../shared/data

.PHONY: chat test lint benchmarks model

chat: .venv/installed
	@$(BIN)/waypost init .venv/sample-bot >/dev/null
	@cd .venv/sample-bot && ../bin/waypost chat

test: .venv/installed-dev
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmarks: .venv/installed-benchmarks
	$(BIN)/python -m benchmarks.classifier $(DATA)/chat
	$(BIN)/python -m benchmarks.cache $(DATA)/chat
	$(BIN)/python -m benchmarks.socket_mode $(DATA)/chat/dev.jsonl
	TZ=UTC $(BIN)/python -m benchmarks.commands.accuracy test
	$(BIN)/python -m benchmarks.commands.intents $(DATA)/intents
	$(BIN)/python -m benchmarks.commands.speed

model: .venv/installed-benchmarks
	recipe/rebuild.sh $(DATA)/chat

.venv/installed: pyproject.toml constraints.txt $(FOLDERS) | $(BIN)/python
	$(INSTALL) . </dev/null
	@touch $@

.venv/installed-%: pyproject.toml constraints.txt $(FOLDERS) | $(BIN)/python
	$(INSTALL) '.[$*]' </dev/null
	@touch $@ .venv/installed

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Waypost needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
