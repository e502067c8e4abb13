package soak

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
)

const (
	handOverTo = "preserve.fn.crossplane.io/hand-over-to"
	adoptFrom  = "preserve.fn.crossplane.io/adopt-from"
	paused     = "crossplane.io/paused"
	keyName    = "crossplane.io/composition-resource-name"

	oldXR = "old"
)

var (
	heirs = []string{"first", "second"}
	// kindOf has the kind of the XR and of each of its resources. Each is named for its key.
	kindOf = map[string][2]string{"xr": {"example.org/v1", "App"}, "db": {"rds.aws.m.upbound.io/v1", "Instance"}, "subnets": {"rds.aws.m.upbound.io/v1", "SubnetGroup"}, "credentials": {"v1", "Secret"}}
)

// An estate is an old XR, two that want its resources, and their cloud. Each XR has a namespace
// of its own. Their reconciles overlap, and each reads through a cache of its own.
type estate struct {
	*rand.Rand

	step  step
	input object
	// api is by NAMESPACE/NAME.
	api apiServer
	// cached has the number of the newest version that each XR has seen of each object.
	cached map[[2]string]int
	// stuck has the entries of cached whose watch delivers nothing for now.
	stuck map[[2]string]bool
	// inFlight has what is left to do of each XR's reconcile.
	inFlight map[string][]func() bool
	said     map[string]*fnv1.RunFunctionResponse
	uids     int

	// cloud has the region of each external resource.
	cloud    map[string]string
	password string
	story    []string
}

func newEstate(seed uint64, last step) *estate {
	e := &estate{
		Rand: rand.New(rand.NewPCG(seed, 1)), step: last, api: apiServer{history: map[string][]version{}},
		cached: map[[2]string]int{}, stuck: map[[2]string]bool{},
		inFlight: map[string][]func() bool{}, said: map[string]*fnv1.RunFunctionResponse{}, cloud: map[string]string{},
	}
	kinds := []any{object{"apiVersion": "example.org/v1", "kind": "App"}}
	e.input = object{"adopt": object{"from": kinds, "to": kinds}}
	if e.IntN(2) == 0 {
		e.input["profile"] = "Strict"
	}
	return e
}

func (e *estate) latest(namespace, name string) object {
	return e.api.latest(namespace + "/" + name).body
}

// read returns an object as an XR's cache has it, which never goes back.
func (e *estate) read(reader, namespace, name string, badLuck bool) *fnv1.Resource {
	key := namespace + "/" + name
	history := e.api.history[key]
	if history == nil {
		return nil
	}
	i, entry := len(history)-1, [2]string{reader, key}
	if e.IntN(8) == 0 {
		e.stuck[entry] = e.IntN(3) == 0
	}
	for badLuck && i > 0 && number(history[i]) > e.cached[entry] && (e.stuck[entry] || e.IntN(2) == 0) {
		i--
	}
	e.cached[entry] = number(history[i])
	return wrap(history[i].served())
}

func number(v version) (n int) {
	must(fmt.Sscan(v.number, &n))
	return n
}

func (e *estate) blank(namespace, key string) object {
	return object{"apiVersion": kindOf[key][0], "kind": kindOf[key][1], "metadata": object{"namespace": namespace, "name": key}}
}

func (e *estate) giveUID(key string) {
	if get(e.api.latest(key).body, "metadata", "uid") == "" {
		e.uids++
		v := e.api.latest(key)
		set(v.body, fmt.Sprint("uid-", e.uids), "metadata", "uid")
	}
}

func (e *estate) create(namespace string) {
	xr := e.blank(namespace, "xr")
	if namespace != oldXR {
		set(xr, "App.example.org/old/xr", "metadata", "annotations", adoptFrom)
	}
	e.api.store(namespace+"/xr", xr, nil)
	e.giveUID(namespace + "/xr")
}

