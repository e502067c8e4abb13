package resource

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"strings"
)

// The stored formats share an envelope: a version, a checksum and a JSON object.
const sealVersion = "1:"

// Seal returns the text of a record, which has only strings, numbers and booleans in it.
func Seal[T any](record T) string {
	body, _ := json.Marshal(record) //nolint:errchkjson // Those always encode.
	return sealed(string(body))
}

// Unseal returns the record in a text, or false if that is damaged, edited or of another version.
func Unseal[T any](text string) (T, bool) {
	var record, none T
	_, body, _ := strings.Cut(strings.TrimPrefix(text, sealVersion), ":")
	if text == "" || text != sealed(body) || json.Unmarshal([]byte(body), &record) != nil {
		return none, false
	}
	return record, true
}

func sealed(body string) string {
	sum := sha256.Sum256([]byte(body))
	return sealVersion + hex.EncodeToString(sum[:4]) + ":" + body
}
