package password

import (
	"crypto/sha256"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/crypto/bcrypt"
	"k8s.io/utils/lru"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/splice"
)

// maxCost bounds the time to check one bcrypt hash to about a quarter second.
const maxCost = 12

var saltedHash = regexp.MustCompile(`\$2[abxy]?\$\d\d\$[./A-Za-z0-9]{53}|\$(?:apr1|1|5|6)\$(?:rounds=\d+\$)?[./A-Za-z0-9]+\$[./A-Za-z0-9]+|\{SSHA\}[+/=A-Za-z0-9]+`)

// hashes finds the salted hashes in s, each labelled with the start of its line.
func hashes(s string) []span {
	if !strings.Contains(s, "$") && !strings.Contains(s, "{SSHA}") {
		return nil
	}
	var spans []span
	from := 0
	for _, at := range saltedHash.FindAllStringIndex(s, -1) {
		label := s[from:at[0]]
		spans = append(spans, span{start: at[0], end: at[1], label: label[strings.LastIndexByte(label, '\n')+1:], decoded: s[at[0]:at[1]]})
		from = at[1]
	}
	return spans
}

// checked remembers which hashes belong to which passwords, so that a steady
// state costs no hashing. It changes no result, and never leaves memory.
var checked = lru.New(20_000)

func checkedKey(hash, password string) [sha256.Size]byte {
	return sha256.Sum256([]byte(hash + "\x00" + password))
}

// checkable reports whether hash is a bcrypt hash of a bearable cost.
func checkable(hash string) bool {
	cost, err := bcrypt.Cost([]byte(hash))
	return err == nil && cost <= maxCost
}

func isHashOf(hash, password string) bool {
	key := checkedKey(hash, password)
	if known, ok := checked.Get(key); ok {
		return known == true
	}
	is := checkable(hash) && bcrypt.CompareHashAndPassword([]byte(hash), []byte(password)) == nil
	checked.Add(key, is)
	return is
}

func newHash(password string) (string, error) {
	hash, err := bcrypt.GenerateFromPassword([]byte(password), bcrypt.DefaultCost)
	if err == nil {
		checked.Add(checkedKey(string(hash), password), true)
	}
	return string(hash), err
}

// keepHashes makes each salted hash agree with the passwords of its resource.
func (f *freezer) keepHashes() {
	var beside map[*resource.Resource][]*use
	for _, t := range f.texts {
		if t.Rendered == t.Live || t.Resource.Passwords != v1beta1.PolicyHold {
			continue
		}
		rendered := hashes(t.Rendered)
		if len(rendered) == 0 {
			continue
		}
		if beside == nil {
			beside = map[*resource.Resource][]*use{}
			for _, u := range f.uses {
				if !u.weak && u.outcome != "" && hashes(u.outcome) == nil {
					beside[u.resource()] = append(beside[u.resource()], u)
				}
			}
		}
		for i, live := range pairSpans(rendered, hashes(t.Live)) {
			if !f.generated[rendered[i].decoded] && rendered[i].decoded != live.decoded {
				f.keepHash(t, rendered[i], live.decoded, beside[t.Resource])
			}
		}
	}
}

func (f *freezer) keepHash(t *text, hash span, live string, beside []*use) {
	replaced := func(u *use) bool { return u.outcome != u.rendered }
	changing := func(u *use) bool { return u.outcome != u.live }

	// Only when a password changes is it worth finding out whose hash this is.
	known := false
	if slices.ContainsFunc(beside, changing) || live == "" && slices.ContainsFunc(beside, replaced) {
		if i := slices.IndexFunc(beside, func(u *use) bool { return isHashOf(hash.decoded, u.rendered) }); i >= 0 {
			beside, known = beside[i:i+1], true
		}
	}
	frozen := slices.ContainsFunc(beside, func(u *use) bool { return replaced(u) && !changing(u) })

	switch {
	case frozen && live != "":
		t.replace(hash, live)
		if !t.named {
			f.note(t, finding.Kept, "the hash of a frozen password")
		}
	case known && !replaced(beside[0]):
		t.replace(hash, hash.decoded)
	case known:
		if fresh, err := newHash(beside[0].outcome); err == nil {
			t.replace(hash, fresh)
			return
		}
		fallthrough
	case slices.ContainsFunc(beside, replaced) && !checkable(hash.decoded):
		f.note(t, finding.Risk, "it may be the hash of a value that a frozen password replaced, and cannot be computed again. Rotate the password")
	}
}

// replace sets one part of the text, overruling the edits that overlap it.
func (t *text) replace(part span, with string) {
	overlaps := func(e splice.Edit) bool { return e.Start < part.end && part.start < e.End }
	if i := slices.IndexFunc(t.edits, overlaps); i >= 0 && strings.Contains(t.edits[i].With[0], with) {
		return
	}
	t.edits = append(slices.DeleteFunc(t.edits, overlaps), splice.Edit{Start: part.start, End: part.end, With: []string{with}})
}
