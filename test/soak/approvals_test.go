package soak

import (
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
)

// People paste the entries that a condition offers, and seldom remove them. So each of these edits
// may meet the spent entries of those before it.

const spent = "preserve.fn.crossplane.io/spent"

var projects = [2]string{"shop-blue-41", "shop-green-42"}

// setPasted replaces the entries in the step's input.
func (w *world) setPasted(entries []string) {
	w.pasted, w.input["allow"] = entries, []any{}
	for _, entry := range entries {
		w.input["allow"] = append(items(w.input, "allow"), entry)
	}
}

// approve pastes each entry that is offered for a resource, and settles.
func (w *world) approve(key string) {
	for line := range strings.Lines(w.held) {
		if _, entry, offers := strings.Cut(line, " Allow with "); offers && strings.HasPrefix(line, key) {
			w.setPasted(append(w.pasted, strings.TrimSpace(entry)))
		}
	}
	w.struggle()
	w.settle()
}

// deleteSandbox drops a machine and its alarm, and approves that. The next one has the same key.
func (w *world) deleteSandbox() (undo func()) {
	exists := func(key string) bool { return w.api.latest(key).body != nil }
	for range 1 + w.IntN(2) {
		w.dropsSandbox = true
		w.struggle()
		w.settle()
		if !exists("sandbox") || !exists("sandbox-alarm") {
			damaged("the sandbox goes unasked")
		}

		w.approve("sandbox")
		if exists("sandbox") || exists("sandbox-alarm") {
			damaged("one paste does not let it go")
		}

		w.dropsSandbox = false
		w.struggle()
		w.settle()
	}
	return nil
}

// moveTopic takes a topic back and forth between two projects, and approves each move.
func (w *world) moveTopic() (undo func()) {
	liveProject := func() string { return get(w.api.latest("topic").body, "spec", "forProvider", "project") }
	for range 1 + w.IntN(3) {
		from := w.topicProject
		if w.topicProject = projects[0]; from == projects[0] {
			w.topicProject = projects[1]
		}
		w.newGeneration()
		w.struggle()
		w.settle()
		if liveProject() != from {
			damaged("the topic moves unasked")
		}

		w.approve("topic")
		if liveProject() != w.topicProject {
			damaged("one paste does not let it go")
		}
	}
	return nil
}

// neverSpending is a function whose entries stand for ever.
func neverSpending(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	for _, r := range req.GetObserved().GetResources() {
		metadata := r.GetResource().GetFields()["metadata"].GetStructValue()
		delete(metadata.GetFields()["annotations"].GetStructValue().GetFields(), spent)
	}
	return function(req)
}
