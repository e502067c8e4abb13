package wire

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// encode is deterministic, and tells apart what proto.Equal does not, such as NaNs.
func encode(tb testing.TB, m proto.Message) []byte {
	tb.Helper()
	data, err := proto.MarshalOptions{Deterministic: true}.Marshal(m)
	must(tb, err)
	return data
}

func field(number protowire.Number, parts ...[]byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), slices.Concat(parts...))
}

// input returns a request whose input has one entry, with a value in some parts.
func input(values ...[]byte) []byte {
	entry := field(1, []byte("key"))
	for _, v := range values {
		entry = append(entry, field(2, v)...)
	}
	return field(4, field(1, entry))
}

func seeds(tb testing.TB) map[string][]byte {
	tb.Helper()
	body := `{"text": "é", "long": "` + strings.Repeat("x", 200) + `", "": "", "n": -1.5, "yes": true, "no": false, "null": null, "list": [[], {}, [{"a": 1}]]}`
	resource := `{"resource": ` + body + `, "connectionDetails": {"a": "/w==", "b": ""}, "ready": "READY_TRUE"}`
	full := &fnv1.RunFunctionRequest{}
	must(tb, protojson.Unmarshal([]byte(`{
		"meta": {"tag": "t", "capabilities": [1, 2]}, "input": {}, "context": {"a": {"b": "c"}},
		"observed": {"composite": `+resource+`, "resources": {"a": {}, "": {"resource": {}}}}, "desired": {"resources": {"a": {"resource": {"a": 1}}}},
		"credentials": {"c": {"credentialData": {"data": {"k": "dg=="}}}},
		"requiredResources": {"r": {"items": [{}, {"resource": {"a": 1}}]}}, "requiredSchemas": {"s": {"openapiV3": {"type": "object"}}}
	}`), full))

	var (
		newer  = protowire.AppendVarint(protowire.AppendTag(nil, 99, protowire.VarintType), 1)
		group  = slices.Concat(protowire.AppendTag(nil, 7, protowire.StartGroupType), newer, protowire.AppendTag(nil, 7, protowire.EndGroupType))
		text   = field(3, []byte("a"))
		object = func(key string) []byte { return field(5, field(1, field(1, []byte(key)), field(2, text))) }
		owned  = func(key string, value ...[]byte) []byte { return field(1, field(1, []byte(key)), field(2, value...)) }
	)
	return map[string][]byte{
		"Full":               encode(tb, full),
		"Twice":              bytes.Repeat(encode(tb, full), 2),
		"CutShort":           encode(tb, full)[:100],
		"UnknownInRequest":   slices.Concat(newer, field(3, newer, field(2, newer, field(2, newer, group)))),
		"UnknownInStruct":    field(4, newer, group, field(1, newer)),
		"UnknownInValue":     input(slices.Concat(newer, text, group)),
		"UnknownInList":      input(field(6, newer, field(1, text))),
		"WrongWireTypes":     slices.Concat([]byte{4 << 3, 1}, field(4, []byte{1 << 3, 1}), input(slices.Concat(field(1), field(2), field(4), []byte{3 << 3, 1}))),
		"LongText":           input(field(3, bytes.Repeat([]byte("x"), 20_000))),
		"OwnedFields":        input(field(5, owned("f:a", field(5)), owned("f:b", field(5)), owned("f:c", field(5), object("a")), owned("f:d", field(6)))),
		"NoValue":            input(),
		"NoKind":             input(nil),
		"LastKindWins":       input(slices.Concat(object("a"), text, object("b"))),
		"ObjectsMerge":       input(object("a"), object("b")),
		"ListsMerge":         input(slices.Concat(field(6, field(1, text)), field(6, field(1, text)))),
		"ValueCutInTwo":      input(text[:2], text[2:]),
		"OtherNull":          input(protowire.AppendVarint([]byte{1 << 3}, math.MaxUint64)),
		"OtherTrue":          input([]byte{4 << 3, 2}),
		"NaN":                input(protowire.AppendFixed64([]byte{2<<3 | 1}, math.MaxUint64)),
		"PaddedTag":          input([]byte{0x80 | 3<<3 | 2, 0, 0x81, 0, 'a'}),
		"TextIsNotUTF8":      input(field(3, []byte{0xff})),
		"KeyIsNotUTF8":       field(4, field(1, field(1, []byte{0xff}))),
		"ResourceKeyNotUTF8": field(3, field(2, field(1, []byte{0xff}))),
		"FieldZero":          field(4, field(1, []byte{2, 0})),
		"FieldTooHigh":       field(4, field(1, field(protowire.MaxValidNumber+1))),
		"GroupEnds":          field(4, field(1, protowire.AppendTag(nil, 7, protowire.EndGroupType))),
	}
}

