// Package health runs the health checks in deploy/ on the interpreters that Argo
// CD and Flux use. They are here to keep those out of the function's go.mod.
package health

import (
	"fmt"
	"os"
	"testing"

	"github.com/google/cel-go/cel"
	lua "github.com/yuin/gopher-lua"
	"sigs.k8s.io/yaml"
)

// The XR is at generation 2. Crossplane records a generation on Synced and Ready, but
// not on a function's conditions, and before 2.0 it may record none.
var cases = map[string]struct {
	synced, ready, accepted string
	syncedAt, readyAt       int
	argo                    string
	failed, current         bool
}{
	"Healthy":           {"True", "True", "True", 2, 2, "Healthy", false, true},
	"NoGenerations":     {"True", "True", "True", 0, 0, "Healthy", false, true},
	"HeldThoughReady":   {"True", "True", "False", 2, 2, "Degraded", true, false},
	"HeldNoGenerations": {"True", "True", "False", 0, 0, "Degraded", true, false},
	"Rejected":          {"False", "True", "False", 2, 1, "Degraded", true, false},
	"NotReady":          {"True", "False", "True", 2, 2, "Progressing", false, false},
	"EarlierStepFails":  {"False", "True", "Unknown", 2, 1, "Degraded", false, false},
	"WasHealthy":        {"True", "True", "True", 1, 1, "Progressing", false, false},
	"WasHeld":           {"True", "True", "False", 1, 1, "Progressing", false, false},
}

// generation returns the field of a condition in Lua or YAML, or nothing.
func generation(format string, n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(format, n)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, name string, into any) {
	t.Helper()
	data, err := os.ReadFile("../../../deploy/" + name)
	must(t, err)
	must(t, yaml.Unmarshal(data, into))
}

func TestArgoCD(t *testing.T) {
	var config struct{ Data map[string]string }
	var checks map[string]map[string]string
	read(t, "argocd-cm.yaml", &config)
	must(t, yaml.Unmarshal([]byte(config.Data["resource.customizations"]), &checks))

	health := func(obj string) string {
		l := lua.NewState()
		defer l.Close()
		must(t, l.DoString("obj = "+obj+"\n"+checks["example.org/*"]["health.lua"]))
		return l.GetField(l.Get(-1), "status").String()
	}
	for name, tc := range cases {
		const at = ", observedGeneration = %d"
		obj := fmt.Sprintf(`{metadata = {generation = 2}, status = {conditions = {{type = "Synced", status = %q%s}, {type = "Ready", status = %q%s}, {type = "ChangesAccepted", status = %q}}}}`,
			tc.synced, generation(at, tc.syncedAt), tc.ready, generation(at, tc.readyAt), tc.accepted)
		if got := health(obj); got != tc.argo {
			t.Errorf("%s: want %s, got %s", name, tc.argo, got)
		}
	}
	if got := health("{}"); got != "Progressing" {
		t.Errorf("with no status: want Progressing, got %s", got)
	}
}

func TestFlux(t *testing.T) {
	var kustomization struct {
		Spec struct {
			HealthCheckExprs []struct{ Failed, Current string }
		}
	}
	read(t, "flux-kustomization.yaml", &kustomization)
	check := kustomization.Spec.HealthCheckExprs[0]
	env, err := cel.NewEnv(cel.Variable("metadata", cel.DynType), cel.Variable("status", cel.DynType))
	must(t, err)

	for name, tc := range cases {
		const at = ", observedGeneration: %d"
		var xr map[string]any
		must(t, yaml.Unmarshal(fmt.Appendf(nil, `{metadata: {generation: 2}, status: {conditions: [{type: Synced, status: %q%s}, {type: Ready, status: %q%s}, {type: ChangesAccepted, status: %q}]}}`,
			tc.synced, generation(at, tc.syncedAt), tc.ready, generation(at, tc.readyAt), tc.accepted), &xr))
		for expression, want := range map[string]bool{check.Failed: tc.failed, check.Current: tc.current} {
			ast, issues := env.Compile(expression)
			must(t, issues.Err())
			program, err := env.Program(ast)
			must(t, err)
			got, _, err := program.Eval(xr)
			if must(t, err); got.Value() != want {
				t.Errorf("%s: want %t from %s", name, want, expression)
			}
		}
	}
}
