package diff

import (
	"crypto/sha256"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A likeness is a way to compare a rendered item with live ones: two are alike if they have the
// same view. The zero one compares nothing.
type likeness struct {
	// name is the same for the likenesses that have the same view.
	name string
	view func(items []*structpb.Value, i int) string
}

const (
	endOfField = "\x01"
	// ofCommandLine names a likeness of the words of a command line.
	ofCommandLine = "-"
)

var (
	// naming are the fields by which an item can be named in an entry, as in env[name=HOME].
	naming = []string{"name", "key"}
	// identifying are all that tell an item from its neighbours, the best first.
	identifying = []string{"name", "key", "username", "userName", "user", "login"}
)

// itemName returns the name or key of the first item that has one.
func itemName(items ...*structpb.Value) (field, name string) {
	for _, item := range items {
		for _, field := range naming {
			if name := value.Text(value.Fields(item)[field]); name != "" {
				return field, name
			}
		}
	}
	return "", ""
}

// flagBefore returns the flag whose argument an item is, or "". In [--port, 80, --debug], that is
// --port for 80, and "" for the others.
func flagBefore(items []*structpb.Value, i int) string {
	if i == 0 || isObject(items[i]) {
		return ""
	}
	flag, word := items[i-1].GetStringValue(), items[i].GetStringValue()
	if !strings.HasPrefix(flag, "-") || strings.Contains(flag, "=") {
		return ""
	}
	// A random password may start with dashes too.
	isPassword := scan.IsPasswordFlag(flag) && word != strings.ToLower(word)
	if strings.HasPrefix(word, "--") && !isPassword {
		return ""
	}
	return flag
}

// byArgument compares the KEY of KEY=VALUE, or the flag before a word.
func byArgument(items []*structpb.Value, i int) likeness {
	if argumentName(items, i) == "" {
		return likeness{}
	}
	return likeness{ofCommandLine, argumentName}
}

func argumentName(items []*structpb.Value, i int) string {
	flag := flagBefore(items, i)
	key, rest, _ := strings.Cut(items[i].GetStringValue(), "=")
	// Base64 may end with =, and a password may have one anywhere.
	if strings.Trim(rest, "=") == "" || scan.IsPasswordFlag(flag) {
		return flag
	}
	return key + "="
}

// byIdentity compares a password's flag, an identifying field, or else the ...Ref fields.
func (p *pairing) byIdentity(items []*structpb.Value, i int) likeness {
	if scan.IsPasswordFlag(flagBefore(items, i)) {
		return likeness{ofCommandLine, flagBefore}
	}
	item := value.Fields(items[i])
	// A field that the render has only just added would match no live item.
	for _, name := range slices.Concat(p.liveNames, identifying) {
		if value.Text(item[name]) != "" {
			return p.byPaths([]value.Path{value.Keys(name)})
		}
	}
	// A reference's other fields, such as its policy, may be defaulted.
	var paths []value.Path
	for _, name := range slices.Sorted(maps.Keys(item)) {
		if strings.HasSuffix(name, "Ref") && !value.Blank(item[name]) {
			paths = append(paths, value.Keys(name), value.Keys(name, "name"), value.Keys(name, "key"))
		}
	}
	return p.byPaths(paths)
}

// byContent compares the scalars that are rendered, less the secret ones. A provider adds
// other fields, at any depth.
func (p *pairing) byContent(items []*structpb.Value, i int) likeness {
	return p.byPaths(p.appendScalarPaths(nil, nil, items[i]))
}

func (p *pairing) appendScalarPaths(paths []value.Path, at value.Path, v *structpb.Value) []value.Path {
	p.call.Checkpoint()
	if _, scalar := value.Scalar(v); scalar {
		isSecretField := len(at) > 0 && p.isSecret(at)
		if value.Blank(v) || isSecretField {
			return paths
		}
		return append(paths, at)
	}
	_, above := itemName(v) // As in {name: DB_PASSWORD, value: ...}.
	if above == "" && len(at) > 0 {
		above = value.Name(at[len(at)-1])
	}
	for _, name := range slices.Sorted(maps.Keys(value.Fields(v))) {
		label := fieldName(above, name)
		if !scan.IsPasswordName(label) && !p.isNewToken(label, value.Text(value.Fields(v)[name])) {
			paths = p.appendScalarPaths(paths, value.Join(at, value.Key(name)), value.Fields(v)[name])
		}
	}
	for j, item := range value.Items(v) {
		paths = p.appendScalarPaths(paths, value.Join(at, value.Index(j)), item)
	}
	return paths
}

// isNewToken is true of a secretKey that has just been drawn. A token that is live, such as an
// accessKey, tells its item from the others.
func (p *pairing) isNewToken(name, text string) bool {
	if !scan.IsToken(name, text) {
		return false
	}
	if p.liveTexts == nil {
		p.liveTexts = map[string]bool{}
		for _, item := range p.live {
			value.EachScalar(nil, item, func(_ value.Path, live string) {
				p.call.Checkpoint()
				p.liveTexts[live] = true
			})
		}
	}
	return !p.liveTexts[text]
}

// byPaths compares the scalars at some paths, less the credentials in them.
func (p *pairing) byPaths(paths []value.Path) likeness {
	if len(paths) == 0 {
		return likeness{}
	}
	return likeness{p.digest(paths), func(items []*structpb.Value, i int) string {
		if !slices.ContainsFunc(paths, func(path value.Path) bool { return value.Below(items[i], path) != nil }) {
			return ""
		}
		var b strings.Builder
		for _, path := range paths {
			text, _ := value.Scalar(value.Below(items[i], path))
			b.WriteString(scan.Mask(text, scan.Credentials(p.call, text)))
			b.WriteString(endOfField)
		}
		return b.String()
	}}
}

// digest names a list of paths. Spelled out, they could be far longer than their item.
func (p *pairing) digest(paths []value.Path) string {
	const endOfSegment, endOfPath = 0xff, 0xfe // No key has these bytes.
	var spelled []byte
	sum := sha256.New()
	for _, path := range paths {
		p.call.Checkpoint()
		spelled = spelled[:0]
		for _, segment := range path {
			spelled = append(spelled, value.Name(segment)...)
			spelled = append(spelled, endOfSegment)
		}
		sum.Write(append(spelled, endOfPath))
	}
	return string(sum.Sum(nil))
}