// FuzzAgainstRuntime requires the runtime's verdict and message, decoded and encoded again.
func FuzzAgainstRuntime(f *testing.F) {
	for _, data := range seeds(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		want, got := &fnv1.RunFunctionRequest{}, &fnv1.RunFunctionRequest{}
		wantErr, err := proto.Unmarshal(data, want), Unmarshal(data, got, limits.NewCall(t.Context()))
		if strings.Contains(fmt.Sprint(err), "more than") {
			return // It is beyond a limit.
		}
		if (wantErr == nil) != (err == nil) {
			t.Fatalf("want the error %v, got %v", wantErr, err)
		}
		if err != nil {
			return
		}
		if !bytes.Equal(encode(t, want), encode(t, got)) {
			t.Fatalf("decoded: want %v, got %v", want, got)
		}
		encoded, err := Marshal(got, limits.NewCall(t.Context()))
		must(t, err)
		must(t, proto.Unmarshal(encoded, got))
		if !bytes.Equal(encode(t, want), encode(t, got)) || len(encoded) != proto.Size(want) {
			t.Fatalf("encoded: want %v in %d bytes, got %v in %d", want, proto.Size(want), got, len(encoded))
		}
	})
}

func TestMarshalRefusesWhatNoClientCouldRead(t *testing.T) {
	for name, fields := range map[string]map[string]*structpb.Value{"key": {"\xff": nil}, "text": {"a": structpb.NewStringValue("\xff")}} {
		if _, err := Marshal(&fnv1.RunFunctionResponse{Context: &structpb.Struct{Fields: fields}}, limits.NewCall(t.Context())); err == nil {
			t.Errorf("want an error for a %s that is not UTF-8", name)
		}
	}
}

func nested(levels int) *structpb.Struct {
	v := structpb.NewStringValue("leaf")
	for i := range levels - 1 {
		if i%2 == 0 {
			v = structpb.NewStructValue(&structpb.Struct{Fields: map[string]*structpb.Value{"a": v}})
		} else {
			v = structpb.NewListValue(&structpb.ListValue{Values: []*structpb.Value{v}})
		}
	}
	return &structpb.Struct{Fields: map[string]*structpb.Value{"a": v}}
}

func TestNestingLimit(t *testing.T) {
	for levels, beyond := range map[int]bool{256: false, 257: true, 258: true} {
		s := nested(levels)
		r := &fnv1.Resource{Resource: s}
		for place, req := range map[string]*fnv1.RunFunctionRequest{
			"input":                                {Input: s},
			"context":                              {Context: s},
			"observed.composite.resource":          {Observed: &fnv1.State{Composite: r}},
			"desired.resources[a].resource":        {Desired: &fnv1.State{Resources: map[string]*fnv1.Resource{"a": r, "b": r, "c": r, "d": r}}},
			"requiredResources[db].items.resource": {RequiredResources: map[string]*fnv1.Resources{"db": {Items: []*fnv1.Resource{r}}}},
		} {
			data, err := proto.Marshal(req)
			must(t, err)
			want := "<nil>"
			if beyond {
				want = place + " has more than 256 levels of nesting"
			}
			if got := fmt.Sprint(Unmarshal(data, &fnv1.RunFunctionRequest{}, limits.NewCall(t.Context()))); got != want {
				t.Errorf("%d levels: want %q, got %q", levels, want, got)
			}
		}
	}
}

func TestValuesLimit(t *testing.T) {
	const n = limits.Values
	for name, data := range map[string][]byte{
		"Items":        input(field(6, bytes.Repeat(field(1), n))),
		"Fields":       field(4, bytes.Repeat(field(1), n)),
		"Resources":    field(3, bytes.Repeat(field(2), n)),
		"Details":      field(3, field(1, bytes.Repeat(field(2), n))),
		"Required":     field(8, field(2, bytes.Repeat(field(1), n))),
		"Capabilities": field(1, field(2, make([]byte, n))),
		"Unknown":      bytes.Repeat(field(99), n),
	} {
		err := Unmarshal(data, &fnv1.RunFunctionRequest{}, limits.NewCall(t.Context()))
		if !strings.Contains(fmt.Sprint(err), "more than 1000000 values") {
			t.Errorf("%s: want the limit in an error, got %v", name, err)
		}
	}
	// The request, its input and the list are the other three.
	must(t, Unmarshal(input(field(6, bytes.Repeat(field(1), n-3))), &fnv1.RunFunctionRequest{}, limits.NewCall(t.Context())))
}

