package value

import (
	"encoding/json"
	"strings"
	"unicode/utf8"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

// ScanJSON calls visit with the path and byte range of each value in a valid
// JSON document, children before their parent. The path is only valid during
// the call.
func ScanJSON(doc string, visit func(p Path, start, end int)) {
	dec := json.NewDecoder(strings.NewReader(doc))
	dec.UseNumber()

	var (
		p    Path
		scan func() bool
	)
	scan = func() bool {
		start := len(doc) - len(strings.TrimLeft(doc[dec.InputOffset():], " \t\r\n:,"))
		token, err := dec.Token()
		if delim, ok := token.(json.Delim); ok {
			for i := 0; dec.More(); i++ {
				seg := Index(i)
				if delim == '{' {
					key, _ := dec.Token() // A broken key fails again as the value.
					name, _ := key.(string)
					seg = Key(name)
				}
				p = append(p, seg)
				if !scan() {
					return false
				}
				p = p[:len(p)-1]
			}
			_, err = dec.Token()
		}
		if err != nil {
			return false
		}
		visit(p, start, int(dec.InputOffset()))
		return true
	}
	scan()
}

// ParseJSON returns a valid JSON document as a value, or nil if it repeats a key or has a scalar
// that protobuf refuses. It calls visit as ScanJSON does. Unlike Value.UnmarshalJSON, it can stop.
func ParseJSON(call *limits.Call, doc string, visit func(p Path, start, end int)) *structpb.Value {
	// children has the values that wait for their parent, by their depth.
	children, readable := map[int][]jsonChild{}, utf8.ValidString(doc)
	ScanJSON(doc, func(p Path, start, end int) {
		call.CountValues(1)
		call.Checkpoint()
		visit(p, start, end)

		depth := len(p)
		v, ok := jsonValue(doc[start:end], children[depth+1])
		readable = readable && ok
		child := jsonChild{value: v}
		if depth > 0 {
			child.key = p[depth-1].Field
		}
		children[depth], children[depth+1] = append(children[depth], child), nil
	})
	if !readable || len(children[0]) == 0 {
		return nil
	}
	return children[0][0].value
}

type jsonChild struct {
	key   string
	value *structpb.Value
}

func jsonValue(text string, children []jsonChild) (v *structpb.Value, ok bool) {
	switch text[0] {
	case '{':
		fields := make(map[string]*structpb.Value, len(children))
		for _, c := range children {
			fields[c.key] = c.value
		}
		return structpb.NewStructValue(&structpb.Struct{Fields: fields}), len(fields) == len(children)
	case '[':
		items := make([]*structpb.Value, len(children))
		for i, c := range children {
			items[i] = c.value
		}
		return structpb.NewListValue(&structpb.ListValue{Values: items}), true
	}
	v = &structpb.Value{}
	return v, v.UnmarshalJSON([]byte(text)) == nil
}
