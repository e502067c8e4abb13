SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DELETE_ON_ERROR:

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
BIN := $(CURDIR)/.bin
MODULES := . test/e2e tools/image
ARCHITECTURES := amd64 arm64
SYSTEMS := linux darwin windows

# Crossplane's programs need a newer Go than the function does.
TOOL_GO := GOTOOLCHAIN=go1.27.3 go

.PHONY: help build test upgrade race soak demo render render-generate render-wrapped plane e2e e2e-quick e2e-plan e2e-providers bench-plan providers bench bench-limits fuzz xpkg binaries lint lint-providers generate

help: ## List the targets.
	@grep -h '^[a-z0-9-]*:.*## ' Makefile | sed 's/:.*## /\t/' | expand -t 18

build: ## Build .bin/function-preserve.
	@go build -o .bin/function-preserve .

test: ## Run the unit, property and server tests, and a short soak. Needs only Go.
	go test $(TESTFLAGS) ./...

# The commit of the last release, whose records every later one must read the same.
RELEASED := 3ab044b14c289bc82bf1339fa449154e65657e2f

upgrade: .bin/released-$(RELEASED) ## Go on from what the last release's binary has left half done. Needs Git's history.
	RELEASED_BINARY=$(abspath $<) go test $(TESTFLAGS) ./test/server -run '^TestUpgrade' -count=1

.bin/released-%:
	@git cat-file -e '$*^{commit}' || { echo "This checkout lacks the last release, commit $*. Run git fetch --unshallow." >&2; exit 1; }
	source=$$(mktemp -d) && trap 'rm -rf "$$source"' EXIT && \
		git archive $* | tar -x -C "$$source" && \
		go build -C "$$source" -buildvcs=false -o $(abspath $@) .

# bcrypt's cipher shares no state, and is ten times as slow under the race detector.
RACE_FLAGS := -race -gcflags=golang.org/x/crypto/blowfish=-race=false
RACE := FUNCTION_BINARY=$(BIN)/function-preserve-race CGO_ENABLED=1 go test $(RACE_FLAGS) -count=1 -timeout=30m

# The detector multiplies time and memory, so the tests of those are left out.
race: ## Run the server, overlapping fixtures and a short soak under the race detector.
	CGO_ENABLED=1 go build $(RACE_FLAGS) -o $(BIN)/function-preserve-race .
	$(RACE) . ./internal/server ./test/server ./test/cli -skip 'Shapes|LargeXRs|Memory'
	$(RACE) ./preserve -run 'Fixtures|Audit|Hash|Seed' -parallel=32
	$(RACE) ./test/soak -run TestNoDamage -lifecycles=20

soak: ## Run 10,000 simulated lifecycles of an XR, and as many hand-overs.
	go test ./test/soak -run TestNoDamage -count=1 -timeout=2h -lifecycles=10000

demo: build ## Preview example/ with the plan command. Needs only Go.
	@.bin/function-preserve plan --observed example/observed.yaml --desired example/rendered.yaml || [ $$? = 2 ]

render: build .bin/cli .bin/core .bin/go-templating ## Run example/ through the real crossplane render.
	@hack/render.sh go-templating example/xr.yaml example/composition.yaml --observed-resources example/observed.yaml

render-generate: build .bin/cli .bin/core .bin/patch-and-transform ## The same for example/generate/.
	@hack/render.sh patch-and-transform example/generate/{xr,composition}.yaml --function-credentials example/generate/seed.yaml

render-wrapped: build .bin/cli .bin/core ## The same for example/wrapped/, which is built and tested outside the checkout.
	@hack/build-outside.sh $(BIN)/wrapped >&2
	@hack/render.sh wrapped example/xr.yaml example/wrapped/composition.yaml --observed-resources example/observed.yaml

KUBEBUILDER_ASSETS ?= .bin/envtest/bin
E2E := KUBEBUILDER_ASSETS=$(abspath $(KUBEBUILDER_ASSETS)) go test -C test/e2e -count=1 -p=1 -timeout=90m -v $(TESTFLAGS)
REAL := ^Test(Upjet|Kubernetes|Package)

e2e: build plane ## Run the scenarios on a real control plane. RUN=NAME runs one, and TESTFLAGS=-short fewer XRs.
	$(E2E) $(if $(RUN),-run '$(RUN)',-skip '$(REAL)|^TestPlan') ./...

# test/e2e/quick_test.go has their scenarios.
LANES := 1 2 3

e2e-quick: build plane .bin/cli .bin/patch-and-transform ## Run the scenarios that CI runs, and the plan's, on several control planes at once.
	go test -C test/e2e -c -o $(BIN)/e2e.test .
	@$(MAKE) --no-print-directory --jobs --output-sync $(LANES:%=e2e-lane-%)
	go test -C test/e2e ./health

e2e-lane-%:
	cd test/e2e && KUBEBUILDER_ASSETS=$(abspath $(KUBEBUILDER_ASSETS)) $(BIN)/e2e.test -test.v -test.short -test.timeout=30m -lane=$*

e2e-plan: build plane .bin/cli .bin/patch-and-transform ## Run the commands of docs/plan.md on a real control plane, and compare their requests with Crossplane's.
	$(E2E) -run '^TestPlan' .

e2e-providers: build plane providers xpkg ## Run those with real providers and the real package. RUN=NAME runs one.
	$(E2E) -run '$(or $(RUN),$(REAL))' .

plane: .bin/core .bin/crds .bin/go-templating $(KUBEBUILDER_ASSETS)/kubectl

providers: .bin/aws/bin .bin/provider-moto/provider .bin/provider-kubernetes-crds .bin/docker-registry .bin/qemu-user-static

