package password

import (
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/splice"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Generated is the set of strings that Generate wrote, which Freeze lets pass.
type Generated map[string]bool

// A template is a string with placeholders.
type template struct {
	resource.Text

	placeholders []placeholder
}

type generator struct {
	set      *resource.Set
	rotation *Rotation
	log      *finding.Log
	seed     []byte

	templates map[*resource.Resource][]*template
	// passwords are by name; stale has the resources that had another until now.
	passwords map[string]string
	stale     map[*resource.Resource]bool
	generated Generated
}

// Generate fills the Secret key of each entry, and replaces its placeholders.
func Generate(req *fnv1.RunFunctionRequest, set *resource.Set, entries []v1beta1.Password, rotation *Rotation, log *finding.Log) (Generated, error) {
	if len(entries) == 0 {
		return Generated{}, nil
	}
	seed, err := readSeed(req)
	if err != nil {
		return nil, err
	}
	g := generator{
		set: set, rotation: rotation, log: log, seed: seed,
		passwords: map[string]string{}, stale: map[*resource.Resource]bool{}, generated: Generated{},
	}
	for i, p := range entries {
		if !set.Get(p.Resource).Rendered.Secret().Exists() {
			return nil, field.Invalid(field.NewPath("generate").Index(i).Child("resource"), p.Resource, "must be a Secret, or not be rendered at all")
		}
	}
	if err := g.findTemplates(entries); err != nil {
		return nil, err
	}
	for _, p := range entries {
		if err := g.settle(p); err != nil {
			return nil, errors.Wrapf(err, "cannot generate password %q", p.Name)
		}
	}
	for _, r := range set.Composed {
		for _, t := range g.templates[r] {
			if err := g.expand(t); err != nil {
				return nil, errors.Wrapf(err, "%s: %s", r.Key, value.Format(t.Path))
			}
		}
	}
	for _, p := range entries {
		set.Get(p.Resource).Rendered.Secret().Set(p.Key, g.passwords[p.Name])
	}
	return g.generated, nil
}

// holdersOf returns the rendered resources that hold a password, its Secret first.
func holdersOf(set *resource.Set, p v1beta1.Password) []*resource.Resource {
	var holders []*resource.Resource
	for _, key := range append([]string{p.Resource}, slices.Sorted(slices.Values(p.AlsoIn))...) {
		if r := set.Get(key); r != nil && r.Desired != nil && !slices.Contains(holders, r) {
			holders = append(holders, r)
		}
	}
	return holders
}

// findTemplates finds the placeholders that stand in the resources of their entry.
func (g *generator) findTemplates(entries []v1beta1.Password) error {
	var names []string
	permitted := map[*resource.Resource][]string{}
	for _, p := range entries {
		names = append(names, p.Name)
		for _, r := range holdersOf(g.set, p) {
			permitted[r] = append(permitted[r], p.Name)
		}
	}
	g.templates = map[*resource.Resource][]*template{}
	w := resource.Walker{Visit: func(t *resource.Text) {
		if !t.Descriptive && strings.Contains(t.Rendered, placeholderStart) {
			g.templates[t.Resource] = append(g.templates[t.Resource], &template{Text: t.Keep()})
		}
	}}
	for _, r := range g.set.Composed {
		if permitted[r] == nil {
			continue
		}
		w.Walk(r)
		slices.SortFunc(g.templates[r], func(a, b *template) int { return comparePaths(a.Path, b.Path) })
		for _, t := range g.templates[r] {
			found, err := parsePlaceholders(t.Rendered, names)
			if err != nil {
				return errors.Wrapf(err, "%s: %s", r.Key, value.Format(t.Path))
			}
			t.placeholders = slices.DeleteFunc(found, func(p placeholder) bool { return !slices.Contains(permitted[r], p.name) })
		}
	}
	return nil
}

// settle chooses a password: that of the live Secret, else that of a live copy,
// else a new one. A rotation counts only those that it has reached.
func (g *generator) settle(p v1beta1.Password) error {
	holders := holdersOf(g.set, p)
	turn := g.rotation.turnOf(holders)
	behind := func(h *resource.Resource) bool { return turn != nil && !turn.done(h) }
	secret := holders[0]
	live := secret.Live.Secret().Get(p.Key)

	password := live
	if behind(secret) {
		password = ""
	}
	for _, h := range holders {
		for _, t := range g.templates[h] {
			if password == "" && !behind(h) {
				password = recall(t.Rendered, t.placeholders, p.Name, t.Live)
			}
		}
	}
	if password == "" {
		random, err := g.randomFor(p, holders)
		if err != nil {
			return err
		}
		if password, err = draw(p, random); err != nil {
			return err
		}
	}
	g.passwords[p.Name], g.generated[password] = password, true

	for _, h := range holders {
		changing := password != live || behind(h)
		g.stale[h] = g.stale[h] || changing
		if live != "" && live != password {
			rotated(h, live, password)
		}
		if turn != nil {
			if turn.record(h); changing {
				h.Pin()
			}
		}
	}
	if password != live {
		// Another reconcile may have filled the key since it was observed.
		secret.Pin()
		note := "generated; " + advice(secret)
		if live != "" {
			note = "rotated"
		}
		g.log.Add(finding.Finding{Resource: secret.Key, Guard: finding.Generate, Outcome: finding.Applied, Path: value.Format(value.Keys("data", p.Key)), Note: note})
	}
	return nil
}

func (g *generator) expand(t *template) error {
	edits := make([]splice.Edit, len(t.placeholders))
	for i, p := range t.placeholders {
		with := filters[p.filter].encode(g.passwords[p.name])
		if p.filter == filterBcrypt {
			var err error
			if with, err = g.hashFor(t, i); err != nil {
				return errors.Wrap(err, "cannot apply the filter bcrypt")
			}
		}
		edits[i], g.generated[with] = splice.Edit{Start: p.start, End: p.end, With: []string{with}}, true
	}
	if len(edits) > 0 {
		text := splice.Apply(t.Rendered, edits)
		g.generated[text] = true
		t.Set(text)
	}
	return nil
}

// hashFor returns the live hash if it is still right, and otherwise a new one.
func (g *generator) hashFor(t *template, i int) (string, error) {
	password, live := g.passwords[t.placeholders[i].name], hashes(t.Live)
	if len(live) == 1 && !checkable(live[0].decoded) && strings.HasPrefix(live[0].decoded, "$2") && !g.stale[t.Resource] {
		return live[0].decoded, nil
	}
	// Try the hash in the same position first, since two may have one password.
	n := 0
	for _, p := range t.placeholders[:i] {
		if p.filter == filterBcrypt {
			n++
		}
	}
	for j := range live {
		if hash := live[(n+j)%len(live)].decoded; isHashOf(hash, password) {
			return hash, nil
		}
	}
	return newHash(password)
}
