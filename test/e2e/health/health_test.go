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

var cases = map[string]struct {
	ready, accepted string
	argo            string
	failed, current bool
}{
	"Healthy":          {ready: "True", accepted: "True", argo: "Healthy", current: true},
	"HeldThoughReady":  {ready: "True", accepted: "False", argo: "Degraded", failed: true},
	"NotReady":         {ready: "False", accepted: "True", argo: "Progressing"},
	"EarlierStepFails": {ready: "False", accepted: "Unknown", argo: "Progressing"},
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
		obj := fmt.Sprintf(`{status = {conditions = {{type = "Ready", status = %q}, {type = "ChangesAccepted", status = %q}}}}`, tc.ready, tc.accepted)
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
	env, err := cel.NewEnv(cel.Variable("status", cel.DynType))
	must(t, err)

	for name, tc := range cases {
		conditions := []map[string]string{{"type": "Ready", "status": tc.ready}, {"type": "ChangesAccepted", "status": tc.accepted}}
		for expression, want := range map[string]bool{check.Failed: tc.failed, check.Current: tc.current} {
			ast, issues := env.Compile(expression)
			must(t, issues.Err())
			program, err := env.Program(ast)
			must(t, err)
			got, _, err := program.Eval(map[string]any{"status": map[string]any{"conditions": conditions}})
			if must(t, err); got.Value() != want {
				t.Errorf("%s: want %t from %s", name, want, expression)
			}
		}
	}
}
