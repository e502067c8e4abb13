package password

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"strings"
)

// An encoding is a way to spell a password inside a string.
type encoding int

const (
	raw encoding = iota
	urlEscaped
	jsonEscaped
	// htmlEscaped is JSON with <, > and & escaped too, as Go's toJson writes it.
	htmlEscaped
	base64Encoded

	encodings
)

func (e encoding) encode(s string) string {
	switch e {
	case urlEscaped:
		return strings.ReplaceAll(url.QueryEscape(s), "+", "%20")
	case jsonEscaped, htmlEscaped:
		if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune(`"\<>&`, r) }) {
			return s
		}
		var b strings.Builder
		enc := json.NewEncoder(&b)
		enc.SetEscapeHTML(e == htmlEscaped)
		_ = enc.Encode(s) //nolint:errchkjson // A string always encodes.
		return b.String()[1 : b.Len()-len("\"\n")]
	case base64Encoded:
		return base64.StdEncoding.EncodeToString([]byte(s))
	default:
		return s
	}
}

// decode returns "" if s is not in this encoding.
func (e encoding) decode(s string) string {
	var decoded string
	switch e {
	case urlEscaped:
		decoded, _ = url.PathUnescape(s)
	case jsonEscaped, htmlEscaped:
		_ = json.Unmarshal([]byte(`"`+s+`"`), &decoded)
	case base64Encoded:
		if b, err := base64.StdEncoding.DecodeString(s); err == nil {
			decoded = string(b)
		}
	default:
		decoded = s
	}
	return decoded
}

// spellings returns s in each encoding.
func spellings(s string) (all [encodings]string) {
	for e := range encodings {
		all[e] = e.encode(s)
	}
	return all
}