func TestLengthLimits(t *testing.T) {
	long := func(n int) string { return strings.Repeat("x", n) }
	with := func(outer, inner, text string) *fnv1.Resource {
		body, err := structpb.NewStruct(map[string]any{outer: []any{map[string]any{inner: text}}})
		must(t, err)
		return &fnv1.Resource{Resource: body}
	}
	const key, half = "db", limits.PathBytes / 2
	for name, tc := range map[string]struct {
		resource *fnv1.Resource
		want     string
	}{
		"LongestPath":   {with(long(half), long(half), ""), "<nil>"},
		"Path":          {with(long(half), long(half+1), ""), "observed.resources[db].resource has a path of more than 64 KiB"},
		"LongestString": {with("a", "b", long(limits.StringBytes)), "<nil>"},
		"String":        {with("a", "b", long(limits.StringBytes+1)), "observed.resources[db].resource has a string of more than 4 MiB"},
		"Detail":        {&fnv1.Resource{ConnectionDetails: map[string][]byte{"a": make([]byte, limits.StringBytes+1)}}, "observed.resources[db] has a string of more than 4 MiB"},
	} {
		data := encode(t, &fnv1.RunFunctionRequest{Observed: &fnv1.State{Resources: map[string]*fnv1.Resource{"a": {}, key: tc.resource}}})
		if got := fmt.Sprint(Unmarshal(data, &fnv1.RunFunctionRequest{}, limits.NewCall(t.Context()))); got != tc.want {
			t.Errorf("%s: want %q, got %q", name, tc.want, got)
		}
	}
}

func TestKeyLimit(t *testing.T) {
	for length, want := range map[int]string{limits.KeyBytes: "<nil>", limits.KeyBytes + 1: "x] has a key of more than 2 KiB"} {
		data := encode(t, &fnv1.RunFunctionRequest{Desired: &fnv1.State{Resources: map[string]*fnv1.Resource{strings.Repeat("x", length): {}}}})
		if got := fmt.Sprint(Unmarshal(data, &fnv1.RunFunctionRequest{}, limits.NewCall(t.Context()))); !strings.HasSuffix(got, want) {
			t.Errorf("%d bytes: want %q, got %q", length, want, got)
		}
	}
}

func TestResponseLimit(t *testing.T) {
	mebibyte := structpb.NewStringValue(strings.Repeat("x", 1<<20))
	for copies, want := range map[int]string{63: "<nil>", 64: "the response is longer than 64 MiB"} {
		list := structpb.NewListValue(&structpb.ListValue{Values: slices.Repeat([]*structpb.Value{mebibyte}, copies)})
		_, err := Marshal(&fnv1.RunFunctionResponse{Context: &structpb.Struct{Fields: map[string]*structpb.Value{"a": list}}}, limits.NewCall(t.Context()))
		if !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%d MiB: want %q, got %v", copies, want, err)
		}
	}
}

func TestMarshalIsDeterministic(t *testing.T) {
	labels, fields, selectors := map[string]string{}, map[string]*structpb.Value{}, map[string]*fnv1.ResourceSelector{}
	details, resources := map[string][]byte{}, map[string]*fnv1.Resource{}
	for i := range 10 {
		key := fmt.Sprint("key", i)
		labels[key], details[key], fields[key] = key, []byte(key), structpb.NewStringValue(key)
		selectors[key] = &fnv1.ResourceSelector{Match: &fnv1.ResourceSelector_MatchLabels{MatchLabels: &fnv1.MatchLabels{Labels: labels}}}
		resources[key] = &fnv1.Resource{Resource: &structpb.Struct{Fields: fields}, ConnectionDetails: details}
	}
	rsp := &fnv1.RunFunctionResponse{Requirements: &fnv1.Requirements{Resources: selectors}, Desired: &fnv1.State{Resources: resources}}
	first, err := Marshal(rsp, limits.NewCall(t.Context()))
	must(t, err)
	for range 20 {
		again, err := Marshal(proto.CloneOf(rsp), limits.NewCall(t.Context()))
		if must(t, err); !bytes.Equal(first, again) {
			t.Fatalf("want the same bytes each time, got\n%q and\n%q", first, again)
		}
	}
}
