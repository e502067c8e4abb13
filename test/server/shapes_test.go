package server

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/asn1"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionpreserve/function-preserve/internal/resource"
)

// A shape is a kind of request whose cost could grow faster than its size.
type shape struct {
	name string
	// size is the larger of the two that are measured.
	size  int
	build func(tb testing.TB, n int) []byte
	// refused is part of the Fatal result at that size, if it is beyond a counted limit.
	refused string
	// watched is true if it is so costly that a watch may stop it first.
	watched bool
}

// Parts of the Fatal results.
const (
	tooCostly       = "too costly to check"
	tooManyValues   = "more than 1000000 values"
	longPath        = "a path of more than 64 KiB"
	longString      = "a string of more than 4 MiB"
	tooManyCopies   = "more than 100000 copies"
	tooManyFindings = "more than 100000 changes"
)

var shapes = []shape{
	{name: "OwnRefs", size: 4500, build: sides(func(n int, password string) object {
		return object{"r": withSpec(object{"items": list(n, func(i int) any { return object{fmt.Sprint("a", i, "Ref"): password[:1]} })})}
	})},
	{name: "ForgedRefsAndOwners", size: 10_000, watched: true, build: of(func(n int) scene {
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
		recorded := func(group, name, record, text string) object {
			return object{
				"apiVersion": group + "/v1", "kind": "D", "metadata": object{"name": name, "annotations": object{record: text}},
				"spec": object{"managementPolicies": []any{"Observe"}, "forProvider": keyed(40, "field", func(int) any { return "text" })},
			}
		}
		s.input = object{"moved": list(n, func(i int) any {
			old, key := fmt.Sprint("old", i), fmt.Sprint("new", i)
			s.live[old] = recorded("a.io", old, resource.AnnotationReleased, resource.Seal(resource.Release{To: resource.Ref{APIVersion: "a.b/v1", Kind: "C", Name: "xr"}}))
			s.live[key] = recorded("b.io", key, resource.AnnotationAdopted, resource.Seal(resource.Adoption{From: resource.Ref{APIVersion: "a.io/v1", Kind: "D", Name: old}}))
			s.rendered[key] = recorded("b.io", key, "a", "b")
			return object{"from": old, "to": key}
		})}
		return s
	})},
	{name: "DropsThatNameEachOther", size: 10_000, build: of(func(n int) scene {
		s := scene{live: object{"a": managedResource("VPC", "name0", nil)}}
		for i := range n {
			s.live[fmt.Sprint("r", i)] = managedResource("Route", fmt.Sprint("name", i+1), object{"next": fmt.Sprint("name", i), "shared": "name0"})
		}
		return s
	})},
	{name: "NewResourcesThatNameEachOther", size: 10_000, build: of(func(n int) scene {
		s := scene{
			live:     object{"a": managedResource("VPC", "a", object{"region": "old"})},
			rendered: object{"a": managedResource("VPC", "a", object{"region": "name0"})},
		}
		for i := range n {
			s.rendered[fmt.Sprint("r", i)] = managedResource("Route", fmt.Sprint("name", i+1), object{"next": fmt.Sprint("name", i)})
		}
		return s
	})},
	{name: "ShiftedKeys", size: 5000, build: of(func(n int) scene {
		at := func(i int) any { return managedResource("VPC", fmt.Sprint("name", i), object{"size": i}) }
		return scene{live: keyed(n+1, "r", at), rendered: keyed(n, "r", func(i int) any { return at(i + 1) })}
	})},
	{name: "AtSigns", size: 100, build: sides(func(n int, password string) object {
		return object{"r": withSpec(object{"text": password + lines(n, "\na://u:%41"+strings.Repeat("@", 3000), "")})}
	})},
	{name: "AllowGlobs", size: 5000, watched: true, build: of(func(n int) scene {
		return scene{
			xr:   allowing(lines(n, "*"+strings.Repeat("[a]", 60)+"x:delete,", "")),
			live: keyed(n/10, strings.Repeat("a", 120), func(int) any { return withSpec(nil) }),
		}
	})},
	{name: "EntriesByNewResources", size: 40_000, watched: true, build: of(func(n int) scene {
		return scene{xr: allowing(lines(n, "*:spec.a=#,", "")), rendered: keyed(n/40, "r", func(int) any { return withSpec(nil) })}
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
	{name: "KeysWithNoEnd", size: 300_000, watched: true, build: inFile("password=--")},
	{name: "LongPasswordCopied", size: 10_000, refused: "come to more than 16 MiB", build: of(func(n int) scene {
		return scene{
			rendered: object{"secret": withData(object{"password": renderedPassword, "file": lines(n, "PW ", renderedPassword)})},
			live:     object{"secret": withData(object{"password": strings.Repeat(livePassword, n)})},
		}
	})},
	{name: "LongKeyAbovePasswords", size: 20_000, refused: longPath, build: sides(func(n int, password string) object {
		return object{"r": withSpec(object{strings.Repeat("key", 10*n): list(n, func(i int) any { return object{"name": fmt.Sprint(i), "password": password} })})}
	})},
	{name: "JSONObjects", size: 1_000_000, build: sides(func(n int, password string) object {
		return object{"secret": withData(object{"file": `[` + strings.Repeat("{},", n) + `{"password": "` + password + `"}]`})}
	})},
	{name: "DeepJSON", size: 100_000, watched: true, build: sides(func(n int, password string) object {
		deep := strings.Repeat("[", 200) + strings.Repeat("[],", n) + `{"password": "` + password + `"}` + strings.Repeat("]", 200)
		return object{"secret": withData(object{"file": deep})}
	})},
	{name: "Dashboards", size: 100, build: sides(func(n int, password string) object {
		panels := lines(500, `{"id": #, "title": "Panel #", "query": "rate(calls[$interval])"},`, "")
		return keyed(n, "secret", func(int) any { return withData(object{"password": password, "dashboard": "[" + panels + "{}]"}) })
	})},
	{name: "RepetitiveFile", size: 16_000, build: of(func(n int) scene {
		const line = "\nabcdefghijklmnopqrstuvwxyz01234"
		return scene{
			rendered: object{"secret": withData(object{"file": "password=" + renderedPassword + strings.Repeat(line, n) + "\npassword=" + renderedPassword})},
			live:     object{"secret": withData(object{"file": "password=" + livePassword + strings.Repeat(line, 8*n)})},
		}
	})},
	{name: "LongItemName", size: 10_000, refused: longPath, build: of(func(n int) scene {
		live := withSpec(object{"list": list(n, func(int) any { return object{"a": 1} })})
		owned := object{"f:spec": object{"f:list": object{"v:{" + lines(n, `"key#": 1,`, "") + `"a": 1}`: object{}}}}
		live["metadata"] = object{"managedFields": []any{object{"manager": composer, "fieldsV1": owned}}}
		return scene{input: object{"rules": []any{object{"deletion": "Hold"}}}, live: object{"r": live}}
	})},
	{name: "RunsWithOnePartner", size: 10_000, watched: true, build: of(func(n int) scene {
		secret := func(password, run string, runs int) object {
			return object{"secret": withData(object{"password": password, "file": lines(runs, "auth "+base64.StdEncoding.EncodeToString([]byte(run))+"\n", "")})}
		}
		return scene{rendered: secret(renderedPassword, "u:"+renderedPassword, n), live: secret(livePassword, "u:"+strings.Repeat("long", 5*n), 1)}
	})},
	{name: "SlowNumbers", size: 590_000, watched: true, build: of(func(n int) scene {
		return scene{rendered: object{"secret": withData(object{"file": "[" + strings.Repeat("5e-324,", n) + `"password"]`})}}
	})},
	{name: "Tokens", size: 3000, build: sides(func(n int, password string) object {
		return object{"secret": withData(keyed(n, "token", func(i int) any { return fmt.Sprint(i, password) }))}
	})},
	{name: "TinyBlocks", size: 20_000, build: inFile("-----BEGIN A-----\nPW#\n-----END A-----\n")},
	{name: "Keys", size: 1000, build: func(tb testing.TB, n int) []byte {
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
	{name: "ChainOfMoves", size: 10_000, build: of(chainOfMoves)},
	{name: "Dropped", size: 1000, build: of(func(n int) scene {
		return scene{live: keyed(n, "r", func(i int) any { return liveDatabase(fmt.Sprint("r", i)) })}
	})},
	{name: "Ordinary", size: 2500, build: func(tb testing.TB, n int) []byte {
		tb.Helper()
		return encode(tb, ordinaryRequest(tb, n, 5))
	}},
	{name: "EmptyObjects", size: 4_000_000, refused: tooManyValues, build: func(_ testing.TB, n int) []byte {
		// As messages, these would take the test a gigabyte.
		return field(5, field(1, field(1, []byte("list")), field(2, field(6, bytes.Repeat(field(1, field(5)), n)))))
	}},
	{name: "LargestRequest", size: 1 << 20, refused: tooManyValues, build: func(_ testing.TB, n int) []byte {
		small := field(1, field(5, field(1, field(1, []byte("a key")), field(2, field(3, []byte("a long text"))))))
		return field(5, field(1, field(1, []byte("list")), field(2, field(6, bytes.Repeat(small, n)))))
	}},
	{name: "ShortCopies", size: 180_000, refused: tooManyCopies, build: inSecret(func(n int, password string) object {
		return object{"password": password[:8], "file": strings.Repeat(password[:8]+" ", n)}
	})},
	{name: "ShortCopiesInManyFiles", size: 99_000, refused: "copies to remember", watched: true, build: inSecret(func(n int, password string) object {
		data := keyed(8, "file", func(int) any { return strings.Repeat(password[:8]+" ", n/3) })
		data["password"] = password[:8]
		return data
	})},
	{name: "ManyKeys", size: 320_000, watched: true, build: inSecret(func(n int, password string) object {
		return object{"file": strings.Repeat("password="+password[:3]+"\n", n)}
	})},
	{name: "Base64Runs", size: 160_000, refused: tooManyCopies, watched: true, build: inSecret(func(n int, password string) object {
		return object{"password": password, "file": strings.Repeat(b64(password[:5]+"hello world")+"\n", n)}
	})},
	{name: "RuleFields", size: 20_000, watched: true, build: of(func(n int) scene {
		fields := list(n, func(i int) any { return object{"path": fmt.Sprint("spec.f", i)} })
		return scene{input: object{"rules": []any{object{"fields": fields}}}, rendered: keyed(3000, "r", func(int) any { return withSpec(nil) })}
	})},
	{name: "MadeUpRSAKey", size: 200_000, build: func(tb testing.TB, n int) []byte {
		tb.Helper()
		return inSecret(func(n int, password string) object {
			odd := func(seed int) *big.Int { return new(big.Int).SetBytes(append(noise(seed+int(password[0]), n), 1)) }
			p, q := odd(1), odd(2)
			der, err := asn1.Marshal([]*big.Int{big.NewInt(0), new(big.Int).Mul(p, q), big.NewInt(65537), odd(3), p, q})
			must(tb, err)
			return object{"key": string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: der}))}
		})(tb, n)
	}},
	{name: "LongKeyInJSON", size: 50_000, watched: true, build: inSecret(func(n int, password string) object {
		return object{"file": `{"password":"` + password + `","` + strings.Repeat("k", n) + `":[` + strings.Repeat(`"a",`, n) + `"a"]}`}
	})},
	{name: "Placeholders", size: 290_000, watched: true, build: of(func(n int) scene { return generated(1, strings.Repeat("$(preserve.p0)", n)) })},
	{name: "Findings", size: 480_000, refused: tooManyFindings, watched: true, build: of(func(n int) scene {
		side := func(text string) object {
			return object{"r": withSpec(object{strings.Repeat("k", 1900): keyed(n, "k", func(int) any { return text })})}
		}
		return scene{input: holding("spec.*.*"), rendered: side("a"), live: side("b")}
	})},
	{name: "ShortFindings", size: 120_000, refused: tooManyFindings, build: of(func(n int) scene {
		side := func(text string) object { return object{"r": withSpec(keyed(n, "k", func(int) any { return text }))} }
		return scene{input: holding("spec.*"), rendered: side("a"), live: side("b")}
	})},
	{name: "DeepPutBack", size: 9900, watched: true, build: of(func(n int) scene {
		deep := withSpec(object{"v": keyed(n, "k", func(int) any { return nest(99, object{}) })})
		return scene{input: object{"rules": []any{object{"deletion": "Hold"}}}, live: object{"r": deep}}
	})},
	{name: "LongestChainOfMoves", size: 330_000, refused: "the input is longer than 1 MiB", build: of(chainOfMoves)},
	{name: "PasswordFields", size: 450_000, watched: true, build: sides(func(n int, password string) object {
		fields := object{}
		for i := range n {
			fields[fmt.Sprint(i, "password")] = fmt.Sprint(password[:2], "<&/", i)
		}
		return object{"r": withSpec(fields)}
	})},
	{name: "ListLines", size: 1_000_000, build: inSecret(func(n int, password string) object {
		return object{"file": "password=" + password + "\n" + strings.Repeat("- a\n", n)}
	})},
	{name: "LongPassword", size: 4_000_000, build: inSecret(longPassword)},
	{name: "LongestPassword", size: 14_000_000, refused: longString, build: inSecret(longPassword)},
	{name: "LongGlob", size: 80_000, build: of(func(n int) scene {
		class := "[" + strings.Repeat("a", 3*n) + "]"
		return scene{xr: allowing("*" + class + class + "x:delete"), live: keyed(10, strings.Repeat("a", 1900), func(int) any { return withSpec(nil) })}
	})},
	{name: "LongFieldPaths", size: 500_000, refused: "at most 256 items", build: of(func(n int) scene {
		return scene{input: holding("spec" + strings.Repeat(".a", n)), xr: allowing("r:spec" + strings.Repeat(".a", n) + "=b")}
	})},
	{name: "ItemsOwnedInReverse", size: 300_000, watched: true, build: of(func(n int) scene {
		live := withSpec(nil)
		owned := object{"f:spec": object{"f:list": keyed(n, "v:-", func(int) any { return object{} })}}
		live["metadata"] = object{"managedFields": []any{object{"manager": composer, "fieldsV1": owned}}}
		return scene{input: object{"rules": []any{object{"deletion": "Hold"}}}, live: object{"r": live}}
	})},
	{name: "LongRegionInAList", size: 1_000_000, build: sides(func(n int, password string) object {
		text := strings.Repeat("a", n)
		return object{"r": withSpec(object{"forProvider": object{"region": text + password, "zones": []any{password + text + text + text}}})}
	})},
	{name: "RegionLentToMany", size: 100, refused: "the response is longer than 64 MiB", build: of(func(n int) scene {
		source := withSpec(object{"forProvider": object{"region": strings.Repeat("a", 1<<20)}})
		rendered := keyed(n, "r", func(int) any { return withSpec(object{"forProvider": object{"a": "b"}}) })
		rendered["source"] = source
		return scene{input: object{"rules": []any{object{"regionFrom": "source"}}}, rendered: rendered, live: object{"source": source}}
	})},
	{name: "DeepFieldsRule", size: 400_000, refused: tooManyFindings, watched: true, build: of(func(n int) scene {
		side := func(text string) object {
			return object{"r": withSpec(nest(250, keyed(n, "k", func(int) any { return text })))}
		}
		return scene{input: holding("spec"), rendered: side(""), live: side("b")}
	})},
	{name: "LongItemOfASet", size: 60_000, build: of(func(n int) scene {
		item := strings.Repeat("a", n)
		live := withSpec(object{"certificates": []any{item}})
		owned := object{"f:spec": object{"f:certificates": object{`v:"` + item + `"`: object{}}}}
		live["metadata"] = object{"managedFields": []any{object{"manager": composer, "fieldsV1": owned}}}
		return scene{input: object{"rules": []any{object{"deletion": "Hold"}}}, live: object{"r": live}}
	})},
	{name: "LongNameInAList", size: 4000, refused: longString, build: of(func(n int) scene {
		return scene{
			rendered: object{"r": managed("q", object{"list": []any{strings.Repeat("q", n)}})},
			live:     object{"r": managed(strings.Repeat("b", 200_000), object{"list": []any{"z"}})},
		}
	})},
	{name: "ShortRegionInAList", size: 4_000_000, refused: tooManyCopies, build: sides(func(n int, password string) object {
		return object{"r": managed("", object{"region": password[:1], "zones": []any{strings.Repeat(password[:1], n)}})}
	})},
	{name: "LongRegionInADroppedKey", size: 2000, build: of(func(n int) scene {
		return scene{
			rendered: object{"r": managed("", object{"region": strings.Repeat("b", 800_000)})},
			live:     object{"r": managed("", object{"region": "a"}), strings.Repeat("a", n): withSpec(nil)},
		}
	})},
	{name: "LongRegions", size: 4_000_000, watched: true, build: sides(func(n int, password string) object {
		return keyed(4, "r", func(int) any {
			return managed("", object{"region": password + strings.Repeat("/region", n/7), "zones": []any{password}})
		})
	})},
	{name: "LongKeyInAnItem", size: 40_000, watched: true, build: sides(func(n int, password string) object {
		item := object{strings.Repeat("k", 60_000): keyed(n, "k", func(int) any { return password[:1] })}
		return object{"r": withSpec(object{"list": []any{item}})}
	})},
	{name: "SourcesInDetails", size: 400_000, watched: true, build: func(tb testing.TB, n int) []byte {
		tb.Helper()
		source := &fnv1.Resource{ConnectionDetails: map[string][]byte{}}
		for i := range n {
			source.ConnectionDetails[fmt.Sprint(i)] = []byte(renderedPassword)
		}
		req := &fnv1.RunFunctionRequest{Observed: &fnv1.State{Resources: map[string]*fnv1.Resource{strings.Repeat("k", 2000): source}}}
		return append(inFile("")(tb, 1), encode(tb, req)...)
	}},
	{name: "LongErrors", size: 245_000, watched: true, build: of(func(n int) scene {
		failing := managed("a", object{"a": "b"})
		message := "apply failed, observe failed " + strings.Repeat(`a "a alreadr pnot`, n) + ` a "b" not found`
		failing["status"] = object{"atProvider": object{"id": "a"}, "conditions": []any{object{"type": "Synced", "status": "False", "message": message}}}
		return scene{rendered: keyed(7, "r", func(int) any { return managed("a", object{"a": "b"}) }), live: keyed(7, "r", func(int) any { return failing })}
	})},
	{name: "EmptyResources", size: 240_000, watched: true, build: sides(func(n int, _ string) object { return keyed(n, "r", func(int) any { return object{} }) })},
}

func shapeNamed(name string) shape {
	return shapes[slices.IndexFunc(shapes, func(s shape) bool { return s.name == name })]
}

func chainOfMoves(n int) scene {
	return scene{input: object{"moved": list(n, func(i int) any { return object{"from": fmt.Sprint(n - i), "to": fmt.Sprint(n - i + 1)} })}}
}

func longPassword(n int, password string) object {
	return object{"password": password + strings.Repeat("<", n)}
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
	got := fatal(rsp)
	if s.watched && strings.Contains(got, tooCostly) {
		return
	}
	if (got == "") != (s.refused == "") || !strings.Contains(got, s.refused) {
		tb.Errorf("want the Fatal result %q, got %.500q", s.refused, got)
	}
}

// The watched shapes take seconds each, and are left to BenchmarkShapes.
func TestShapes(t *testing.T) {
	for _, s := range shapes {
		if s.watched {
			continue
		}
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			s.check(t, unwatched(t, s.build(t, s.size)))
		})
	}
}

func managedResource(kind, name string, parameters object) object {
	return object{"apiVersion": "ec2.aws.upbound.io/v1beta1", "kind": kind, "metadata": object{"name": name}, "spec": object{"forProvider": parameters}}
}
