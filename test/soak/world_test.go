package soak

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/report"
	"github.com/functionpreserve/function-preserve/preserve"
)

const (
	externalName = "crossplane.io/external-name"
	rotate       = "preserve.fn.crossplane.io/rotate"
	seen         = "preserve.fn.crossplane.io/seen"
)

// A step is the last one of the pipeline.
type step func(*fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse

func function(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	return must(preserve.Run(context.Background(), req)).Response
}

// A passThrough is a function whose render is the desired state that it is given.
type passThrough struct {
	fnv1.UnimplementedFunctionRunnerServiceServer
}

func (passThrough) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	return response.To(req, 0), nil
}

func wrapped(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	in := must(policy.DecodeInput(req.GetInput()))
	return must(preserve.Wrap(passThrough{}, in).RunFunction(context.Background(), req))
}

// wrappedThenStep gives the step no input, so that it must take over that of the wrapped function.
func wrappedThenStep(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	first, next := wrapped(req), proto.CloneOf(req)
	if slices.ContainsFunc(first.GetResults(), report.IsFatal) {
		return first
	}
	next.Input, next.Desired, next.Context = nil, first.GetDesired(), first.GetContext()
	return function(next)
}

// pipelineOf runs the guards in each of the three ways.
func pipelineOf(seed uint64) step {
	switch seed % 10 {
	case 8:
		return wrapped
	case 9:
		return wrappedThenStep
	}
	return function
}

// A world is one XR, with its control plane and its cloud.
type world struct {
	*rand.Rand
	template
	generator
	platform
	worker
	services
	inventory
	oracle
	keyOracle
	drawOracle
	checksumOracle
	serviceOracle

	step  step
	api   apiServer
	xr    object
	input object
	// said is the text of the XR's conditions, and held that of ChangesAccepted if it is False.
	said, held string

	// cloud has the databases by ID, and remembered is the ID in the provider's memory.
	cloud      map[string]*database
	remembered string
	// storesName is false of a provider whose policies keep it from storing the ID.
	storesName bool

	story []string
}

type database struct {
	account, region, password string
	size                      int64
}

func (w *world) tell(format string, args ...any) {
	w.story = append(w.story, fmt.Sprintf(format, args...))
}

func pick[T any](w *world, from ...T) T { return from[w.IntN(len(from))] }

func (w *world) maybe() bool { return w.IntN(2) == 0 }

func wrap(o object) *fnv1.Resource { return &fnv1.Resource{Resource: must(structpb.NewStruct(o))} }

// reconcile does what Crossplane does. With bad luck, its cache lags and it stops
// half-way.
func (w *world) reconcile(badLuck bool) {
	req := &fnv1.RunFunctionRequest{
		Input:    must(structpb.NewStruct(w.input)),
		Observed: &fnv1.State{Composite: wrap(w.xr), Resources: map[string]*fnv1.Resource{}},
		Desired:  &fnv1.State{Resources: map[string]*fnv1.Resource{}},
	}
	for _, key := range w.api.keys() {
		lag := len(w.api.history[key]) - 1 - w.api.cached[key]
		if badLuck {
			lag = w.IntN(lag + 1)
		}
		w.api.cached[key] += lag
		req.Observed.Resources[key] = wrap(w.api.history[key][w.api.cached[key]].served())
	}
	for key, o := range w.render() {
		req.Desired.Resources[key] = wrap(o)
	}
	rsp := w.step(req)
	if !w.hear(rsp) {
		return
	}

	desired := rsp.GetDesired().GetResources()
	w.noteDiscarded(desired)
	for _, key := range w.api.keys() {
		if desired[key] == nil {
			w.checkDeletion(key)
			w.api.remove(key)
		}
	}
	keys := slices.Sorted(maps.Keys(desired))
	w.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	if badLuck && w.maybe() {
		keys = keys[:w.IntN(len(keys)+1)]
	}
	for _, key := range keys {
		config := desired[key].GetResource().AsMap()
		set(config, key, "metadata", "annotations", "crossplane.io/composition-resource-name")
		if !w.api.apply(key, config) {
			return
		}
		w.checkWrite(key)
		if key == "config" {
			w.checkConnection(desired)
		}
		if badLuck && w.IntN(4) == 0 {
			w.provide()
		}
	}
}

// hear puts the conditions on the XR, and reports whether the pipeline goes on.
func (w *world) hear(rsp *fnv1.RunFunctionResponse) bool {
	conditions := []any{object{"type": "Synced", "observedGeneration": at(w.xr, "metadata", "generation")}}
	w.said, w.held = "", ""
	for _, c := range rsp.GetConditions() {
		conditions = append(conditions, object{"type": c.GetType(), "reason": c.GetReason(), "message": c.GetMessage()})
		w.said += c.GetMessage() + "\n"
		if c.GetType() == "ChangesAccepted" && c.GetStatus() == fnv1.Status_STATUS_CONDITION_FALSE {
			w.held = c.GetMessage()
		}
	}
	set(w.xr, conditions, "status", "conditions")
	w.checkSaid()
	w.events += len(rsp.GetResults())
	return !slices.ContainsFunc(rsp.GetResults(), func(r *fnv1.Result) bool { return r.GetSeverity() == fnv1.Severity_SEVERITY_FATAL })
}

// provide reconciles the database once. If the provider does not find it under its
// name, in its account and region, it creates another.
func (w *world) provide() {
	w.composeStore()
	mr := w.api.latest("db").body
	if mr == nil {
		return
	}
	id, region := get(mr, "metadata", "annotations", externalName), get(mr, "spec", "forProvider", "region")
	if id == "" {
		id = w.remembered
	}
	account := get(mr, "spec", "providerConfigRef", "name")
	if db := w.cloud[id]; db == nil || db.region != region || db.account != account {
		id = fmt.Sprint("db-", len(w.cloud)+1)
		w.cloud[id], w.remembered = &database{account: account, region: region, size: sizeOf(mr)}, id
		w.api.update("db", "provider", func(o object) {
			set(o, "2026-01-01T00:00:00Z", "metadata", "annotations", "crossplane.io/external-create-succeeded")
			if w.storesName {
				set(o, id, "metadata", "annotations", externalName)
			}
		})
	} else {
		db.size = max(db.size, sizeOf(mr)) // A disk cannot shrink.
		w.api.update("db", "provider", func(o object) {
			set(o, "gp3", "spec", "forProvider", "storageType")
			o["status"] = object{"atProvider": object{"id": id, "size": db.size}, "conditions": []any{object{"type": "Ready", "status": "True"}}}
		})
	}
	if password := w.databasePassword(); password != "" {
		w.cloud[id].password = password
	}
	w.checkCloud()
}

// newGeneration is what a change of the XR's spec or its Composition brings.
func (w *world) newGeneration() {
	generation, _ := at(w.xr, "metadata", "generation").(int64)
	set(w.xr, generation+1, "metadata", "generation")
}

// restore brings every object back from a backup, with no status and no owners.
func (w *world) restore() {
	for _, key := range w.api.keys() {
		body := maps.Clone(w.api.latest(key).body)
		delete(body, "status")
		w.api.remove(key)
		w.api.store(key, body, nil)
	}
	delete(w.xr, "status")
	set(w.xr, int64(1), "metadata", "generation")
	w.remembered, w.restored = "", true
}
