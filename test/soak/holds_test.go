package soak

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

const (
	allow      = "preserve.fn.crossplane.io/allow"
	usage      = "preserve.fn.crossplane.io/usage-of-xr"
	production = "production"
)

// A platform is the part of a template that has an account, a size and a nested XR.
type platform struct {
	strict, protected bool
	// account is the ProviderConfig, or "" if it is left out.
	account string
	size    int64
	// empty renders nothing at all.
	empty bool
}

func (w *world) newPlatform() {
	w.platform = platform{strict: w.maybe(), protected: w.maybe(), account: production, size: 20}
	if w.input["protect"] = w.protected; w.strict {
		w.input["profile"] = "Strict"
	}
	ratchet := object{"path": "spec.forProvider.size", "policy": "Ratchet", "from": "status.atProvider.size"}
	w.input["rules"] = append(items(w.input, "rules"), object{"fields": []any{ratchet}})
}

func (w *world) renderPlatform(all map[string]object) {
	set(all["db"], w.size, "spec", "forProvider", "size")
	set(all["db"], w.account, "spec", "providerConfigRef", "name")
	if spec, _ := all["db"]["spec"].(object); w.account == "" {
		delete(spec, "providerConfigRef")
	}
	all["store"] = object{"apiVersion": "example.org/v1", "kind": "Store", "metadata": object{"name": "store"}, "spec": object{"tier": "small"}}
	if w.empty {
		clear(all)
	}
}

// composeStore does what Crossplane does for the nested XR, which has a database of its own.
func (w *world) composeStore() {
	if w.api.latest("store").body == nil {
		return
	}
	w.api.update("store", "crossplane", func(o object) {
		set(o, []any{object{"apiVersion": "postgresql.sql.m.crossplane.io/v1alpha1", "kind": "Database", "name": "store"}}, "spec", "crossplane", "resourceRefs")
		o["status"] = object{"conditions": []any{object{"type": "Ready", "status": "True"}}}
	})
}

func sizeOf(db object) int64 {
	size, _ := at(db, "spec", "forProvider", "size").(float64)
	return int64(size)
}

func (w *world) checkPlatformSettled() {
	for _, db := range w.cloud {
		if size := sizeOf(w.api.latest("db").body); size != db.size || size < w.size {
			damaged("the size does not follow the highest")
		}
	}
	lifted := strings.Contains(get(w.xr, "metadata", "annotations", allow), "composite:delete")
	if exists := w.api.latest(usage).body != nil; exists != (w.protected && !lifted) {
		damaged("the Usage is missing, or stays")
	}
}

var platformEdits = []edit{
	{name: "a dropped nested XR", alone: true, do: func(w *world) func() {
		w.dropped = []string{"store"}
		return func() { w.dropped = nil }
	}},
	{name: "an empty render", alone: true, do: func(w *world) func() {
		w.empty = true
		return func() { w.empty = false }
	}},
	{name: "another account", do: lasting(func(w *world) { w.account = pick(w, "", "staging", production) })},
	{name: "another size", do: lasting(func(w *world) { w.size = pick[int64](w, 10, 20, 50) })},
	{name: "a disk that the cloud grows", sameGeneration: true, do: lasting(func(w *world) {
		for _, db := range w.cloud {
			db.size += 15
		}
	})},
	{name: "composite:delete", sameGeneration: true, do: lasting(func(w *world) {
		set(w.xr, pick(w, "", "composite:delete"), "metadata", "annotations", allow)
	})},
}

// Audit lets damage through, so its lifecycles have no random value, and only changes that the oracle accepts.
func TestAuditRemembers(t *testing.T) {
	for seed := range max(*lifecycles/10, 1) {
		w := newWorld(*firstSeed+seed, function)
		w.password, w.generated, w.keyed, w.protected, w.users, w.name, w.storesName = "Lq8vN2xTz5Rk7Wm3", false, false, false, nil, nil, true
		w.input = object{"mode": "Audit", "rules": []any{object{"fields": []any{object{"path": "data.host"}}}, object{"match": object{"names": []any{"config", "users"}}, "deletion": "Hold"}}}
		w.wrapped, w.checksummed, w.served, w.hasInventory = false, false, false, false
		w.settle()

		changes := map[string]func(){
			"config:delete":           func() { w.dropped, w.plainCopies = append(w.dropped, "config"), false },
			"users:delete":            func() { w.dropped = append(w.dropped, "users") },
			"credentials:data.host=*": func() { w.host = fmt.Sprint("host-", w.Uint32()) },
		}
		entries := slices.Sorted(maps.Keys(changes))
		listed := map[string]bool{}
		for range 8 {
			if entry := pick(w, entries...); listed[entry] && w.maybe() {
				set(w.xr, entry, "metadata", "annotations", allow)
				listed[entry], entries = false, slices.DeleteFunc(entries, func(e string) bool { return e == entry })
				entries = append(entries, "none")
			} else if changes[entry] != nil {
				changes[entry]()
				listed[entry] = true
			}
			w.struggle()
			w.settle()
			for entry, want := range listed {
				if got := strings.Count(w.said, "Allow with "+entry); got != map[bool]int{true: 1}[want] {
					t.Fatalf("-seed=%d: want %s to be listed: %t, got:\n%s", *firstSeed+seed, entry, want, w.said)
				}
			}
		}
	}
}
