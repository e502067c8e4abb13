package value

import (
	"encoding/json"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/budget"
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
				if p = append(p, seg); !scan() {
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

// PayForNumbers pays for parsing the numbers of a JSON document that have an exponent. One
// such as 5e-324 takes a hundred times as long as any other value.
func PayForNumbers(b *budget.Budget, doc string) {
	quoted := false
	for i := 1; i < len(doc); i++ {
		switch c := doc[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && (c == 'e' || c == 'E') && '0' <= doc[i-1] && doc[i-1] <= '9':
			b.Spend(30 * budget.Reflection)
		}
	}
}
