package finding

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A Line is one line of a condition's message:
//
//	NAMES: [PATH: ][OUTCOME: ]TEXT[ Allow with ENTRY][ (mark GENERATION/DIGEST)]
//
// The function has no other memory on the XR, so a later call reads three things back from it.
//
//	db, vpc: spec.forProvider.region: would hold: live "a", rendered "b", so ... Allow with *:region=b
//	db: spec.forProvider.zone: held: live "a1", but the rendered value differs ... (mark 3/9f2c41)
//	composite: App.example.org/shop/new has adopted everything, so XApp.example.org/old may be deleted.
//
// That makes those parts a stored format, described in docs/contributing/stored-formats.md. This file has
// both their writers and their readers.
type Line string

// The separators of a line.
const (
	// NameSeparator is between the names of the resources that share it.
	NameSeparator = ", "
	partSeparator = ": "
	beforeEntry   = " Allow with "
	beforeLeftOut = "... and "
)

// Lines splits a message. One that is far too long is not the function's, and has none.
func Lines(message string) (lines []Line) {
	if len(message) > 2*MaxMessage {
		return nil
	}
	for text := range strings.SplitSeq(message, "\n") {
		lines = append(lines, Line(text))
	}
	return lines
}

// Prefix returns the start of a line about the site, whose resource may be several names.
func (s Site) Prefix() string {
	if s.Path == "" {
		return s.Resource + partSeparator
	}
	return s.Resource + partSeparator + s.Path + partSeparator
}

// IsAbout reports whether the line starts with a site.
func (l Line) IsAbout(s Site) bool { return strings.HasPrefix(string(l), s.Prefix()) }

// Names returns what the line has before its first separator.
func (l Line) Names() string {
	names, _, _ := strings.Cut(string(l), partSeparator)
	return names
}

// Label returns the outcome as a part of a line.
func (o Outcome) Label() string { return o.Words() + partSeparator }

// WouldHold returns the site of a change that Audit has let through, if the line is of one.
func (l Line) WouldHold() (Site, bool) { return l.labelled(WouldHold) }

// Needs returns the site and the outcome of a line that needs a person, and false for any other.
func (l Line) Needs() (Site, Outcome, bool) {
	for _, outcome := range Outcomes {
		// A value further on in the line may have the words of a label.
		if site, found := l.labelled(outcome); found && outcome.NeedsPerson() && !strings.Contains(site.Path, `"`) {
			return site, outcome, true
		}
	}
	return Site{}, "", false
}

func (l Line) labelled(o Outcome) (Site, bool) {
	before, _, found := strings.Cut(string(l), partSeparator+o.Label())
	names, path, _ := strings.Cut(before, partSeparator)
	return Site{names, path}, found
}

// LeftOut returns the line that ends a full message. It offers the entries of the deletions that
// have no line.
func LeftOut(count int, entries []string) string {
	return fmt.Sprintf("%s%d more left out.%s", beforeLeftOut, count, Offer(strings.Join(entries, NameSeparator)))
}

// IsLeftOut reports whether the line is that one.
func (l Line) IsLeftOut() bool { return strings.HasPrefix(string(l), beforeLeftOut) }

// Offer returns the end of a line that offers an entry, or "" if there is none.
func Offer(entry string) string {
	if entry == "" {
		return ""
	}
	return beforeEntry + entry
}

// Entry returns the entry that the line offers, or "".
func (l Line) Entry() string {
	const afterSentence = "." + beforeEntry
	at := strings.LastIndex(string(l), afterSentence)
	if at < 0 {
		return ""
	}
	return string(l[at+len(afterSentence):])
}

// A Mark ends the line of a value that differs on every render. It stands for the value that
// showed this, and for the XR's generation then. The zero Mark is none.
type Mark struct {
	Generation int64
	Digest     string
}

// MarkOf returns the mark of a rendered value.
func MarkOf(generation int64, rendered string) Mark {
	sum := sha256.Sum256([]byte(rendered))
	return Mark{generation, hex.EncodeToString(sum[:3])}
}

func (m Mark) String() string { return fmt.Sprintf(" (mark %d/%s)", m.Generation, m.Digest) }

var markPattern = regexp.MustCompile(`^ \(mark (\d{1,18})/([0-9a-f]{6})\)$`)

// Mark returns the line's mark, if it has one.
func (l Line) Mark() (Mark, bool) {
	at := strings.LastIndex(string(l), " (mark ")
	parts := markPattern.FindStringSubmatch(string(l[max(at, 0):]))
	if parts == nil {
		return Mark{}, false
	}
	generation, _ := strconv.ParseInt(parts[1], 10, 64) // The pattern has checked it.
	return Mark{generation, parts[2]}, true
}

// WithoutMark returns the part of the line that is the same for every XR with its change.
func (l Line) WithoutMark() Line {
	if mark, ok := l.Mark(); ok {
		return Line(strings.TrimSuffix(string(l), mark.String()))
	}
	return l
}

// MayBeDeleted returns the note which says that an old XR has handed everything over.
func MayBeDeleted(oldXR, newXR string) string {
	return newXR + " has adopted everything, so " + oldXR + " may be deleted"
}

// SaysMayBeDeleted reports whether the line has that note.
func (l Line) SaysMayBeDeleted(oldXR, newXR string) bool {
	return string(l) == Site{Resource: Composite}.Prefix()+MayBeDeleted(oldXR, newXR)+"."
}
