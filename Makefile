CLAUDE_VERSION := 2.1.358

EXE    := $(if $(filter Windows_NT,$(OS)),.exe)
BINARY := tickmark$(EXE)
TOOLS  := $(CURDIR)/.tools
CLAUDE := $(TOOLS)/claude-$(CLAUDE_VERSION)/claude$(EXE)

# Tools that the scripts fetch come first, then the usual place for Go.
export PATH := $(TOOLS)/bin:$(PATH):/usr/local/go/bin

# Narrow a run with, for example: make test PACKAGES=./tracker/... TESTFLAGS='-run Plan'
PACKAGES  ?= ./...
TESTFLAGS ?=

.PHONY: build run test test-tools lint clean

# Without animations a focused text box does not repaint the window to blink.
build:
	@scripts/install-packages build
	go build -tags no_animations -o $(BINARY) .

run: build
	@scripts/install-packages run
	./$(BINARY) $(ARGS)

test-tools:
	@scripts/install-packages build run test
	@scripts/fetch-claude $(CLAUDE_VERSION)

test: export TICKMARK_TEST_CLAUDE := $(CLAUDE)
test: export TICKMARK_TEST_BINARY := $(CURDIR)/$(BINARY)
test: test-tools build
	go test -tags ci -timeout 20m $(TESTFLAGS) $(PACKAGES)
ifeq ($(PACKAGES),./...)
	go test -tags ci -timeout 20m -race $(TESTFLAGS) ./app/supervisor/...
endif

lint:
	@scripts/install-packages build
	@scripts/fetch-linters
	@scripts/lint

clean:
	rm -rf $(BINARY) dist