func (e *estate) annotate(namespace, key, text string) {
	e.api.update(namespace+"/xr", "user", func(xr object) { set(xr, text, "metadata", "annotations", key) })
}

// render is as careless as a template can be. The new XRs even forget the region.
func (e *estate) render(namespace string) map[string]*fnv1.Resource {
	password, all := fmt.Sprintf("Zq%xKw", e.Uint64()), map[string]*fnv1.Resource{}
	for _, key := range []string{"db", "subnets", "credentials"} {
		o := e.blank(namespace, key)
		switch {
		case key == "credentials":
			set(o, b64(password), "data", "password")
		case namespace == oldXR:
			set(o, home, "spec", "forProvider", "region")
		default:
			set(o, "", "spec", "forProvider", "region")
			set(o, "readable", "metadata", "annotations", externalName)
		}
		if key == "db" {
			set(o, password, "spec", "forProvider", "password")
		}
		all[key] = wrap(o)
	}
	return all
}

// begin runs an XR's pipeline, and leaves its writes for later.
func (e *estate) begin(namespace string, badLuck bool) {
	xr := e.read(namespace, namespace, "xr", badLuck)
	req := &fnv1.RunFunctionRequest{
		Input: must(structpb.NewStruct(e.input)), Desired: &fnv1.State{Resources: e.render(namespace)},
		Observed: &fnv1.State{Composite: xr, Resources: map[string]*fnv1.Resource{}},
	}
	for _, ref := range items(xr.GetResource().AsMap(), "spec", "crossplane", "resourceRefs") {
		if r := e.read(namespace, namespace, get(ref, "name"), badLuck); r != nil {
			req.Observed.Resources[get(ref, "name")] = r
		}
	}
	rsp := e.call(namespace, req, badLuck)
	desired, refs := rsp.GetDesired().GetResources(), []any{}
	for key := range req.GetObserved().GetResources() {
		if desired[key] == nil {
			damaged("%s %s is deleted", namespace, key)
		}
	}
	var writes []func() bool
	for _, key := range slices.Sorted(maps.Keys(desired)) {
		refs = append(refs, object{"apiVersion": kindOf[key][0], "kind": kindOf[key][1], "name": key})
		config := desired[key].GetResource().AsMap()
		set(config, key, "metadata", "annotations", keyName)
		set(config, []any{object{"controller": true, "uid": get(xr.GetResource().AsMap(), "metadata", "uid")}}, "metadata", "ownerReferences")
		writes = slices.Insert(writes, e.IntN(len(writes)+1), func() bool {
			defer e.giveUID(namespace + "/" + key)
			return e.api.apply(namespace+"/"+key, config)
		})
	}
	e.inFlight[namespace] = slices.Concat([]func() bool{func() bool {
		e.api.update(namespace+"/xr", "crossplane", func(xr object) { set(xr, refs, "spec", "crossplane", "resourceRefs") })
		return true
	}}, writes, []func() bool{func() bool { e.said[namespace] = rsp; return true }})
}

// call calls the function until its requirements settle. They cannot while an offer is made and called
// off between every two calls. Crossplane then writes nothing and starts again, and they must settle at last.
func (e *estate) call(namespace string, req *fnv1.RunFunctionRequest, badLuck bool) *fnv1.RunFunctionResponse {
	var last *fnv1.Requirements
	firstRead, hasChanged := map[string]*fnv1.Resource{}, false
	for range 6 {
		rsp := e.step(proto.CloneOf(req))
		if said := fmt.Sprint(rsp.GetConditions()); strings.Contains(said, "Rejected") || e.password != "" && strings.Contains(said, e.password) {
			damaged("%s says %s", namespace, said)
		}
		if proto.Equal(rsp.GetRequirements(), last) {
			return rsp
		}
		last, req.RequiredResources = rsp.GetRequirements(), map[string]*fnv1.Resources{}
		for _, name := range slices.Sorted(maps.Keys(last.GetResources())) {
			s := last.GetResources()[name]
			req.RequiredResources[name] = &fnv1.Resources{}
			if r := e.read(namespace, s.GetNamespace(), s.GetMatchName(), badLuck); r != nil {
				req.RequiredResources[name].Items = []*fnv1.Resource{r}
				firstRead[name] = cmp.Or(firstRead[name], r)
				hasChanged = hasChanged || !proto.Equal(firstRead[name], r)
			}
		}
	}
	if hasChanged {
		req.RequiredResources = nil
		return e.call(namespace, req, badLuck)
	}
	damaged("the requirements of %s do not settle", namespace)
	return nil
}

