package e2e

import (
	stdcmp "cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/functionpreserve/function-preserve/test/e2e/provider"
)

func TestEntryActsOnce(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.start(provider.Options{}, nil)
		r.until("ready", xr.ready)
		first := r.look()

		r.annotate(r.names, "allow", "db:delete")
		r.set(fields{"dropped": true})
		r.until("the first database has gone", func(x xr) bool { return x.Deletes == 1 && x.composed["db"] == nil })
		r.set(fields{"dropped": nil})
		r.until("there is a second one", func(x xr) bool { return x.Creates == 2 && x.externalName() != "" && x.ready() })

		r.set(fields{"dropped": true})
		if r.damaged("the second database is deleted too", func(x xr) bool { return x.Deletes == 2 }) {
			return
		}
		r.until("its deletion is held", func(x xr) bool {
			return x.holds("db:delete#2") && x.reports("ChangesAccepted", "the entry db:delete is spent")
		})
		r.steady()
		r.until("it survives, and an event has the ID of the first", func(x xr) bool {
			told := fmt.Sprintf("external name %q, region %q", first[x.name].externalName(), "us-east-1")
			return x.Deletes == 1 && r.hasWarning(x, "Allowed", told) && r.hasWarning(x, "Held", "db: held: ")
		})
		r.wantStatus("db:delete#2")

		r.annotate(r.names, "allow", "db:delete#2")
		r.until("the next number deletes it", func(x xr) bool { return x.Deletes == 2 && x.accepted() })
		r.guide(0).shell("function-preserve status --namespace "+r.namespace, 0)
		r.countReconciles()
		r.outcome = "it survives until `db:delete#2`"
	})
}

// A record is written with its change, while the provider writes too.
func TestMoveIsApprovedOnce(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.start(provider.Options{}, nil)
		r.until("ready", xr.ready)
		r.annotate(r.names, "allow", "db:region=eu-west-1, db:region=us-east-1")
		for i, region := range []string{"eu-west-1", "us-east-1"} {
			r.set(fields{"region": region})
			r.until("the database is in "+region, func(x xr) bool { return x.forProvider("region") == region && x.Creates == i+2 && x.ready() })
			r.reconcile()
		}

		r.set(fields{"region": "eu-west-1"})
		if r.damaged("a third move abandons a third database", func(x xr) bool { return x.Creates == 4 }) {
			return
		}
		r.until("a third move is held", func(x xr) bool { return x.holds("db:region#2=eu-west-1") })
		r.steady()
		r.until("nothing more is created", func(x xr) bool { return x.Creates == 3 })
		r.countReconciles()
		r.outcome = "it waits for `db:region#2=eu-west-1`"
	})
}

func (r *run) hasWarning(x xr, reason, text string) bool {
	r.t.Helper()
	var events corev1.EventList
	r.must(controlPlane.Client.List(r.t.Context(), &events, client.InNamespace(r.namespace),
		client.MatchingFields{"involvedObject.name": x.name, "reason": reason, "type": corev1.EventTypeWarning}))
	for _, e := range events.Items {
		if firstLine, _, _ := strings.Cut(e.Message, "\n"); strings.Contains(firstLine, text) {
			return true
		}
	}
	return false
}

// wantStatus checks that the status command has all of the run's XRs under one entry.
func (r *run) wantStatus(entry string) {
	r.t.Helper()
	var report struct {
		Changes []struct {
			Allow string
			XRs   []struct{ XR, Claim string }
		}
	}
	r.must(json.Unmarshal([]byte(r.guide(0).shell("function-preserve status --output json --namespace "+r.namespace, 2)), &report))
	var got, want []string
	for _, change := range report.Changes {
		for _, x := range change.XRs {
			if change.Allow != "" {
				named := stdcmp.Or(x.Claim, x.XR)
				got = append(got, change.Allow+" "+named)
			}
		}
	}
	for _, name := range r.names {
		want = append(want, fmt.Sprintf("%s %s.example.org/%s/%s", entry, r.blankXR("").GetKind(), r.namespace, name))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		r.t.Fatalf("status (-want +got):\n%s", diff)
	}
}

func TestStepIsTakenOutOfXRs(t *testing.T) { scenario(t, few, (*run).takeStepOut) }

func TestStepIsTakenOutOfClaims(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.legacy = true
		r.takeStepOut()
	})
}

// takeStepOut has the step at first in both runs. They differ in whether the script is run.
func (r *run) takeStepOut() {
	r.t.Helper()
	r.startProvider(provider.Options{})
	r.compose(true)
	r.create(r.names, nil)
	r.until("ready", xr.ready)
	r.set(fields{"dropped": true})
	r.until("the deletion is held", func(x xr) bool { return x.holds("db:delete") })
	r.wantStatus("db:delete")

	r.compose(false)
	r.reconcile()
	if r.damaged("the condition stays `False`", func(x xr) bool { return x.deleted() && x.holds("db:delete") }) {
		return
	}
	r.until("the database has gone", func(x xr) bool { return x.composed["db"] == nil && x.ready() })
	r.reconcile()
	script, err := filepath.Abs("../../deploy/clear-conditions.sh")
	r.must(err)
	arguments := "databases.example.org --namespace " + r.namespace
	if r.legacy {
		arguments = "xlegacydatabases.example.org,legacydatabases.example.org --all-namespaces"
	}
	// As the script says, one that meets a write of Crossplane's is run again.
	r.guide(0).shell(fmt.Sprintf("%[1]s %[2]s || { sleep 2; %[1]s %[2]s; }", script, arguments), 0)

	r.reconcile()
	r.reconcile()
	for _, x := range r.look() {
		xr := r.composite(x)
		r.must(controlPlane.Client.Get(r.t.Context(), client.ObjectKeyFromObject(xr), xr))
		if all := fmt.Sprint(x.object.Object["status"], xr.Object["status"]); !x.ready() || strings.Contains(all, "ChangesAccepted") || strings.Contains(all, "ResourcesSafe") {
			r.t.Fatalf("want only Crossplane's conditions, got %s", all)
		}
	}
	r.countReconciles()
	r.outcome = "the script clears it"
}
