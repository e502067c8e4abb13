package e2e

import (
	"github.com/google/go-cmp/cmp"
)

// damaged ends a run without the function. It waits until every XR is damaged,
// and reports whether the run is over.
func (r *run) damaged(what string, damage func(x xr) bool) bool {
	r.t.Helper()
	if r.with {
		return false
	}
	// Damage counts even if it has been overwritten since.
	seen := map[string]bool{}
	r.until(what, func(x xr) bool {
		seen[x.name] = seen[x.name] || damage(x)
		return seen[x.name]
	})
	r.outcome = what
	return true
}

// unharmed checks all that must hold with the function.
func (r *run) unharmed() {
	r.t.Helper()
	r.until("each XR is ready, with all copies of its password equal", func(x xr) bool {
		r.checkHarm(x)
		return x.ready() && (get(x.object, "spec", "parameters", "login") == "" || x.logsIn())
	})
	r.steady()
	for _, x := range r.look() {
		r.checkHarm(x)
		if !x.ready() || x.looping() {
			r.t.Fatalf("want an XR that is ready, with its circuit breaker closed\n%s", x)
		}
	}
	r.countReconciles()
	r.outcome = "no damage"
}

func (r *run) countReconciles() {
	r.t.Helper()
	for _, x := range r.look() {
		n := controlPlane.Log.Reconciles(r.composite(x))
		if r.reconciles = max(r.reconciles, n); n == 0 || n > budget {
			r.t.Fatalf("want from 1 to %d reconciles, got %d\n%s", budget, n, x)
		}
	}
}

func (r *run) checkHarm(x xr) {
	r.t.Helper()
	if x.Duplicates > 0 || x.Deletes > 0 || x.PasswordChanges > r.passwordChanges {
		r.t.Fatalf("want no duplicate, no deletion and at most %d password changes\n%s", r.passwordChanges, x)
	}
}

// steady checks that new renders cause no write, no new status and no event.
func (r *run) steady() {
	r.t.Helper()
	type state struct {
		Versions map[string]string
		Statuses map[string]any
		Events   int
	}
	now := func() state {
		s := state{map[string]string{}, map[string]any{}, controlPlane.Log.Events()}
		for _, o := range r.listComposed() {
			s.Versions[o.GetKind()+"/"+o.GetName()] = o.GetResourceVersion()
		}
		for _, o := range r.list(r.blankXR("")) {
			s.Statuses[o.GetName()] = o.Object["status"]
		}
		return s
	}
	// Ownership and conditions may settle a reconcile or two after readiness.
	before := now()
	for range 5 {
		r.reconcile()
		last := before
		if before = now(); cmp.Equal(last, before) {
			break
		}
	}
	r.reconcile()
	r.reconcile()
	if diff := cmp.Diff(before, now()); diff != "" {
		r.t.Fatalf("want no write, no new status and no event in steady state (-before +after):\n%s", diff)
	}
}
