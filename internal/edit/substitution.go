package edit

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/scan"
)

// A Substitution puts a secret in the place of a part of a string.
type Substitution struct {
	scan.Span

	// With is how Secret is spelled there. For AlreadyThere, Secret is spelled as the live string has it.
	Secret, With string
	Reach        Reach
	// Inside has the substitutions in a run of base64. They make its With.
	Inside []Substitution
}

// A Reach is the reason why a secret may go where a substitution puts it.
type Reach int

// The reaches. The first three are law 4 of docs/secrets.md.
const (
	// AlreadyThere needs a live string that has the secret.
	AlreadyThere Reach = iota + 1
	// SecretField needs a Secret, a field that is named like a password or a token, or the word after --password.
	SecretField
	// Position needs the place of a password or a token in a string, such as that of a URL.
	Position
	// Rotation needs a live string, whose old password it replaces.
	Rotation
	// Placeholder needs a placeholder.
	Placeholder
	// NewHash needs a hash, and puts another there.
	NewHash
	// Public needs a certificate, which is no secret.
	Public
)

// Substituting returns a Substitute or a RotateLive, with its value.
func Substituting(action Action, node *diff.Node, substitutions []Substitution) Edit {
	e := Edit{Action: action, Node: node, Substitutions: substitutions}
	e.Value = structpb.NewStringValue(substitute(e.oldText(), substitutions))
	return e
}

// oldText returns the string that the substitutions apply to.
func (e *Edit) oldText() string {
	rendered, live := e.Node.Texts()
	if e.Action == RotateLive {
		return live
	}
	return rendered
}

func substitute(text string, substitutions []Substitution) string {
	slices.SortFunc(substitutions, func(a, b Substitution) int { return cmp.Compare(a.Start, b.Start) })
	for i := range substitutions {
		if s := &substitutions[i]; s.Inside != nil {
			s.With = scan.Base64.Encode(substitute(s.Value, s.Inside))
		}
	}
	return splice(text, substitutions)
}

func splice(text string, substitutions []Substitution) string {
	splices := make([]scan.Splice, len(substitutions))
	for i, s := range substitutions {
		splices[i] = scan.Splice{Start: s.Start, End: s.End, With: []string{s.With}}
	}
	return scan.ApplySplices(text, splices)
}

// A reachCheck checks the substitutions of one edit. It takes nothing on trust from package secrets.
type reachCheck struct {
	node *diff.Node
	// inLive returns those of the edit's secrets that its live string has.
	inLive func() map[string]bool
	// positions has the answers of positionsIn.
	positions map[string]map[int]bool
}

func (c reachCheck) positionsIn(text string) map[int]bool {
	c.node.Call().Checkpoint()
	if c.positions[text] == nil {
		c.positions[text] = scan.Positions(c.node.Call(), text)
	}
	return c.positions[text]
}

// withinReach reports whether each substitution is within its reach, and they are all that
// tells the old text from the new.
func (e *Edit) withinReach() bool {
	check := reachCheck{node: e.Node, inLive: sync.OnceValue(e.secretsInLive), positions: map[string]map[int]bool{}}
	return check.yields(e.oldText(), e.Substitutions, e.Value.GetStringValue())
}

func (c reachCheck) yields(text string, substitutions []Substitution, want string) bool {
	end := 0
	for _, s := range substitutions {
		if s.Start < end || s.End > len(text) || !c.reaches(text, s) {
			return false
		}
		end = s.End
	}
	return splice(text, substitutions) == want
}

func (c reachCheck) reaches(text string, s Substitution) bool {
	if s.Inside != nil {
		return c.yields(s.Value, s.Inside, scan.Base64.Decode(s.With))
	}
	switch s.Reach {
	case AlreadyThere:
		return c.inLive()[s.Secret]
	case SecretField:
		return c.node.InSecret || c.node.IsPassword || c.node.IsTokenField() || c.node.FollowsPasswordFlag()
	case Public:
		if !scan.OnlyCertificates(s.Secret) {
			return false
		}
		spelled, _ := s.Spell(s.Secret)
		return s.With == spelled
	case Position:
		return !c.node.InMetadataOrStatus && c.positionsIn(text)[s.Start]
	case Rotation:
		_, live := c.node.Texts()
		return live != ""
	case Placeholder:
		return strings.HasPrefix(strings.TrimLeft(s.In(text), `"'`), scan.PlaceholderStart)
	case NewHash:
		return scan.Hashes(text[s.Start:s.End]) != nil && scan.Hashes(s.With) != nil
	}
	return false
}

func (e *Edit) secretsInLive() map[string]bool {
	secrets := scan.NewMatcher(e.Node.Call())
	var learn func([]Substitution)
	learn = func(substitutions []Substitution) {
		for _, s := range substitutions {
			learn(s.Inside)
			if s.Reach == AlreadyThere && s.Secret != "" {
				secrets.AddRaw(s.Secret)
			}
		}
	}
	learn(e.Substitutions)

	found := map[string]bool{}
	var search func(text string)
	search = func(text string) {
		secrets.Each(text, func(match scan.Span) { found[text[match.Start:match.End]] = true })
		for _, run := range scan.Base64Texts(text) {
			search(run.Value)
		}
	}
	_, live := e.Node.Texts()
	search(live)
	return found
}
