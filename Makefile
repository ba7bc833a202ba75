PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The version that the tests are run with. Any build of it will do, a CPU one too.
TORCH ?= torch==2.13.0

.PHONY: demo test lint vsix

demo: $(VENV)/.server
	@printf '\n== Summaries\n' && $(BIN)/sapflow summarize examples
	@printf '\n== Clones\n' && $(BIN)/sapflow clones examples
	@printf '\n== Search: "retry when the network fails"\n'
	@$(BIN)/sapflow search "retry when the network fails" examples --limit 3
	@printf '\n== Translation\n'
	@$(BIN)/sapflow translate examples/billing/CardNumbers.java --to csharp --out $(VENV)/demo --force
	@cat $(VENV)/demo/CardNumbers.cs

test: lint
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: $(VENV)/.tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	cd vscode-client && npm ci --silent && npm run --silent lint && npm run --silent typecheck

vsix:
	cd vscode-client && npm ci --silent && npm run --silent package

$(VENV)/.server: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/.tests: $(VENV)/.server
	$(BIN)/pip install --quiet "$(TORCH)"
	$(BIN)/pip install --quiet --editable ".[train,test]"
	@touch $@
