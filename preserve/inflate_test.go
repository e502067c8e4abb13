package preserve

import (
	"encoding/base64"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/value"
)

// An inflater makes some parts of a fixture many times as large: a list, an object, a
// string, a key or the nesting. Where two parts multiply, the cost shows it.
type inflater struct {
	*rand.Rand

	// sides has the request's parts, with the desired and the observed resources by key.
	sides map[string]*structpb.Value
	did   []string
}

// The most that one step adds to a side. Most requests then stay within the counted limits.
const maxValues, maxBytes, maxKey = 200_000, 3 << 20, 60_000

func inflate(tb testing.TB, all map[string]fixture, seed uint64) (data []byte, description string) {
	tb.Helper()
	in := inflater{Rand: rand.New(rand.NewPCG(seed, 0)), sides: map[string]*structpb.Value{}}
	b, name := newBuilder(tb), slices.Sorted(maps.Keys(all))[in.IntN(len(all))]
	b.tracked = in.IntN(2) == 0
	req := b.request(all[name])

	if req.GetDesired() == nil {
		req.Desired = &fnv1.State{}
	}
	states := map[string]*fnv1.State{"desired": req.GetDesired(), "observed": req.GetObserved()}
	for side, state := range states {
		bodies := map[string]*structpb.Value{}
		for key, r := range state.GetResources() {
			bodies[key] = structpb.NewStructValue(r.GetResource())
		}
		in.sides[side] = structpb.NewStructValue(&structpb.Struct{Fields: bodies})
	}
	in.sides["xr"], in.sides["input"] = structpb.NewStructValue(req.GetObserved().GetComposite().GetResource()), structpb.NewStructValue(req.GetInput())
	for range 1 + in.IntN(3) {
		in.step()
	}
	for side, state := range states {
		state.Resources = map[string]*fnv1.Resource{}
		for key, body := range value.Fields(in.sides[side]) {
			state.Resources[key] = &fnv1.Resource{Resource: body.GetStructValue()}
		}
	}
	data, err := proto.Marshal(req)
	must(tb, err)
	return data, fmt.Sprint(name, " ", in.did)
}

// step grows one place, usually on both sides.
func (in *inflater) step() {
	side := []string{"desired", "desired", "desired", "observed", "observed", "xr", "input"}[in.IntN(7)]
	path := in.choose(in.sides[side])
	if path == nil {
		return
	}
	sides := []string{side}
	if (side == "desired" || side == "observed") && in.IntN(4) > 0 {
		sides = []string{"desired", "observed"}
	}
	g := growth{how: in.IntN(8), times: int(math.Pow(100_000, math.Sqrt(in.Float64()))), distinct: in.IntN(2) == 0, from: in.Float64(), to: in.Float64()}
	g.between = []string{"", "", "\n", " ", ",", "@", "$", "|"}[in.IntN(8)]
	in.did = append(in.did, fmt.Sprintf("%v %.80s way %d, %d times, %t %q", sides, value.Format(path), g.how, g.times, g.distinct, g.between))
	for _, side := range sides {
		for _, at := range slices.CompactFunc([]value.Path{path, value.FoldStringData(path)}, slices.Equal) {
			g.apply(in.sides[side].GetStructValue(), at)
		}
	}
}

// choose returns a path at any depth, most often one that the guards care about.
func (in *inflater) choose(v *structpb.Value) (path value.Path) {
	for path == nil || in.IntN(6) > 0 {
		keys := slices.Sorted(maps.Keys(value.Fields(v)))
		if len(keys) > 2 && in.IntN(4) > 0 {
			keys = slices.DeleteFunc(keys, func(key string) bool { return key == "apiVersion" || key == "kind" })
		}
		switch {
		case len(keys) > 0:
			path = append(path, value.Key(keys[in.IntN(len(keys))]))
		case len(value.Items(v)) > 0:
			path = append(path, value.Index(in.IntN(len(value.Items(v)))))
		default:
			return path
		}
		v = value.Child(v, path[len(path)-1])
	}
	return path
}

type growth struct {
	how, times int
	// distinct makes each copy differ from the others.
	distinct bool
	// from and to choose a part of a string, and between parts its copies.
	from, to float64
	between  string
}

func (g growth) apply(root *structpb.Struct, path value.Path) {
	parent, last, v := value.Get(root, path[:len(path)-1]), path[len(path)-1], value.Get(root, path)
	if v == nil {
		return
	}
	values, bytes := count(v)
	g.times = min(g.times, maxValues/values, maxBytes/(bytes+len(last.Field)+1))
	inSecret := len(path) > 1 && path[len(path)-2].Field == "data"
	switch {
	case g.how < 4 && v.GetStringValue() != "":
		editText(v, inSecret, g.repeat)
	case g.how == 4 && parent.GetStructValue() != nil:
		delete(value.Fields(parent), last.Field)
		value.Fields(parent)[strings.Repeat(last.Field, min(g.times, maxKey/(len(last.Field)+1)))] = v
	case g.how == 5:
		for i := range g.times % 240 {
			inner := &structpb.Value{Kind: v.GetKind()}
			v.Kind = structpb.NewStructValue(&structpb.Struct{Fields: map[string]*structpb.Value{last.Field: inner}}).GetKind()
			if g.distinct && i%2 == 0 {
				v.Kind = structpb.NewListValue(&structpb.ListValue{Values: []*structpb.Value{inner}}).GetKind()
			}
		}
	default:
		for i := range g.times {
			if list := parent.GetListValue(); list != nil {
				list.Values = append(list.Values, g.copyOf(v, i, inSecret))
			} else {
				value.Fields(parent)[fmt.Sprint(i, "-", last.Field)] = g.copyOf(v, i, inSecret)
			}
		}
	}
}

func (g growth) repeat(s string) string {
	runes := []rune(s)
	from, to := 0, len(runes)
	if g.how > 1 {
		from, to = int(min(g.from, g.to)*float64(len(runes))), int(math.Ceil(max(g.from, g.to)*float64(len(runes))))
	}
	var b strings.Builder
	for i := range g.times {
		b.WriteString(g.vary(string(runes[from:to]), i) + g.between)
	}
	return string(runes[:from]) + b.String() + string(runes[from:])
}

// vary changes the passwords, users and regions in a text.
func (g growth) vary(s string, i int) string {
	if !g.distinct {
		return s
	}
	for _, part := range []string{"pw-", "app", "st-1"} {
		s = strings.ReplaceAll(s, part, fmt.Sprint(part, i))
	}
	return s
}

func (g growth) copyOf(v *structpb.Value, i int, inSecret bool) *structpb.Value {
	v = proto.CloneOf(v)
	var walk func(v *structpb.Value, key string, inSecret bool)
	walk = func(v *structpb.Value, key string, inSecret bool) {
		editText(v, inSecret, func(s string) string {
			if g.distinct && slices.Contains([]string{"name", "key", "resource", "from", "to", "manager"}, key) {
				return fmt.Sprint(i, "-", s)
			}
			return g.vary(s, i)
		})
		for name, field := range value.Fields(v) {
			walk(field, name, key == "data")
		}
		for _, item := range value.Items(v) {
			walk(item, "", false)
		}
	}
	walk(v, "", inSecret)
	return v
}

func editText(v *structpb.Value, inSecret bool, edit func(string) string) {
	if text, ok := v.GetKind().(*structpb.Value_StringValue); ok {
		if decoded, err := base64.StdEncoding.DecodeString(text.StringValue); inSecret && err == nil {
			text.StringValue = b64(edit(string(decoded)))
		} else {
			text.StringValue = edit(text.StringValue)
		}
	}
}

// count returns how many values v has, itself included, and the length of their keys and strings.
func count(v *structpb.Value) (values, bytes int) {
	values, bytes = 1, len(v.GetStringValue())
	for key, field := range value.Fields(v) {
		n, length := count(field)
		values, bytes = values+n, bytes+length+len(key)
	}
	for _, item := range value.Items(v) {
		n, length := count(item)
		values, bytes = values+n, bytes+length
	}
	return values, bytes
}
