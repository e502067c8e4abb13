package password

import (
	"slices"
)

// distinctive is the length from which a value does not occur in another string
// by chance. A shorter password may be a common word, such as a user name.
const distinctive = 12

// A matcher finds any of many passwords, in any encoding, in one pass over a
// string.
type matcher struct {
	spellings map[string]span
	// lengths maps the first bytes of spellings to their lengths, longest first.
	lengths map[string][]int
	head    int
}

func newMatcher(passwords []string) *matcher {
	m := &matcher{spellings: make(map[string]span, 2*len(passwords)), head: 8}
	for _, p := range passwords {
		m.spellings[p] = span{decoded: p}
		m.head = min(m.head, len(p))
	}
	// A password that is another one's encoding counts as a copy of that one.
	for _, p := range passwords {
		for e, spelling := range spellings(p) {
			if other := m.spellings[spelling]; spelling != p && other.encoding == raw {
				m.spellings[spelling] = span{decoded: p, encoding: encoding(e)}
			}
		}
	}
	m.lengths = make(map[string][]int, len(m.spellings))
	for spelling := range m.spellings {
		lengths := m.lengths[spelling[:m.head]]
		if i, found := slices.BinarySearchFunc(lengths, len(spelling), func(a, b int) int { return b - a }); !found {
			m.lengths[spelling[:m.head]] = slices.Insert(lengths, i, len(spelling))
		}
	}
	return m
}

// find returns the longest matches in s that do not overlap, leaving out those of
// the password called except.
func (m *matcher) find(s, except string) []span {
	var matches []span
	for at := 0; at+m.head <= len(s); at++ {
		for _, n := range m.lengths[s[at:at+m.head]] {
			if at+n > len(s) {
				continue
			}
			if match, ok := m.spellings[s[at:at+n]]; ok && match.decoded != except {
				match.start, match.end = at, at+n
				matches, at = append(matches, match), at+n-1
				break
			}
		}
	}
	return matches
}
