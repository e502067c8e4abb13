package value

import (
	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"google.golang.org/protobuf/types/known/structpb"
)

// EachScalar visits the scalars in v, in no order. A path is only valid during its visit.
func EachScalar(path Path, v *structpb.Value, visit func(path Path, text string)) {
	var walk func(v *structpb.Value)
	below := func(seg fieldpath.Segment, child *structpb.Value) {
		path = append(path, seg)
		walk(child)
		path = path[:len(path)-1]
	}
	walk = func(v *structpb.Value) {
		if text, ok := Scalar(v); ok {
			visit(path, text)
			return
		}
		for name, field := range Fields(v) {
			below(Key(name), field)
		}
		for i, item := range Items(v) {
			below(Index(i), item)
		}
	}
	walk(v)
}
