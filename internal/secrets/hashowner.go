package secrets

import (
	"cmp"
	"maps"
	"regexp"
	"slices"

	"github.com/functionpreserve/function-preserve/internal/keys"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A hash is a salted hash that differs from its live one, as it does on every render.
type hash struct {
	*site

	secret *secret
	answer answer
	// owner is the secret that it is proven to be the hash of, or nil.
	owner *secret
	// likely are the passwords that are named for its user, and beside those in its resource.
	likely, beside []*secret
	tried          map[*secret]bool
	// suspects are the passwords that it may belong to, if that could not be checked.
	suspects []*secret
}

// maxSearch is how many of a call's hashes may go to finding the passwords of rendered ones.
const maxSearch = 16

// findOwners returns the hashes that need a decision, each with its password if that can be found.
func (d *decider) findOwners() []*hash {
	var all, open []*hash
	for _, s := range d.hashes {
		h := &hash{site: s.places[0], secret: s, answer: d.ask(s), tried: map[*secret]bool{}}
		d.decisions[s] = &decision{value: s.rendered, answer: h.answer}
		switch {
		case s.entry != nil:
			h.owner, all = d.byValue[s.rendered], append(all, h)
			d.prepare(h)
		case s.rendered != h.live.Value && d.sources.of(s, false, false) == "":
			all, open = append(all, h), append(open, h)
		}
	}
	if len(open) == 0 {
		return all
	}
	passwords := d.credentialsWhere(func(s *secret) bool { return s.role() == password && !scan.IsPEM(s.rendered) })
	byUser, byResource := indexPasswords(passwords)
	for _, h := range open {
		h.likely, h.beside = byUser[h.userWord()], byResource[h.Resource]
	}
	elsewhere := d.plainValues(d.passwordsElsewhere())
	d.checkLiveHashes(open, passwords, elsewhere)
	d.search(open, passwords, elsewhere)
	differing := slices.DeleteFunc(slices.Clone(passwords), func(s *secret) bool { return d.decisions[s].verdict == unchanged })
	for _, h := range open {
		h.suspect(passwords, differing)
	}
	return all
}

func (d *decider) credentialsWhere(wanted func(*secret) bool) []*secret {
	return slices.DeleteFunc(slices.Clone(d.credentials), func(s *secret) bool { return !wanted(s) })
}

// checkLiveHashes spares a settled XR all search. The rendered hash has a new salt each time, but
// the server remembers that a live one fits a password.
func (d *decider) checkLiveHashes(open []*hash, passwords, elsewhere []*secret) {
	stays := func(s *secret) bool { return !d.getsNewValue(s) }
	for _, h := range open {
		if h.answer != differsAgain || h.live.Value == "" {
			continue // The template may have been edited.
		}
		for _, s := range slices.Concat(h.likely, h.beside, passwords, elsewhere) {
			if stays(s) && d.hasher.KnownToMatch(h.live.Value, d.decisions[s].value) {
				h.owner = s
				break
			}
		}
		for _, s := range h.likely {
			if h.owner != nil || !stays(s) {
				continue
			}
			if fits, _ := d.hasher.Matches(h.live.Value, d.decisions[s].value); fits {
				h.owner = s
			}
		}
	}
}

// getsNewValue reports whether a secret ends with a value that none of its places has live.
func (d *decider) getsNewValue(s *secret) bool {
	dec := d.decisions[s]
	return len(s.places) > 0 && !dec.verdict.keeps() && !s.liveValues[dec.value]
}

// search checks which value each rendered hash was made from, the likeliest first.
func (d *decider) search(open []*hash, passwords, elsewhere []*secret) {
	open = slices.DeleteFunc(slices.Clone(open), func(h *hash) bool { return h.owner != nil })
	if len(open) == 0 {
		return
	}
	isUrgent := func(h *hash) bool { return h.live.Value == "" || slices.ContainsFunc(h.likely, d.getsNewValue) }
	// The salt orders the rest, so that each gets its turn.
	slices.SortFunc(open, func(a, b *hash) int {
		d.call.Checkpoint()
		return cmp.Or(trueFirst(isUrgent(a), isUrgent(b)), cmp.Compare(a.rendered.Value, b.rendered.Value))
	})
	var blanks []*secret
	if slices.ContainsFunc(d.blanks, func(at *site) bool { return at.role == password }) {
		blanks = d.plainValues(value.Blanks)
	}
	changing := slices.DeleteFunc(slices.Clone(passwords), func(s *secret) bool { return !d.getsNewValue(s) })
	tokens := d.credentialsWhere(func(s *secret) bool {
		return s.role().isTokenOrUnnamed() && !scan.IsPEM(s.rendered) && !s.liveValues[s.rendered]
	})
	others := slices.Concat(passwords, elsewhere, tokens)
	inSpec := d.plainValues(d.strongValuesOfSpec())

	left := min(maxSearch*keys.UsualHashWork, d.hasher.WorkLeft()*7/8)
	for _, candidates := range []func(*hash) []*secret{
		func(h *hash) []*secret { return h.likely },
		func(*hash) []*secret { return blanks },
		func(*hash) []*secret { return changing },
		func(h *hash) []*secret { return h.beside },
		func(*hash) []*secret { return others },
		func(h *hash) []*secret {
			if h.answer == differsAgain {
				return nil // The spec is as it was.
			}
			return inSpec
		},
	} {
		for _, h := range open {
			left -= d.try(h, candidates(h), left)
		}
	}
}

// try checks a hash against some secrets until it has its owner, and returns the work that it took.
func (d *decider) try(h *hash, candidates []*secret, left int) (spent int) {
	cost := keys.HashWork(h.rendered.Value)
	for _, s := range candidates {
		if h.owner != nil || cost == 0 || cost > min(left-spent, d.hasher.WorkLeft()) {
			break
		}
		if h.tried[s] {
			continue
		}
		spent, h.tried[s] = spent+cost, true
		password := s.rendered
		if s.entry != nil {
			password = d.decisions[s].value
		}
		if fits, _ := d.hasher.Matches(h.rendered.Value, password); fits {
			h.owner = s
			d.prepare(h)
		}
	}
	return spent
}

// passwordsElsewhere returns those that are no secret of ours: of the XR's spec or the context, say.
func (d *decider) passwordsElsewhere() []string {
	values := slices.Collect(maps.Keys(d.declared()))
	for _, at := range d.unguarded {
		if at.role == password {
			values = append(values, at.rendered.Value)
		}
	}
	for key, v := range d.req.GetContext().GetFields() {
		value.EachScalar(value.Keys(key), v, func(path value.Path, text string) {
			if !value.BlankText(text) && scan.IsPasswordName(value.Name(path[len(path)-1])) {
				values = append(values, text)
			}
		})
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// strongValuesOfSpec returns those that may be a password under another name.
func (d *decider) strongValuesOfSpec() (values []string) {
	const longestPassword = 72
	value.EachScalar(nil, d.diff.Set.XR.Live.At("spec"), func(_ value.Path, text string) {
		d.call.Checkpoint()
		if len(text) <= longestPassword && d.declared()[text] == "" && scan.LooksGenerated(text, "") {
			values = append(values, text)
		}
	})
	slices.Sort(values)
	return slices.Compact(values)
}

// plainValues returns secrets with no site, for a hash to belong to.
func (d *decider) plainValues(values []string) (all []*secret) {
	for _, v := range values {
		s := &secret{rendered: v}
		all, d.decisions[s] = append(all, s), &decision{value: v}
	}
	return all
}

// suspect notes the passwords that a hash with no owner was not checked against: those named for
// its user, or else all. One that cannot be checked at all has its neighbours, or else those that differ from their live ones.
func (h *hash) suspect(passwords, differing []*secret) {
	h.Call().Checkpoint()
	circles := [][]*secret{h.likely, passwords}
	if keys.HashWork(h.rendered.Value) == 0 {
		circles = [][]*secret{h.likely, h.beside, differing}
	}
	for _, candidates := range circles {
		if h.owner != nil || len(h.suspects) > 0 {
			return
		}
		if h.suspects = candidates; len(h.tried) > 0 {
			h.suspects = slices.DeleteFunc(slices.Clone(candidates), func(s *secret) bool { return h.tried[s] })
		}
	}
}

// uncheckedOwners finds the changing passwords that an unchecked hash may belong to, together with
// one that stays. That hash keeps its live value, so they must keep theirs.
func (d *decider) uncheckedOwners(hashes []*hash) map[*secret]obstacle {
	proven, obstacles := map[*secret]bool{}, map[*secret]obstacle{}
	for _, h := range hashes {
		proven[h.owner] = true
	}
	for _, h := range hashes {
		if h.live.Value == "" || h.answer >= steady || d.allChange(h.suspects) {
			continue
		}
		for _, s := range h.suspects {
			if !proven[s] && d.getsNewValue(s) && len(s.liveValues) > 0 {
				obstacles[s] = obstacle{s.places[0].Resource, waits, "a salted hash that could not be checked may belong to " + s.places[0].name() +
					". Name each password for its user, in its resource key, path or list item"}
			}
		}
	}
	return obstacles
}

func (d *decider) allChange(secrets []*secret) bool {
	d.call.Checkpoint()
	return !slices.ContainsFunc(secrets, func(s *secret) bool { return !d.getsNewValue(s) })
}

// userWord is ann for the line ann:HASH.
func (h *hash) userWord() string {
	words := wordsOf(cmp.Or(h.rendered.User, h.rendered.Label))
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

// indexPasswords lists them by the words that may name their user, and by resource.
func indexPasswords(passwords []*secret) (byUser map[string][]*secret, byResource map[*resource.Resource][]*secret) {
	byUser, byResource = map[string][]*secret{}, map[*resource.Resource][]*secret{}
	for _, s := range passwords {
		var words []string
		for _, at := range s.places {
			words = append(words, wordsOf(at.name()+" "+at.rendered.User+" "+at.rendered.Label)...)
			for _, field := range []string{"name", "user", "username", "login"} {
				words = append(words, wordsOf(value.Text(value.Fields(at.Parent.Rendered)[field]))...)
			}
		}
		slices.Sort(words)
		for _, word := range slices.Compact(words) {
			if !scan.IsPasswordName(word) {
				byUser[word] = append(byUser[word], s)
			}
		}
		for _, r := range resourcesOf(s.places) {
			byResource[r] = append(byResource[r], s)
		}
	}
	return byUser, byResource
}

var hump = regexp.MustCompile(`([a-z0-9])([A-Z])`)

func wordsOf(s string) []string { return scan.Words(hump.ReplaceAllString(s, "$1 $2")) }
