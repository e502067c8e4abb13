package snapshot

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/internal/resource"
)

const (
	indexName = "preserve-snapshot"
	indexKey  = "index"
	partKey   = "xrs"

	// partSize leaves room for the copy that kubectl apply keeps in an annotation, of 256 KiB at most.
	partSize = 100 << 10
)

// An index lists the parts. Each has the XRs whose hash starts with its prefix, so that a change
// of one XR changes one part, and an XR reads only its own.
type index struct {
	// Parts has the checksum of each part, by prefix.
	Parts map[string]string `json:"parts"`
}

func partName(prefix string) string { return indexName + "-" + prefix }

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

func checksum(part string) string { return hash(part)[:16] }

// A line is an entry as it is stored.
type line struct{ xr, hash, text string }

// encode returns a line of JSON in ASCII, because YAML has no room for some other characters.
func encode(e Entry) string {
	data, _ := json.Marshal(e) //nolint:errchkjson // Strings and booleans always encode.
	var text strings.Builder
	for _, unit := range utf16.Encode([]rune(string(data))) {
		if unit <= '~' {
			text.WriteByte(byte(unit))
		} else {
			fmt.Fprintf(&text, `\u%04x`, unit)
		}
	}
	return text.String() + "\n"
}

// Write prints the ConfigMaps of a snapshot, and returns the XRs that are too large for one.
// The index comes last, so that it is applied last.
func Write(w io.Writer, namespace string, entries []Entry) (tooLarge []string, err error) {
	lines := make([]line, len(entries))
	for i, e := range entries {
		text := encode(e)
		if len(text) > corev1.MaxSecretSize-len(partKey) {
			text = encode(Entry{Identity: Identity{XR: e.XR}, TooLarge: true})
			tooLarge = append(tooLarge, e.XR)
		}
		lines[i] = line{xr: e.XR, hash: hash(e.XR), text: text}
	}
	slices.SortFunc(lines, func(a, b line) int { return cmp.Compare(a.text, b.text) })
	parts := map[string]string{}
	split(lines, 1, parts)

	var out []byte
	add := func(name, key, text string) error {
		data, err := yaml.Marshal(corev1.ConfigMap{
			TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"},
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: map[string]string{"preserve.fn.crossplane.io/snapshot": "true"}},
			Data:       map[string]string{key: text},
		})
		out = append(append(out, "---\n"...), data...)
		return errors.Wrapf(err, "cannot encode %s", name)
	}
	list := index{Parts: map[string]string{}}
	for _, prefix := range slices.Sorted(maps.Keys(parts)) {
		if err := add(partName(prefix), partKey, parts[prefix]); err != nil {
			return nil, err
		}
		list.Parts[prefix] = checksum(parts[prefix])
	}
	if err := add(indexName, indexKey, resource.Seal(list)); err != nil {
		return nil, err
	}
	_, err = w.Write(out)
	return tooLarge, errors.Wrap(err, "cannot write the snapshot")
}

// split groups lines by the first digits of their hashes, and by more where a part would be too large.
func split(lines []line, digits int, parts map[string]string) {
	groups := map[string][]line{}
	for _, l := range lines {
		groups[l.hash[:digits]] = append(groups[l.hash[:digits]], l)
	}
	for prefix, group := range groups {
		var part strings.Builder
		for _, l := range group {
			part.WriteString(l.text)
		}
		if part.Len() > partSize && group[0].xr != group[len(group)-1].xr {
			split(group, digits+1, parts)
		} else {
			parts[prefix] = part.String()
		}
	}
}

// Find returns an XR's entry, which is empty if the snapshot has none. It fails unless that is certain.
func Find(id Identity, configMap func(name string) resource.Object) (Entry, error) {
	o := configMap(indexName)
	if !o.Exists() {
		return Entry{}, errors.Errorf("the ConfigMap %s is missing", indexName)
	}
	text := o.Text("data", indexKey)
	list, ok := resource.Unseal[index](text)
	if !ok || list.Parts == nil {
		return Entry{}, errors.Errorf("the ConfigMap %s is damaged, or of a later version", indexName)
	}
	sum := hash(id.XR)
	for digits := range len(sum) {
		if prefix := sum[:digits+1]; list.Parts[prefix] != "" {
			return findIn(id, configMap(partName(prefix)), partName(prefix), list.Parts[prefix])
		}
	}
	return Entry{}, nil
}

func findIn(id Identity, part resource.Object, name, sum string) (Entry, error) {
	text := part.Text("data", partKey)
	damaged := errors.Errorf("the ConfigMap %s is damaged, or of another snapshot than %s", name, indexName)
	switch {
	case !part.Exists():
		return Entry{}, errors.Errorf("the ConfigMap %s is missing", name)
	case checksum(text) != sum:
		return Entry{}, damaged
	}
	for l := range strings.Lines(text) {
		if !strings.Contains(l, id.XR) {
			continue
		}
		var e Entry
		if json.Unmarshal([]byte(l), &e) != nil {
			return Entry{}, damaged
		}
		// An entry that is too large has nothing but the name.
		onlyNamed := e.TooLarge && e.XR == id.XR
		if e.Identity == id || onlyNamed {
			return e, nil
		}
	}
	return Entry{}, nil
}
