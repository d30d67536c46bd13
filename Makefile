GO ?= go
export GO
# Lets an older Go fetch the toolchain that go.mod asks for.
export GOTOOLCHAIN ?= auto
# The property tests draw the same cases in every run, unless this is set to 0.
export RAPID_SEED ?= 1

LINT_VERSION := v2.15.0
LINT := bin/golangci-lint-$(LINT_VERSION)
ACTIONLINT_VERSION := v1.7.12
ACTIONLINT := bin/actionlint-$(ACTIONLINT_VERSION)
# The fyne command stays out of go.mod, where it would pull in another Fyne.
FYNE_VERSION := v1.7.4
FYNE_TOOL := bin/fyne-$(FYNE_VERSION)
export FYNE := $(CURDIR)/$(FYNE_TOOL)

PREFIX ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
IOS_TARGET ?= ios

# The tag ci gives Fyne a driver that needs no cgo and no display.
PURE_TEST := CGO_ENABLED=0 $(GO) test -tags ci
LAB_TAGS := lab
LAB_TEST = $(GO) test -tags $(LAB_TAGS) -count 1 -timeout 20m -exec '$(CURDIR)/scripts/isolated' ./ui/internal/lab
TOUR := $(GO) test ./ui/window -count 1 -timeout 20m -exec '$(CURDIR)/scripts/isolated'
# The developers' own commands are left out, since iOS links nothing without its SDK.
# Nothing of it is run, so it is not optimised.
PHONE_BUILD = GOARCH=arm64 CGO_ENABLED=0 $(GO) build -gcflags 'all=-N -l -dwarf=false' $(shell $(GO) list -f '{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}' \
	./engine/... ./lockstep/... ./p2p/... ./ui/internal/... ./ui/term $(addprefix ./ui/window/internal/,locale phone))
ARENA := $(PURE_TEST) -run '^$$' -benchtime 1x -timeout 0 ./ui/internal/arena
CROSS_TEST := CGO_ENABLED=0 $(GO) test -count 1 -timeout 30m -run Pinned ./engine/games ./lockstep/rating
# An amd64 machine runs both kinds of x86 itself. That matters: Go's 386 runtime crashes under QEMU 7.2.
x86 = $(if $(filter amd64,$(shell $(GO) env GOHOSTARCH)),,-exec $(1))
# These take longest, so they start first.
SLOWEST := ./ui/window ./ui/term ./ui/internal/tournament
CONCURRENT := $(SLOWEST) ./lockstep/session ./lockstep/archive ./p2p/... ./ui/window/internal/thread \
	$(addprefix ./ui/internal/,analysis cache collection courier exchange home imports library logs nextgame online serving spectate table)
# Under the race detector these would take a fifth of the window's time. They only compute, on what their callers hold.
UNWATCHED := github.com/go-text/typesetting/harfbuzz github.com/go-text/typesetting/font/opentype/... golang.org/x/image/vector
RACE := -tags ci -race $(foreach package,$(UNWATCHED),-gcflags $(package)=-race=false)
# The packages that have files for browsers alone. What is unused there is used by the other builds.
IN_BROWSERS = $(sort $(dir $(shell find ./p2p ./ui -name '*_js.go')))
# With the page's flags, the two share what is compiled.
AS_PAGE = GOOS=js GOARCH=wasm CGO_ENABLED=0 GOFLAGS='$(shell $(GO) env GOFLAGS) -trimpath'
PEER := engine/flick/testdata/peer
FUZZ_TIME ?= 10s
LOCALES ?= ru_RU es_ES

NEEDS := $(addprefix need-,go window clang lab browser pictures cross peers rivals shells dist wine android apk ios)

.PHONY: run build page window cli install uninstall dist android ios $(NEEDS) clean screenshot tour tour-languages
.PHONY: test test-race compile-race test-net test-cross test-phones test-dist test-deep balance fuzz lint bench bench-strength bench-levels sprt tune
.NOTPARALLEL:

run: window
	bin/rookery $(ARGS)

build: window cli

page: need-go
	@[ -e bin/page.wasm ] || echo "The page for phones takes a few minutes the first time."
	scripts/page $(PAGE_TAG)

window: page need-window
	@[ -e bin/rookery ] || echo "The first build takes a few minutes."
	$(GO) build -o bin/ ./cmd/rookery

cli: page
	CGO_ENABLED=0 $(GO) build -o bin/ ./cmd/rookery-cli

install: build
	@scripts/install bin '$(PREFIX)' '$(DESTDIR)'

uninstall:
	@scripts/install --remove '$(PREFIX)' '$(DESTDIR)'

dist: page need-window need-dist $(FYNE_TOOL)
	scripts/dist

android: need-android need-apk page $(FYNE_TOOL)
	scripts/phone android

