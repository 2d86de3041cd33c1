CLAUDE_VERSION := 2.1.358
OLDEST_VERSION := $(shell sed -n 's/^const Oldest = "\(.*\)".*/\1/p' agent/setup/check.go)

SYSTEM := $(if $(filter Windows_NT,$(OS)),windows,$(if $(filter Darwin,$(shell uname -s)),macos,linux))
EXE    := $(if $(filter windows,$(SYSTEM)),.exe)
BINARY := tickmark$(EXE)
TOOLS  := $(CURDIR)/.tools

# Not every shell expands the ~ of PREFIX=~/apps.
DESTINATION := $(if $(filter ~/%,$(PREFIX)),$(PREFIX:~/%=$(HOME)/%),$(PREFIX))

# Tools that the scripts fetch come first, then the usual place for Go.
export PATH := $(TOOLS)/bin:$(PATH):/usr/local/go/bin

# What the tests and benchmarks run.
export TICKMARK_TEST_CLAUDE := $(TOOLS)/claude-$(CLAUDE_VERSION)/claude$(EXE)
export TICKMARK_TEST_BINARY := $(CURDIR)/$(BINARY)

# Narrow a run with, for example: make test PACKAGES=./tracker/... TESTFLAGS='-run Plan'
PACKAGES  ?= ./...
TESTFLAGS ?=

# Where test-deb and test-windows keep their Debian folders, which root owns.
export TEST_SYSTEMS ?= $(HOME)/.cache/tickmark-tests

.PHONY: build run install uninstall test test-tools test-oldest test-deb test-windows bench soak lint clean
.PHONY: screenshots sample package package-linux package-windows package-macos

# Without animations a focused text box does not repaint the window to blink.
# With nodynamic, the HEIC reader does not look for a system library at each launch.
build:
	@scripts/install-packages build
	go build -tags no_animations,nodynamic -o $(BINARY) .

run: build
	@scripts/install-packages run
	./$(BINARY) $(ARGS)

install:
	@scripts/install-packages build run
	packaging/$(SYSTEM)/package install "$(DESTINATION)"

uninstall:
	packaging/$(SYSTEM)/package uninstall "$(DESTINATION)"

test-tools:
	@scripts/install-packages build run test
	@scripts/fetch-claude $(CLAUDE_VERSION)
	@scripts/fetch-powershell

test: test-tools build
	go test -tags ci -timeout 20m $(TESTFLAGS) $(PACKAGES)
ifeq ($(PACKAGES),./...)
	go test -tags ci -timeout 20m -race $(TESTFLAGS) ./agent/... ./app/... ./tracker/... ./widgets/words/...
	@$(MAKE) --no-print-directory test-oldest
endif

# The job runs in a real window, and only Linux has a virtual screen for one.
test-oldest: export TICKMARK_TEST_CLAUDE := $(TOOLS)/claude-$(OLDEST_VERSION)/claude$(EXE)
test-oldest: test-tools build
	@scripts/fetch-claude $(OLDEST_VERSION)
	go test -tags ci -timeout 20m $(TESTFLAGS) ./agent ./tracker
ifeq ($(SYSTEM),linux)
	scripts/with-display go run ./scripts/smoke $(BINARY)
endif

test-deb: test-tools package-linux
	@scripts/install-packages debian
	packaging/linux/test .tools/claude-$(CLAUDE_VERSION)/claude

test-windows: test-tools package-windows
	@scripts/install-packages debian
	@scripts/fetch-claude $(CLAUDE_VERSION) win32-x64
	packaging/windows/test .tools/claude-$(CLAUDE_VERSION)-win32-x64/claude.exe

screenshots: export TICKMARK_SCREENSHOTS := $(CURDIR)/docs/images
screenshots:
	@$(MAKE) --no-print-directory test PACKAGES=./app/apptest TESTFLAGS='-count=1 -run TestScreenshots'

# The scripted job runs a check, which needs python3.
sample: test-tools
	go test ./app/supervisor -count=1 -run TestRecordSample -record

# Both need Linux. Narrow them with, for example: make bench ROW=Launch, or make soak MINUTES=0
ROW     ?= .
KILLS   ?= 200
MINUTES ?= 30
FUZZ    ?= 90s

bench: test-tools build
	@scripts/install-packages bench
	go test -tags ci -timeout 0 -run '^$$' -bench '$(ROW)' -benchtime 1x ./scripts/bench

soak: test-tools build
	go test -tags ci -timeout 0 -count 1 -v ./scripts/soak -kills $(KILLS) -minutes $(MINUTES)
	scripts/soak/fuzz $(FUZZ)

lint:
	@scripts/install-packages build
	@scripts/fetch-linters
	@scripts/lint

# Linux builds the Windows packages too, once package-windows has installed MinGW.
package: package-$(SYSTEM)
ifeq ($(SYSTEM),linux)
package: $(if $(shell command -v x86_64-w64-mingw32-gcc),package-windows)
endif

package-linux: NEEDS := build package
package-windows: NEEDS := build windows
package-linux package-windows package-macos: package-%:
	@scripts/install-packages $(NEEDS)
	packaging/$*/package
	@packaging/checksums

clean:
	rm -rf $(BINARY) dist