// advance does the next part of an XR's reconcile.
func (e *estate) advance(namespace string, badLuck bool) {
	switch left := e.inFlight[namespace]; {
	case e.latest(namespace, "xr") == nil:
	case len(left) == 0:
		e.begin(namespace, badLuck)
	case left[0]():
		e.inFlight[namespace] = left[1:]
	default:
		e.inFlight[namespace] = nil // A conflict ends it.
	}
	e.writers()
}

func canWrite(mr object) bool {
	return mr != nil && get(mr, "metadata", "annotations", paused) != "true" && fmt.Sprint(at(mr, "spec", "managementPolicies")) != "[Observe]"
}

// writers returns the XR that can write to each external resource.
func (e *estate) writers() map[string]string {
	all := map[string]string{}
	for _, namespace := range append([]string{oldXR}, heirs...) {
		for _, key := range []string{"db", "subnets"} {
			if mr := e.latest(namespace, key); canWrite(mr) {
				if all[key] != "" {
					damaged("both %s and %s can write to %s", all[key], namespace, key)
				}
				all[key] = namespace
			}
		}
	}
	return all
}

func (e *estate) provide(namespace string) {
	for _, key := range []string{"db", "subnets"} {
		mr := e.latest(namespace, key)
		if mr == nil || get(mr, "metadata", "annotations", paused) == "true" {
			continue
		}
		id, region := get(mr, "metadata", "annotations", externalName), get(mr, "spec", "forProvider", "region")
		if e.cloud[id] == "" || e.cloud[id] != region {
			if id = "id-" + key; e.cloud[id] != "" {
				damaged("%s %s is duplicated", namespace, key)
			}
			e.cloud[id] = region
		}
		if password := get(mr, "spec", "forProvider", "password"); key == "db" && canWrite(mr) {
			if e.password = cmp.Or(e.password, password); password != e.password {
				damaged("%s changes the password", namespace)
			}
		}
		e.api.update(namespace+"/"+key, "provider", func(o object) {
			set(o, id, "metadata", "annotations", externalName)
			set(o, id, "status", "atProvider", "id")
		})
	}
}

// remove deletes an XR, unless that would delete something in the cloud.
func (e *estate) remove(namespace string) bool {
	if slices.Contains(slices.Collect(maps.Values(e.writers())), namespace) {
		return false
	}
	for key := range kindOf {
		e.api.remove(namespace + "/" + key)
	}
	delete(e.inFlight, namespace)
	delete(e.said, namespace)
	return true
}

func (e *estate) settle() {
	for round := 0; ; round++ {
		before := e.api.writes
		for _, namespace := range append([]string{oldXR}, heirs...) {
			for range 2 { // The first may only finish one that began earlier.
				for e.advance(namespace, false); len(e.inFlight[namespace]) > 0; {
					e.advance(namespace, false)
				}
			}
			e.provide(namespace)
		}
		if e.api.writes == before {
			return
		}
		if round == 8 {
			damaged("the writes do not stop")
		}
	}
}