ios: need-ios page $(FYNE_TOOL)
	scripts/phone $(IOS_TARGET)

test: need-go
	$(PURE_TEST) -timeout 30m $(SLOWEST) ./...

# Left to make test are the long ones about stored files, words, layout and rules.
# The detector would sleep for a second in each of the hundreds of programs that the tests start.
test-race: need-go need-window
	GORACE=atexit_sleep_ms=0 $(GO) test $(RACE) -timeout 30m $(CONCURRENT) \
		-skip 'AReleased|In(Each|Another)Language|^TestAccept|EveryScreenFits|Lesson|Scripts/ladders'

# Only fills the build cache, so that test-race starts sooner.
compile-race: need-go need-window
	$(GO) build $(RACE) $(SLOWEST)

# With this tag the page tells the lab what is on it. A tour keeps one core busy, so its two themes run side by side.
test-net: PAGE_TAG := lab
test-net: build need-lab need-browser
	$(LAB_TEST) -v -parallel 8
	echo /-Light /-Dark | xargs -n 1 -P 2 $(TOUR) -tags lab,mobile -run '^TestTour' -skip

# The same tour with the desktop's driver, and a picture of every screen at every size.
tour: build need-lab need-pictures
	mkdir -p bin/tour
	$(TOUR) -tags lab -run '^Test(Tour.*|Gallery.*|ARightClick.*)$$' -tour.pictures '$(CURDIR)/bin/tour'
	$(TOUR) -tags lab,mobile -run '^Test(Tour.*|Through|LessonsOfTheOtherGames)$$' -tour.pictures '$(CURDIR)/bin/tour'

tour-languages: build need-lab need-pictures
	mkdir -p bin/tour
	set -e; for locale in $(LOCALES); do for tags in lab lab,mobile; do \
		$(TOUR) -tags $$tags -run '^TestTour(OfAnalysis)?$$' -tour.locale $$locale -tour.pictures '$(CURDIR)/bin/tour'; \
	done; done

test-cross: need-go need-cross
	GOARCH=amd64 $(CROSS_TEST) $(call x86,qemu-x86_64)
	GOARCH=386 $(CROSS_TEST) $(call x86,qemu-i386)
	GOARCH=arm64 $(CROSS_TEST) -exec qemu-aarch64
	GOARCH=s390x $(CROSS_TEST) -exec qemu-s390x
	GOOS=js GOARCH=wasm $(CROSS_TEST) -exec "$$($(GO) env GOROOT)/lib/wasm/go_js_wasm_exec"

# All that compiles without the SDKs. Fyne's widgets do not, so test-net builds the screens for its phones' driver on Linux.
test-phones: need-go
	GOOS=android $(PHONE_BUILD)
	GOOS=ios $(PHONE_BUILD)

test-dist: LAB_TAGS := lab,dist
test-dist: dist build need-lab need-browser need-wine
	$(LAB_TEST) -v -run Package

test-deep: need-go
	$(PURE_TEST) -timeout 60m ./engine/internal/board -perft.nodes 10000000 -rapid.checks 2000
	$(PURE_TEST) -timeout 60m ./engine/flick ./engine/internal/physics ./engine/internal/helpmate ./engine/pgn ./engine/tavreli -rapid.checks 10000
	$(PURE_TEST) -timeout 60m ./engine/ladders -rapid.checks 3000 -openings
	lockstep/internal/simulator/testdata/catch-bugs
	$(PURE_TEST) -timeout 120m ./lockstep/internal/simulator -seeds 100000

balance: need-go
	$(PURE_TEST) -timeout 60m ./engine/ladders -run Balance -v -balance.level 2
	$(PURE_TEST) -timeout 60m ./engine/flick -run Balance -v -balance.scale 4

fuzz: need-go
	@set -e; grep -r --include '*_test.go' -o '^func Fuzz[A-Za-z]*' . | while IFS=': ' read -r file _ name; do \
		echo "$$name"; $(PURE_TEST) -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZ_TIME) -fuzzminimizetime 20x "$$(dirname "$$file")"; \
	done

