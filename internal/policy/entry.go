package policy

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"

	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// AllowAnnotation has the entries of one XR.
const AllowAnnotation = "preserve.fn.crossplane.io/allow"

// Targets that are not paths.
const (
	TargetDelete       = "delete"
	TargetExternalName = "external-name"
	TargetRegion       = "region"
)

// AnyValue stands for a value that an entry cannot spell out.
const AnyValue = "*"

// An Entry permits one change of a resource, once. These are valid:
//
//	db:region=us-east-1              the change to that value
//	db:external-name="a,b"           the same, quoted
//	db:spec.forProvider.tags=*       the change of a value that is not printed
//	credentials:data.password=       the removal
//	cache:delete                     the deletion
//	cache:delete#2                   the same, although the first is spent
//	db:region#2=us-east-1            so too for a field
//
// These are not: db:region, which lacks a value, and cache:delete=true.
type Entry struct {
	// Resource is a glob of composition resource names.
	Resource string
	// Target is Delete, ExternalName, Region or a path.
	Target string
	// Value is the new value. It is empty for a removal or a deletion.
	Value string
	// Repeats is its number less one, so that an entry with no number is the first.
	Repeats int
}

var (
	// entryPattern ends at the first separator outside an escape, brackets or quotes.
	entryPattern = regexp.MustCompile(`^((?:\\.|[^\\:,\n=])+):((?:\[[^\]\n]*\]|[^\[=,\n])+)(=[ \t]*(?:"(?:\\.|[^\\"\n])*"[ \t\r]*|[^,\n]*))?(?:[,\n]|$)`)

	numberedTarget   = regexp.MustCompile(`^(.+?)\s*#([1-9]\d{0,8})$`)
	escapedCharacter = regexp.MustCompile(`\\(.)`)
	escaper          = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`, `]`, `\]`, `:`, `\:`, `,`, `\,`, `=`, `\=`)
)

// ParseEntries reads entries that are separated by commas or lines.
func ParseEntries(text string) ([]Entry, error) {
	var entries []Entry
	for {
		text = strings.TrimLeft(text, ", \t\r\n")
		if text == "" {
			return entries, nil
		}
		e, n, err := parseFirst(text)
		if err != nil {
			// What follows the target may be a secret.
			head := text[:strings.IndexAny(text+"=", "=,\r\n")]
			return nil, errors.Wrapf(err, "entry %d (%.80q)", len(entries)+1, head)
		}
		entries = append(entries, e)
		text = text[n:]
	}
}

func parseFirst(text string) (Entry, int, error) {
	m := entryPattern.FindStringSubmatch(text)
	if m == nil {
		return Entry{}, 0, errors.New("must be RESOURCE:FIELD=VALUE or RESOURCE:delete")
	}
	v, hasValue := strings.CutPrefix(m[3], "=")
	e := Entry{Resource: strings.TrimSpace(m[1]), Target: strings.TrimSpace(m[2]), Value: strings.TrimSpace(v)}
	if parts := numberedTarget.FindStringSubmatch(e.Target); parts != nil {
		number, _ := strconv.Atoi(parts[2]) // The pattern has checked it.
		e.Target, e.Repeats = parts[1], number-1
	}

	if e.Resource == "" || !validGlob(e.Resource) {
		return Entry{}, 0, errors.Errorf("the resource must be a name, or a glob of at most %d bytes", limits.GlobBytes)
	}
	if hasValue == (e.Target == TargetDelete) {
		return Entry{}, 0, errors.New("must be RESOURCE:FIELD=VALUE or RESOURCE:delete")
	}
	p, err := fieldpath.Parse(e.Target)
	if err != nil || len(p) == 0 {
		return Entry{}, 0, errors.New("the field must be region, external-name or a field path")
	}
	e.Target = value.Format(value.FoldStringData(p))
	if strings.HasPrefix(e.Value, `"`) {
		if e.Value, err = strconv.Unquote(e.Value); err != nil {
			return Entry{}, 0, errors.New("the value's quotes are unbalanced")
		}
	}
	return e, len(m[0]), nil
}

// EscapeGlob returns the glob that matches only one name, and that can start an entry.
func EscapeGlob(resource string) string { return escaper.Replace(resource) }

// UnescapeGlob returns the name that Escape was given.
func UnescapeGlob(glob string) string { return escapedCharacter.ReplaceAllString(glob, "$1") }

// EntryFor returns the entry that permits one outcome on one resource.
func EntryFor(resource, target, newValue string) Entry {
	return Entry{Resource: EscapeGlob(resource), Target: target, Value: newValue}
}

// ForAll returns the entry with * for the resource.
func (e Entry) ForAll() Entry {
	e.Resource = "*"
	return e
}

func (e Entry) allowsTheSame(other Entry) bool {
	return e.Target == other.Target && e.Value == other.Value
}

func (e Entry) deletesByGlob() bool {
	return e.Target == TargetDelete && strings.ContainsAny(escapedCharacter.ReplaceAllString(e.Resource, ""), "*?[")
}

// Head returns the entry without its value, which may be a secret.
func (e Entry) Head() string {
	head := e.Resource + ":" + e.Target
	// A field such as a#2 needs a number after it, or it would read as a.
	if e.Repeats > 0 || numberedTarget.MatchString(e.Target) {
		head += "#" + strconv.Itoa(e.Repeats+1)
	}
	return head
}

// String returns the text that Parse reads as the entry.
func (e Entry) String() string {
	if e.Target == TargetDelete {
		return e.Head()
	}
	quoted := strconv.Quote(e.Value)
	hasEscapes := quoted != `"`+e.Value+`"`
	if hasEscapes || strings.Contains(e.Value, ",") || strings.TrimSpace(e.Value) != e.Value {
		e.Value = quoted
	}
	return e.Head() + "=" + e.Value
}
