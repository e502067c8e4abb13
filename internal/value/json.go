package value

import (
	"encoding/json"
	"strings"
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
