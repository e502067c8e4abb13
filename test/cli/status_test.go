package cli

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const statusCluster = "test/cli/testdata/status.yaml"

func (s *apiServer) status(more ...string) (stdout, stderr string, code int) {
	s.t.Helper()
	return execute(s.t, nil, slices.Concat([]string{"status"}, s.start(), more)...)
}

func TestStatus(t *testing.T) {
	const heldBackups = `backups: held: the render drops this Bucket.s3.aws.m.upbound.io. If allowed, the resource is deleted.
  Allow with backups:delete
    Database.example.org/billing/invoices
    Database.example.org/shop/orders
    XDatabase.example.org/stock-x7k2p, of the claim DatabaseClaim.example.org/shop/stock
`
	const want = `db: rejected: the render drops this Instance.
  Allow in the step's input with db:delete
    Database.example.org/lab/strict

invalid input: unknown field "moode"
    Database.example.org/lab/bad-input

` + heldBackups + `
... and 2 more left out.
  Allow with a:delete, b:delete
    Database.example.org/lab/mistyped

db: spec.zone: held: differs on every render
    Database.example.org/lab/mistyped

"composite: idle: the entry \x1b[2Jbd:delete matches no resource."
    Database.example.org/lab/mistyped

At risk: db: the provider no longer finds it.
    Database.example.org/billing/invoices

The XR fails to reconcile, so a change may wait. The condition Synced says why.
    Database.example.org/quiet/failing

An entry goes in the annotation preserve.fn.crossplane.io/allow of the XR or its claim.
XRs: 9 read, 6 waiting, 1 at risk, 1 unknown.
`
	stdout, stderr, code := newAPIServer(t, statusCluster).status()
	if diff := cmp.Diff(want, stdout); diff != "" || code != 2 {
		t.Errorf("exit code %d, %s-want +got:\n%s", code, stderr, diff)
	}
	if !strings.Contains(readText(t, "docs/commands.md"), heldBackups) {
		t.Error("the manual's example is not what the command prints")
	}
}

func TestStatusSelects(t *testing.T) {
	for flags, want := range map[string]struct {
		counts string
		code   int
	}{
		"--namespace=shop":        {"2 read, 2 waiting, 0 at risk", 2},
		"-nbilling":               {"2 read, 1 waiting, 1 at risk", 2},
		"--selector=tier=gold":    {"1 read, 1 waiting", 2},
		"-nshop -ltier!=gold":     {"1 read, 1 waiting", 2},
		"--namespace=quiet":       {"2 read, 0 waiting, 0 at risk, 1 unknown", 0},
		"--namespace=nobody-here": {"0 read", 0},
	} {
		if stdout, stderr, code := newAPIServer(t, statusCluster).status(strings.Fields(flags)...); code != want.code || !strings.Contains(stdout, "XRs: "+want.counts) {
			t.Errorf("%s: want %v, got %d:\n%s%s", flags, want, code, stdout, stderr)
		}
	}
}

func TestStatusAsJSON(t *testing.T) {
	const want = `{
		"waiting": true,
		"counts": {"read": 2, "waiting": 2, "atRisk": 0, "unknown": 0},
		"changes": [{
			"outcome": "held", "resource": "backups", "allow": "backups:delete",
			"message": "backups: held: the render drops this Bucket.s3.aws.m.upbound.io. If allowed, the resource is deleted. Allow with backups:delete",
			"xrs": [
				{"xr": "Database.example.org/shop/orders"},
				{"xr": "XDatabase.example.org/stock-x7k2p", "claim": "DatabaseClaim.example.org/shop/stock"}
			]
		}],
		"failed": []
	}`
	const none = `{"waiting": false, "counts": {"read": 0, "waiting": 0, "atRisk": 0, "unknown": 0}, "changes": [], "failed": []}`
	for namespace, want := range map[string]string{"shop": want, "nobody-here": none} {
		stdout, _, _ := newAPIServer(t, statusCluster).status("--output=json", "--namespace="+namespace)
		var wanted, got any
		must(t, json.Unmarshal([]byte(want), &wanted))
		must(t, json.Unmarshal([]byte(stdout), &got))
		if diff := cmp.Diff(wanted, got); diff != "" {
			t.Errorf("-want +got:\n%s", diff)
		}
	}
}

func TestStatusGoesOnAfterAKindThatCannotBeRead(t *testing.T) {
	s := newAPIServer(t, statusCluster)
	s.forbids = "databases"
	stdout, stderr, code := s.status()
	if code != 1 || !strings.Contains(stdout, "stock-x7k2p") || !strings.Contains(stderr, "cannot list databases.example.org") {
		t.Errorf("want exit code 1, the other kind and an error, got %d:\n%s%s", code, stdout, stderr)
	}
}

func TestStatusNeverHidesAFailedRequest(t *testing.T) {
	whole := newAPIServer(t, statusCluster)
	whole.status()
	for request := range whole.requests {
		s := newAPIServer(t, statusCluster)
		s.fails = request + 1
		if _, stderr, code := s.status(); code != 1 || !strings.Contains(stderr, "cannot") {
			t.Errorf("request %d of %d fails: want exit code 1 and an error, got %d: %s", s.fails, whole.requests, code, stderr)
		}
	}
}

func TestStatusErrors(t *testing.T) {
	for want, arg := range map[string]string{"is not the name of a namespace": "--namespace=a/b", "--selector": "--selector=a b", "--output": "--output=yaml"} {
		if stdout, stderr, code := newAPIServer(t, statusCluster).status(arg); code != 1 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s: want exit code 1 and %q, got %d:\n%s%s", arg, want, code, stdout, stderr)
		}
	}
}
