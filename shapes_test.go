package main

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/seal"
)

// A shape is a kind of request whose cost could grow faster than its size.
type shape struct {
	name string
	// size is the larger of the two that are measured.
	size  int
	build func(tb testing.TB, n int) []byte
	// refused is part of the Fatal result at that size, if the work cannot be linear.
	refused string
}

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

func withData(data object) object {
	return object{"apiVersion": "v1", "kind": "Secret", "stringData": data}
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

const tooCostly = "too costly to check"

var shapes = []shape{
	{name: "OwnRefs", size: 4500, build: sides(func(n int, password string) object {
		return object{"r": withSpec(object{"items": list(n, func(i int) any { return object{fmt.Sprint("a", i, "Ref"): password[:1]} })})}
	})},
	{name: "ForgedRefsAndOwners", size: 10_000, refused: tooCostly, build: of(func(n int) scene {
		other := object{
			"apiVersion": "a.b/v1", "kind": "C", "metadata": object{"name": "other", "uid": "1", "ownerReferences": list(n, func(int) any { return object{"uid": "2"} })},
			"spec": object{"resourceRefs": list(n, func(int) any { return object{"apiVersion": "a.b/v1", "kind": "C", "name": "other"} })},
		}
		return scene{
			input:    object{"adopt": object{"to": []any{object{"apiVersion": "a.b/v1", "kind": "C"}}}},
			xr:       object{"metadata": object{"annotations": object{resource.AnnotationHandOverTo: "C.a.b/other"}}},
			required: object{"preserve.fn.crossplane.io/a.b/v1/C//other": other},
		}
	})},
	{name: "MovesToAnotherGroup", size: 500, build: of(func(n int) scene {
		s := scene{xr: object{"apiVersion": "a.b/v1", "kind": "C", "metadata": object{"name": "xr"}}, rendered: object{}, live: object{}}
		managed := func(group, name, record, text string) object {
			return object{
				"apiVersion": group + "/v1", "kind": "D", "metadata": object{"name": name, "annotations": object{record: text}},
				"spec": object{"managementPolicies": []any{"Observe"}, "forProvider": keyed(40, "field", func(int) any { return "text" })},
			}
		}
		s.input = object{"moved": list(n, func(i int) any {
			old, key := fmt.Sprint("old", i), fmt.Sprint("new", i)
			s.live[old] = managed("a.io", old, resource.AnnotationReleased, seal.Write(resource.Release{To: resource.Ref{APIVersion: "a.b/v1", Kind: "C", Name: "xr"}}))
			s.live[key] = managed("b.io", key, resource.AnnotationAdopted, seal.Write(resource.Adoption{From: resource.Ref{APIVersion: "a.io/v1", Kind: "D", Name: old}}))
			s.rendered[key] = managed("b.io", key, "a", "b")
			return object{"from": old, "to": key}
		})}
		return s
	})},
	{name: "AtSigns", size: 100, build: sides(func(n int, password string) object {
		return object{"r": withSpec(object{"text": password + lines(n, "\na://u:%41"+strings.Repeat("@", 3000), "")})}
	})},
	{name: "AllowGlobs", size: 1000, refused: tooCostly, build: of(func(n int) scene {
		return scene{
			xr:   object{"metadata": object{"annotations": object{"preserve.fn.crossplane.io/allow": lines(n, "*"+strings.Repeat("[a]", 60)+"x:delete,", "")}}},
			live: keyed(n/10, strings.Repeat("a", 120), func(int) any { return withSpec(nil) }),
		}
	})},
	{name: "RulesByResources", size: 500, build: of(func(n int) scene {
		return scene{
			input: object{"rules": list(n, func(i int) any {
				return object{"secrets": []any{fmt.Sprint("spec.forProvider.token", i)}, "fields": []any{object{"path": fmt.Sprint("spec.forProvider.parameterNumber", i)}}}
			})},
			rendered: keyed(n, "r", func(int) any { return ordinaryDatabase("db", "readable", "", 10) }),
			live:     keyed(n, "r", func(int) any { return ordinaryDatabase("db", "db-7QZ3", "us-east-1", 12) }),
		}
	})},
	{name: "HashesOfOnePassword", size: 1000, build: of(func(n int) scene { return generated(1, lines(n, "user#:$(preserve.p0|bcrypt)\n", "")) })},
	{name: "HashesOfManyPasswords", size: 1000, refused: "at most 20 hashes", build: of(func(n int) scene { return generated(n, lines(n, "user#:$(preserve.p#|bcrypt)\n", "")) })},
	{name: "HashesBesideManyResources", size: 2000, build: func(tb testing.TB, n int) []byte {
		tb.Helper()
		s := generated(1, lines(24, "user#:$(preserve.p0|bcrypt)\n", ""))
		s.live = object{"secret": withData(object{"p0": livePassword, "file": lines(24, fmt.Sprintf("user#:$2a$10$#%052d\n", n), "")})}
		return append(encode(tb, ordinaryRequest(tb, n, 5)), s.encode(tb)...) // Messages that are joined merge.
	}},
	{name: "HashesToCheck", size: 1000, build: sides(func(n int, password string) object {
		return keyed(n, "user", func(i int) any {
			return withData(object{"password": fmt.Sprint(password, i), "auth": fmt.Sprintf("user%d:$2a$10$%s%037d", i, password, i)})
		})
	})},
	{name: "Copies", size: 40_000, build: inFile("PW ")},
	{name: "CopiesInURLs", size: 20_000, build: inFile("a://u#:PW@h\n")},
	{name: "CopiesAfterKeys", size: 10_000, build: inFile("u#.password=PW\n")},
	{name: "PasswordsInOneFile", size: 10_000, build: inFile("a://u#:PW#@h\n")},
	{name: "KeysWithNoEnd", size: 10_000, refused: tooCostly, build: inFile("password=--")},
	{name: "LongPasswordCopied", size: 10_000, refused: tooCostly, build: of(func(n int) scene {
		return scene{
			rendered: object{"secret": withData(object{"password": renderedPassword, "file": lines(n, "PW ", renderedPassword)})},
			live:     object{"secret": withData(object{"password": strings.Repeat(livePassword, n)})},
		}
	})},
	{name: "LongKeyAbovePasswords", size: 20_000, refused: tooCostly, build: sides(func(n int, password string) object {
		return object{"r": withSpec(object{strings.Repeat("key", 10*n): list(n, func(i int) any { return object{"name": fmt.Sprint(i), "password": password} })})}
	})},
	{name: "JSONObjects", size: 1_000_000, refused: tooCostly, build: sides(func(n int, password string) object {
		return object{"secret": withData(object{"file": `[` + strings.Repeat("{},", n) + `{"password": "` + password + `"}]`})}
	})},
	{name: "DeepJSON", size: 100_000, refused: tooCostly, build: sides(func(n int, password string) object {
		deep := strings.Repeat("[", 200) + strings.Repeat("[],", n) + `{"password": "` + password + `"}` + strings.Repeat("]", 200)
		return object{"secret": withData(object{"file": deep})}
	})},
	{name: "Dashboards", size: 100, build: sides(func(n int, password string) object {
		panels := lines(500, `{"id": #, "title": "Panel #", "query": "rate(calls[$interval])"},`, "")
		return keyed(n, "secret", func(int) any { return withData(object{"password": password, "dashboard": "[" + panels + "{}]"}) })
	})},
	{name: "RepetitiveFile", size: 30_000, build: of(func(n int) scene {
		const line = "\nabcdefghijklmnopqrstuvwxyz01234"
		return scene{
			rendered: object{"secret": withData(object{"file": "password=" + renderedPassword + strings.Repeat(line, n) + "\npassword=" + renderedPassword})},
			live:     object{"secret": withData(object{"file": "password=" + livePassword + strings.Repeat(line, 8*n)})},
		}
	})},
	{name: "LongItemName", size: 10_000, refused: tooCostly, build: of(func(n int) scene {
		live := withSpec(object{"list": list(n, func(int) any { return object{"a": 1} })})
		owned := object{"f:spec": object{"f:list": object{"v:{" + lines(n, `"key#": 1,`, "") + `"a": 1}`: object{}}}}
		live["metadata"] = object{"managedFields": []any{object{"manager": composer, "fieldsV1": owned}}}
		return scene{input: object{"rules": []any{object{"deletion": "Hold"}}}, live: object{"r": live}}
	})},
	{name: "RunsWithOnePartner", size: 10_000, refused: tooCostly, build: of(func(n int) scene {
		secret := func(password, run string, runs int) object {
			return object{"secret": withData(object{"password": password, "file": lines(runs, "auth "+base64.StdEncoding.EncodeToString([]byte(run))+"\n", "")})}
		}
		return scene{rendered: secret(renderedPassword, "u:"+renderedPassword, n), live: secret(livePassword, "u:"+strings.Repeat("long", 5*n), 1)}
	})},
	{name: "SlowNumbers", size: 100_000, refused: tooCostly, build: of(func(n int) scene {
		return scene{rendered: object{"secret": withData(object{"file": "[" + strings.Repeat("5e-324,", n) + `"password"]`})}}
	})},
	{name: "Tokens", size: 3000, build: sides(func(n int, password string) object {
		return object{"secret": withData(keyed(n, "token", func(i int) any { return fmt.Sprint(i, password) }))}
	})},
	{name: "TinyBlocks", size: 20_000, refused: tooCostly, build: inFile("-----BEGIN A-----\nPW#\n-----END A-----\n")},
	{name: "Keys", size: 1000, refused: tooCostly, build: func(tb testing.TB, n int) []byte {
		tb.Helper()
		return sides(func(n int, _ string) object {
			key, err := ecdsa.GenerateKey(elliptic.P521(), rand.Reader)
			must(tb, err)
			der, err := x509.MarshalECPrivateKey(key)
			must(tb, err)
			return keyed(n, "secret", func(i int) any {
				return withData(object{"key": string(pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Headers: map[string]string{"n": fmt.Sprint(i)}, Bytes: der}))})
			})
		})(tb, n)
	}},
	{name: "ChainOfMoves", size: 10_000, build: of(func(n int) scene {
		return scene{input: object{"moved": list(n, func(i int) any { return object{"from": fmt.Sprint(n - i), "to": fmt.Sprint(n - i + 1)} })}}
	})},
	{name: "Dropped", size: 1000, build: of(func(n int) scene {
		return scene{live: keyed(n, "r", func(i int) any { return liveDatabase(fmt.Sprint("r", i)) })}
	})},
	{name: "Ordinary", size: 2500, build: func(tb testing.TB, n int) []byte {
		tb.Helper()
		return encode(tb, ordinaryRequest(tb, n, 5))
	}},
	{name: "EmptyObjects", size: 4_000_000, refused: tooCostly, build: func(_ testing.TB, n int) []byte {
		// As messages, these would take the test a gigabyte.
		return field(5, field(1, field(1, []byte("list")), field(2, field(6, bytes.Repeat(field(1, field(5)), n)))))
	}},
	{name: "LargestRequest", size: 1 << 20, refused: tooCostly, build: func(_ testing.TB, n int) []byte {
		small := field(1, field(5, field(1, field(1, []byte("a key")), field(2, field(3, []byte("a long text"))))))
		return field(5, field(1, field(1, []byte("list")), field(2, field(6, bytes.Repeat(small, n)))))
	}},
}

func fatal(rsp *fnv1.RunFunctionResponse) string {
	for _, r := range rsp.GetResults() {
		if r.GetSeverity() == fnv1.Severity_SEVERITY_FATAL {
			return r.GetMessage()
		}
	}
	return ""
}

func (s shape) check(tb testing.TB, rsp *fnv1.RunFunctionResponse) {
	tb.Helper()
	if got := fatal(rsp); (got == "") != (s.refused == "") || !strings.Contains(got, s.refused) {
		tb.Errorf("want the Fatal result %q, got %.500q", s.refused, got)
	}
}

// Work that is not linear would not fit in the budget at these sizes.
func TestShapes(t *testing.T) {
	for _, s := range shapes {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			s.check(t, call(t, newFunction(), s.build(t, s.size)))
		})
	}
}
