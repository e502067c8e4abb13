package server

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/types/known/structpb"
)

// A scene is a request as plain data.
type scene struct {
	input, xr      object
	rendered, live object
	// required is by the name of the requirement.
	required object
}

func (s scene) encode(tb testing.TB) []byte {
	tb.Helper()
	convert := func(o object) *structpb.Struct {
		body, err := structpb.NewStruct(o)
		must(tb, err)
		return body
	}
	state := func(resources object) *fnv1.State {
		state := &fnv1.State{Resources: map[string]*fnv1.Resource{}}
		for key, body := range convert(resources).GetFields() {
			state.Resources[key] = &fnv1.Resource{Resource: body.GetStructValue()}
		}
		return state
	}
	req := &fnv1.RunFunctionRequest{Input: convert(s.input), Desired: state(s.rendered), Observed: state(s.live)}
	req.Observed.Composite = &fnv1.Resource{Resource: convert(s.xr)}
	req.RequiredResources = map[string]*fnv1.Resources{}
	for name, r := range state(s.required).GetResources() {
		req.RequiredResources[name] = &fnv1.Resources{Items: []*fnv1.Resource{r}}
	}
	return encode(tb, req)
}

func of(build func(n int) scene) func(testing.TB, int) []byte {
	return func(tb testing.TB, n int) []byte {
		tb.Helper()
		return build(n).encode(tb)
	}
}

// sides builds both sides of a request, each with its own password.
func sides(side func(n int, password string) object) func(testing.TB, int) []byte {
	return of(func(n int) scene { return scene{rendered: side(n, renderedPassword), live: side(n, livePassword)} })
}

const renderedPassword, livePassword = "Hd4sB9cYf6Jp1Ga0", "Lq8vN2xTz5Rk7Wm3"

func list(n int, item func(i int) any) (all []any) {
	for i := range n {
		all = append(all, item(i))
	}
	return all
}

func keyed(n int, prefix string, item func(i int) any) object {
	all := object{}
	for i := range n {
		all[fmt.Sprint(prefix, i)] = item(i)
	}
	return all
}

// lines repeats a text, with each # replaced by its number and each PW by a password.
func lines(n int, text, password string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.ReplaceAll(strings.ReplaceAll(text, "#", fmt.Sprint(i)), "PW", password))
	}
	return b.String()
}

func withSpec(spec object) object {
	return object{"apiVersion": "example.org/v1", "kind": "Thing", "spec": spec}
}

// managed returns a managed resource, which its provider has seen.
func managed(externalName string, forProvider object) object {
	o := withSpec(object{"forProvider": forProvider})
	o["metadata"] = object{"annotations": object{"crossplane.io/external-name": externalName}}
	o["status"] = object{"atProvider": object{"id": "id-1"}}
	return o
}

func withData(data object) object {
	return object{"apiVersion": "v1", "kind": "Secret", "stringData": data}
}

// inSecret is one Secret, with its own password on each side.
func inSecret(data func(n int, password string) object) func(testing.TB, int) []byte {
	return sides(func(n int, password string) object { return object{"secret": withData(data(n, password))} })
}

func nest(levels int, inside object) object {
	for range levels {
		inside = object{"a": inside}
	}
	return inside
}

// holding returns an input with one fields rule.
func holding(path string) object {
	return object{"rules": []any{object{"fields": []any{object{"path": path, "policy": "Hold"}}}}}
}

// allowing returns an XR with an allow annotation.
func allowing(entries string) object {
	return object{"metadata": object{"annotations": object{"preserve.fn.crossplane.io/allow": entries}}}
}

// inFile is a Secret with a password, and a file whose first line changes too.
func inFile(line string) func(testing.TB, int) []byte {
	return sides(func(n int, password string) object {
		return object{"secret": withData(object{"password": password, "file": password[:4] + "\n" + lines(n, line, password)})}
	})
}

func generated(n int, placeholder string) scene {
	return scene{
		input: object{"generate": list(n, func(i int) any {
			return object{"name": fmt.Sprint("p", i), "resource": "secret", "key": fmt.Sprint("p", i)}
		})},
		rendered: object{"secret": withData(object{"file": placeholder})},
	}
}

func field(number protowire.Number, parts ...[]byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), slices.Concat(parts...))
}