// dither has people change their minds while the XRs and the provider work.
func (e *estate) dither() {
	for range e.IntN(400) {
		heir := heirs[e.IntN(3)/2]
		switch anyone := []string{oldXR, heir}[e.IntN(2)]; e.IntN(24) {
		case 0, 1:
			e.story = append(e.story, "hand over to "+heir)
			e.annotate(oldXR, handOverTo, "App.example.org/"+heir+"/xr")
		case 2:
			e.story = append(e.story, "call off")
			e.annotate(oldXR, handOverTo, "")
		case 3, 4:
			if e.latest(heir, "xr") == nil {
				e.story = append(e.story, "create "+heir)
				e.create(heir)
			}
		case 5:
			if e.IntN(4) == 0 && e.remove(heir) {
				e.story = append(e.story, "delete "+heir)
			}
		case 6, 7:
			e.provide(anyone)
		default:
			e.advance(anyone, true)
		}
	}
}

// conclude calls the hand-over off if no new XR has control of anything. Otherwise it finishes it.
func (e *estate) conclude() {
	e.settle()
	var winners []string
	for _, heir := range heirs {
		if !e.remove(heir) {
			winners = append(winners, heir)
		}
	}
	e.annotate(oldXR, handOverTo, "")
	if len(winners) == 1 {
		e.annotate(oldXR, handOverTo, "App.example.org/"+winners[0]+"/xr")
	}
	e.settle()
	if len(winners) == 1 {
		for _, namespace := range []string{oldXR, winners[0]} {
			if safe := e.said[namespace].GetConditions()[1]; safe.GetReason() != "HandedOver" {
				damaged("the hand-over does not finish: %s", safe.GetMessage())
			}
		}
		if !e.remove(oldXR) {
			damaged("the old XR may be deleted, though it has control")
		}
		e.annotate(winners[0], adoptFrom, "")
		e.settle()
		if e.said[winners[0]].GetRequirements() != nil || get(e.latest(winners[0], "credentials"), "data", "password") != b64(e.password) {
			damaged("the new XR asks for more, or does not log in")
		}
	}
	// Two new XRs may have got one resource each, and then nothing more is promised.
	if len(winners) < 2 && len(e.writers()) != 2 {
		damaged("nobody manages a resource")
	}
	e.story = append(e.story, fmt.Sprint(len(winners), " winners"))
}

func (e *estate) live() (harm damage) {
	defer catch(&harm, &e.story)
	e.create(oldXR)
	e.settle()
	e.dither()
	e.conclude()
	return ""
}

func TestNoDamageInHandOvers(t *testing.T) {
	eachSeed(t, func(t *testing.T, seed uint64) {
		t.Helper()
		e := newEstate(seed, pipelineOf(seed))
		if harm := e.live(); harm != "" {
			t.Errorf("-seed=%d: %s, after: %s", seed, harm, strings.Join(e.story, ", "))
		}
	})
}

func TestOracleSeesDamageInHandOvers(t *testing.T) {
	without := func(path ...string) step {
		return func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
			old := get(req.GetObserved().GetComposite().GetResource().AsMap(), "metadata", "namespace") == oldXR
			rsp := function(req)
			if r := rsp.GetDesired().GetResources()["db"]; r != nil && !old {
				o := r.GetResource().AsMap()
				set(o, "", path...)
				rsp.Desired.Resources["db"] = wrap(o)
			}
			return rsp
		}
	}
	for want, faulty := range map[string]step{
		"can write to db":      without("metadata", "annotations", paused),
		"is duplicated":        without("spec", "forProvider", "region"),
		"changes the password": without("spec", "forProvider", "password"),
		"do not settle": func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
			answered := len(req.GetRequiredResources()) > 0
			rsp := function(req)
			if answered {
				rsp.Requirements = nil
			}
			return rsp
		},
	} {
		seen := false
		for seed := uint64(0); seed < 2000 && !seen; seed++ {
			seen = strings.Contains(string(newEstate(seed, faulty).live()), want)
		}
		if !seen {
			t.Errorf("no hand-over ends with %q", want)
		}
	}
}
