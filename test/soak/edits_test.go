package soak

import (
	"fmt"
	"slices"
)

// An edit is something that happens to a settled XR.
type edit struct {
	name string
	// alone is true if it takes away what another edit may need, such as the last copy.
	alone bool
	// sameGeneration is true if it changes neither the XR's spec nor its Composition.
	sameGeneration bool
	// do makes the edit. It may return what ends it, after the next bad reconciles.
	do func(w *world) (undo func())
}

func lasting(do func(w *world)) func(*world) func() {
	return func(w *world) func() { do(w); return nil }
}

var edits = []edit{
	{name: "another external name", do: lasting(func(w *world) { w.name = pick[any](w, nil, "", "readable", "<no value>") })},
	{name: "another region", do: lasting(func(w *world) { w.region = pick[any](w, nil, "", "eu-west-1", home, home) })},
	{name: "another key for the region", do: lasting(func(w *world) { w.regionKey = pick(w, "REGION", "AWS_REGION") })},
	{name: "another host", do: lasting(func(w *world) { w.host = pick(w, "one", "two", "three") })},
	{name: "an env item", do: lasting(func(w *world) { w.env = w.toggle(w.env, pick(w, "A", "B", "AWS_REGION", "DB_PASSWORD")) })},
	{name: "valueFrom", do: lasting(func(w *world) { w.valueFrom = !w.valueFrom })},
	{name: "an argument", do: lasting(func(w *world) { w.args = w.toggle(w.args, pick(w, "--port", "--timeout", "--requirepass")) })},
	{name: "a user", do: lasting(func(w *world) {
		if name := pick(w, "aaron", "bob", "eve"); w.settled[name] == "" != slices.Contains(w.users, name) {
			w.users = w.toggle(w.users, name)
			delete(w.due, name)
		}
	})},
	{name: "a shuffle", do: lasting(func(w *world) {
		for _, list := range [][]string{w.users, w.env, w.args} {
			w.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
		}
	})},
	{name: "the tenant's text", sameGeneration: true, do: lasting(func(w *world) {
		set(w.xr, pick(w, "", "admin", fallback, "changeme"), "metadata", "annotations", "note")
	})},
	{name: "the tenant's placeholder", do: func(w *world) func() {
		set(w.xr, "$(preserve.db)", "spec", "note")
		return func() { set(w.xr, "", "spec", "note") }
	}},
	{name: "a provider restart", sameGeneration: true, do: lasting(func(w *world) { w.remembered = "" })},
	{name: "a restore", sameGeneration: true, do: lasting((*world).restore)},
	{name: "a rotation", sameGeneration: true, do: lasting((*world).askForRotation)},
	{name: "a deleted Secret", sameGeneration: true, alone: true, do: lasting(func(w *world) { w.deleteSecret(pick(w, "credentials", "app", "htpasswd")) })},
	{name: "a rotation with its Secret missing", sameGeneration: true, alone: true, do: lasting(func(w *world) { w.deleteSecret("credentials"); w.askForRotation() })},
	{name: "a rotation whose token is soon removed", sameGeneration: true, alone: true, do: lasting(func(w *world) {
		w.askForRotation()
		w.reconcile(false) // The cache has yet to see its writes.
		set(w.xr, "", "metadata", "annotations", rotate)
		w.settled, w.due = w.passwords(), map[string]bool{}
		w.secrets = append(w.secrets, w.settled[""])
	})},
	{name: "a careless password", alone: true, do: func(w *world) func() {
		w.password = pick(w, "", "<no value>", fallback, "admin", "changeme")
		w.fallbacks = w.password == fallback
		return func() { w.password, w.fallbacks = nil, false }
	}},
	{name: "a dropped database", alone: true, do: func(w *world) func() {
		w.dropped = pick(w, []string{"db"}, []string{"db", "credentials"})
		if w.maybe() {
			w.askForRotation()
		}
		return func() { w.dropped = nil }
	}},
	{name: "blank passwords with their hashes", alone: true, do: func(w *world) func() {
		w.blankUsers = true
		w.struggle()
		w.settle()
		return func() { w.blankUsers = false }
	}},
	{name: "a held database with the last copy", alone: true, do: func(w *world) func() {
		if !w.generated || !w.inline {
			return nil
		}
		w.dropped = []string{"db"}
		for _, key := range []string{"credentials", "app", "deployment", "config"} {
			w.deleteSecret(key)
		}
		return func() { w.dropped = nil }
	}},
	{name: "a plain copy", do: lasting(func(w *world) { w.plainCopies = !w.plainCopies })},
	{name: "a plain copy that a rule ignores at first", alone: true, do: lasting((*world).addIgnoredCopy)},
	{name: "an Object around the Secret", alone: true, do: lasting(func(w *world) { w.wrapped = !w.wrapped })},
}

func (w *world) deleteSecret(key string) {
	if key == "app" && w.region == "eu-west-1" {
		w.region = home // It has the region in it, so it would not come back while that waits.
	}
	w.api.remove(key)
	delete(w.whole, key+": data.secret")
}

// addIgnoredCopy leaves a discarded value in the ConfigMap, where it looks like an old password.
func (w *world) addIgnoredCopy() {
	if w.plainCopies || w.generated {
		return
	}
	rules := items(w.input, "rules")
	ignore := object{"match": object{"names": []any{"config"}}, "passwords": "Ignore"}
	w.input["rules"], w.plainCopies, w.ignored = append(slices.Clone(rules), ignore), true, true
	w.reconcile(false)
	w.input["rules"], w.ignored = rules, false
	w.newGeneration()
}

func (w *world) askForRotation() {
	token := fmt.Sprint(len(w.story))
	holder := pick(w, "", "", "credentials", "app", "users")
	if holder != "" {
		token = holder + "=" + token
	}
	w.tell("token %s", token)
	set(w.xr, token, "metadata", "annotations", rotate)
	// A token that replaces another before it is used may rotate less.
	w.due = map[string]bool{}
	w.rotatesAll = w.rotatesAll || holder == ""
	if holder != "users" {
		w.due[""] = true
	}
	for _, user := range w.users {
		if holder == "" || holder == "users" {
			w.due[user] = true
		}
	}
}