BENCH := FUNCTION_BINARY=$(BIN)/function-preserve go test -run '^$$' -benchtime 1x -timeout 60m -p=1

bench: build ## Measure time beside a function that does nothing and any BASELINE_BINARY, and memory under load.
	$(BENCH) -bench 'RoundTrip|Growth|ResidentMemory|LargeXRs' ./test/server

bench-limits: build ## Send costly requests, alone and in floods, and fail beyond the bounds in docs/contributing/limits.md.
	$(BENCH) -bench 'Shapes|Flood|Checkpoints' ./test/server ./preserve

bench-plan: build plane .bin/cli ## Measure a plan of 100 XRs beside the bare renders, and one of 1,000.
	$(E2E) -run '^$$' -bench Plan -benchtime 1x .

FUZZTIME ?= 30s
fuzz: ## Run each fuzzer for FUZZTIME.
	grep -r --include='*_test.go' -o '^func Fuzz[A-Za-z]*' . | while IFS=: read -r file name; do \
		go test "$$(dirname "$$file")" -run '^$$' -fuzz "^$${name#func }$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1s; \
	done

xpkg: $(ARCHITECTURES:%=dist/function-preserve-%.xpkg) ## Build the packages into dist/.

RELEASE := CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)'

dist/function-preserve-%.xpkg: .bin/cli FORCE
	GOOS=linux GOARCH=$* $(RELEASE) -o dist/$*/function .
	go run -C tools/image . $(CURDIR)/dist/$*/function $* $(CURDIR)/dist/$*/image.tar
	.bin/cli xpkg build --package-root package --examples-root dist/none --embed-runtime-image-tarball dist/$*/image.tar --package-file $@

binaries: ## Build the command for Linux, macOS and Windows into dist/binaries/.
	rm -rf dist/binaries
	for os in $(SYSTEMS); do for arch in $(ARCHITECTURES); do \
		GOOS=$$os GOARCH=$$arch $(RELEASE) -o dist/binaries/function-preserve-$$os-$$arch$$(GOOS=$$os go env GOEXE) .; \
	done; done
	cd dist/binaries && sha256sum function-preserve-* > SHA256SUMS

# Cached results have absolute paths, and under -trimpath another checkout would get them.
export GOLANGCI_LINT_CACHE := $(BIN)/golangci-lint-cache

lint: .bin/linters/bin ## Run the linters.
	for module in $(MODULES); do (cd $$module && go vet ./... && $(BIN)/linters/bin/golangci-lint run); done
	.bin/linters/bin/actionlint .github/workflows/*.yaml example/preview.yaml

lint-providers: .bin/linters/bin .bin/provider-moto/provider ## The same for the test providers' code.
	for module in provider-moto provider-kubernetes/gosdk; do (cd tools/$$module && go mod tidy -diff && go vet ./... && $(BIN)/linters/bin/golangci-lint run); done

generate: ## Write the generated files, and tidy each go.mod.
	go generate ./...
	go generate -C test/e2e ./...
	for module in $(MODULES) tools/controller-gen tools/angryjet; do go mod tidy -C $$module; done

# Each program is pinned in a module of its own, because their dependencies clash. Keep the
# versions of golang.org/x, protobuf, yaml and k8s.io/utils equal in cli, core and patch-and-transform,
# which then compile Kubernetes' libraries once. Without inlining, a build takes a third less time.
.bin/cli .bin/core .bin/go-templating .bin/patch-and-transform .bin/provider-kubernetes: .bin/%: tools/%/go.mod
	@echo "Building $*, which takes a few minutes the first time." >&2
	@$(TOOL_GO) build -C tools/$* -gcflags 'all=-l -dwarf=false' -ldflags '-s -w' -o $(BIN)/$* tool

.bin/crds: .bin/core Makefile
	rm -rf $@ && mkdir $@
	install -m 644 "$$($(TOOL_GO) list -C tools/core -m -f '{{.Dir}}' github.com/crossplane/crossplane/v2)"/cluster/{crds/*,webhookconfigurations/usage}.yaml $@

.bin/provider-moto/provider: $(wildcard $(addprefix tools/provider-moto/,go.mod generate.sh config/*.go cmd/*/*.go)) tools/angryjet/go.mod | .bin/aws/bin
	@echo "Generating and building provider-moto, which takes a few minutes the first time." >&2
	go build -C tools/angryjet -o $(BIN)/provider-moto/ tool
	tools/provider-moto/generate.sh $(BIN)
	go build -C tools/provider-moto -ldflags '-s -w' -o $(BIN)/provider-moto/ ./cmd/trim ./cmd/provider
	touch $@

.bin/provider-kubernetes-crds: .bin/provider-kubernetes
	rm -rf $@ && mkdir $@
	install -m 644 "$$($(TOOL_GO) list -C tools/provider-kubernetes -m -f '{{.Dir}}' github.com/crossplane-contrib/provider-kubernetes)"/package/crds/kubernetes.m.*.yaml $@

.bin/docker-registry:
	hack/deb-unpack.sh $@ docker-registry

# In newer releases, the first package only has links to the second.
.bin/qemu-user-static:
	hack/deb-unpack.sh $@ qemu-user-static qemu-user

.bin/aws/bin:
	hack/conda-install.sh .bin/aws moto=5.1.22 opentofu=1.11.5 terraform-provider-aws=6.46.0
	ln -s tofu $@/terraform

.bin/envtest/bin/kubectl:
	hack/conda-install.sh .bin/envtest kubernetes-server=1.34.3 kubernetes-client=1.34.3 etcd=3.4.16

.bin/linters/bin:
	hack/conda-install.sh .bin/linters golangci-lint=2.12.2 actionlint=1.7.12

FORCE:
