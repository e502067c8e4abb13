package preserve

import (
	"encoding/base64"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/budget"
	"github.com/functionpreserve/function-preserve/internal/value"
	"github.com/functionpreserve/function-preserve/internal/wire"
)

var (
	searches  = flag.Uint64("searches", 1000, "The inflated requests that BenchmarkUnpaidWork tries.")
	firstSeed = flag.Uint64("seed", 0, "The seed of the first.")
)

// An inflater makes some parts of a fixture many times as large: a list, an object, a
// string, a key or the nesting. Where two parts multiply, the cost shows it.
type inflater struct {
	*rand.Rand

	// sides has the request's parts, with the desired and the observed resources by key.
	sides map[string]*structpb.Value
	did   []string
}

// The most that one step adds to a side.
const maxValues, maxBytes = 60_000, 2 << 20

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
	g := growth{how: in.IntN(8), times: int(math.Pow(30_000, math.Sqrt(in.Float64()))), distinct: in.IntN(2) == 0, from: in.Float64(), to: in.Float64()}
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
	values, bytes := value.Count(v)
	g.times = min(g.times, maxValues/values, maxBytes/(bytes+len(last.Field)+1))
	inSecret := len(path) > 1 && path[len(path)-2].Field == "data"
	switch {
	case g.how < 4 && v.GetStringValue() != "":
		editText(v, inSecret, g.repeat)
	case g.how == 4 && parent.GetStructValue() != nil:
		delete(value.Fields(parent), last.Field)
		value.Fields(parent)[strings.Repeat(last.Field, g.times)] = v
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

// A cost is what one call took, beside what it paid for.
type cost struct {
	time                 time.Duration
	allocated, paidSteps int
}

// unpaid needs no clock: most work allocates, and a byte takes more than two steps.
func (c cost) unpaid() bool { return c.allocated > c.paidSteps/2+4<<20 }

func measure(tb testing.TB, data []byte) (c cost) {
	tb.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	b, req, start := budget.New(tb.Context()), &fnv1.RunFunctionRequest{}, time.Now()
	err := wire.Unmarshal(data, req, b)
	if err == nil {
		_, err = Run(req, V1, b)
	}
	if err == nil {
		_, err = wire.Marshal(req.GetDesired(), b)
	}
	if c.time = time.Since(start); strings.Contains(fmt.Sprint(err), "internal error") || strings.Contains(fmt.Sprint(err), "cannot encode") {
		tb.Errorf("%.300s", err)
	}
	runtime.ReadMemStats(&after)
	c.allocated = int(after.TotalAlloc - before.TotalAlloc)
	c.paidSteps, _ = b.Used()
	return c
}

// FuzzCost looks for work that is not paid for.
func FuzzCost(f *testing.F) {
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		f.Skip("The race detector empties regexp's pools at random, so allocation does not measure work.")
	}
	all := fixtures(f)
	for seed := range uint64(20) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		data, description := inflate(t, all, seed)
		if c := measure(t, data); c.unpaid() {
			t.Errorf("%s: allocated %d bytes, and paid for %d steps", description, c.allocated, c.paidSteps)
		}
	})
}

// BenchmarkUnpaidWork looks for the same by the clock, and reports the dearest step.
func BenchmarkUnpaidWork(b *testing.B) {
	all := fixtures(b)
	var (
		dearest float64
		longest time.Duration
	)
	for seed := *firstSeed; seed < *firstSeed+*searches; seed++ {
		data, description := inflate(b, all, seed)
		// The least of three leaves out what else the machine was doing.
		price, took := math.Inf(1), time.Duration(0)
		for try := 0; try < 3 && (price > dearest || took > longest); try++ {
			runtime.GC()
			c := measure(b, data)
			if now := float64(c.time) / float64(c.paidSteps+20_000_000); now < price {
				price, took = now, c.time
			}
		}
		if price > dearest {
			b.Logf("-seed=%d: %.2f ns a step, %v: %s", seed, price, took, description)
		}
		dearest, longest = max(dearest, price), max(longest, took)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(dearest, "worst-ns/step")
	b.ReportMetric(longest.Seconds(), "worst-s")
}