# golangci-lint includes go vet, for the build with cgo.
lint: need-go need-window $(LINT) $(ACTIONLINT)
	$(LINT) run
	$(ACTIONLINT) .github/workflows/*.yml
	CGO_ENABLED=0 $(GO) vet -tags ci ./...
	$(AS_PAGE) $(LINT) run --tests=false --disable unused,unparam $(IN_BROWSERS)
	$(GO) vet -C $(PEER) .
	$(GO) mod tidy -diff

tool = GOBIN='$(CURDIR)/bin' $(GO) install $(1)@$(2) && mv bin/$(notdir $(1)) $@

$(LINT):
	$(call tool,github.com/golangci/golangci-lint/v2/cmd/golangci-lint,$(LINT_VERSION))

$(ACTIONLINT):
	$(call tool,github.com/rhysd/actionlint/cmd/actionlint,$(ACTIONLINT_VERSION))

$(FYNE_TOOL):
	$(call tool,fyne.io/tools/cmd/fyne,$(FYNE_VERSION))

bench: build need-lab need-browser need-peers
	$(GO) build -o bin/ ./ui/internal/lab/testdata/empty
	$(PURE_TEST) -run '^$$' -bench 'ActionToEvent' -benchtime 3000x -count 3 ./ui/internal/online
	$(PURE_TEST) -run '^$$' -bench 'Opening' -benchtime 11x -timeout 30m ./ui/internal/library
	$(PURE_TEST) -p 1 -run '^$$' -bench . -benchtime 5x ./engine/internal/board ./engine/internal/helpmate ./engine/pgn ./engine/tavreli ./engine/ladders
	$(PURE_TEST) -run '^$$' -bench 'BytesPerMove' -benchtime 1x ./lockstep
	$(PURE_TEST) -run '^$$' -bench 'Verify' -benchtime 10x -count 5 ./lockstep
	$(PURE_TEST) -run '^$$' -bench 'Draw' -benchtime 1x ./lockstep/tourney
	$(PURE_TEST) -run '^$$' -bench 'Lag' -benchtime 60x ./lockstep/session
	$(PURE_TEST) -run '^$$' -bench 'Flood' -benchtime 5x ./p2p/internal/link
	$(PURE_TEST) -run '^$$' -bench 'Hall' -benchtime 11x ./p2p/internal/lobby
	$(PURE_TEST) -run '^$$' -bench 'FullMailbox' -benchtime 1x ./p2p/internal/mailbox
	$(ARENA) -bench Answer
	$(GO) test -C $(PEER) -bench . -benchtime 5000x -count 3 .
	$(PURE_TEST) -run '^$$' -bench Library -benchtime 1x -timeout 30m ./ui/window
	$(PURE_TEST) -run '^$$' -bench Frame -benchtime 3000x ./ui/window/internal/flickboard
	$(PURE_TEST) -run '^$$' -bench TreeStep -benchtime 4800x -count 5 ./ui/window
	$(LAB_TEST) -run '^$$' -bench 'Launch|Kill' -benchtime 21x
	$(LAB_TEST) -run '^$$' -bench 'Idle|TerminalMemory|Party' -benchtime 3x
	$(LAB_TEST) -run '^$$' -bench SlowGames -benchtime 1x
	$(PURE_TEST) -run '^$$' -bench 'ThirtyGuests' -benchtime 1000x ./ui/internal/serving
	GOOS=js GOARCH=wasm $(GO) build -trimpath -ldflags '-s -w' -o bin/empty.wasm ./ui/internal/lab/testdata/empty
	gzip -nf bin/empty.wasm
	$(LAB_TEST) -run '^$$' -bench 'PageFirstFrame' -benchtime 11x
	$(LAB_TEST) -run '^$$' -bench 'Page(Download|Memory|ComesBack|Pause)' -benchtime 3x
	$(LAB_TEST) -run '^$$' -bench 'HugePGN|Library' -benchtime 1x
	$(TOUR) -tags lab -run '^$$' -bench HundredGames -benchtime 1x
	$(MAKE) build PAGE_TAG=lab
	$(LAB_TEST) -run '^$$' -bench Arena -benchtime 1x

bench-strength: need-go need-peers need-rivals
	$(ARENA) -bench 'Strength|Threads|ReviewMarks'
	$(ARENA) -bench ReviewTime -cpu 1

bench-levels: need-go need-peers
	$(ARENA) -bench 'Levels|Ratings'

# OLD is a rookery-cli from before a change.
sprt: cli
	$(PURE_TEST) -timeout 0 -count 1 ./ui/internal/arena -v -run SequentialMatch \
		-sprt.old '$(abspath $(OLD))' -sprt.new '$(CURDIR)/bin/rookery-cli' $(SPRT_FLAGS)

tune: need-go need-peers
	$(GO) run -tags tune ./engine/internal/bot/tune $(TUNE_FLAGS)
	PATH="$$PATH:/usr/games" GOEXPERIMENT=simd $(GO) run ./engine/internal/neural/train $(TRAIN_FLAGS)

screenshot: build need-lab need-pictures
	mkdir -p bin/pictures
	$(TOUR) -tags lab -run '^TestManual$$' -tour.pictures '$(CURDIR)/bin/pictures'
	cd bin/pictures && for name in *; do convert "$$name" -strip +dither -colors 255 "PNG8:$(CURDIR)/docs/pictures/$${name#*-}"; done

clean:
	rm -rf bin dist $(addprefix ui/internal/serving/page/built/,*.gz *.js)

$(NEEDS):
	@scripts/need $(@:need-%=%)
