package password

import (
	"cmp"
	"crypto/rand"
	"io"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/splice"
	"github.com/functionpreserve/function-preserve/internal/value"
)

const (
	seedName    = "seed"
	minSeedSize = 32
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
		if !g.secretFor(p).Rendered.Secret().Exists() {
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

func readSeed(req *fnv1.RunFunctionRequest) ([]byte, error) {
	credential, ok := req.GetCredentials()[seedName]
	if !ok {
		return nil, nil
	}
	data := credential.GetCredentialData().GetData()
	seed, ok := data[seedName]
	if len(data) == 1 {
		for _, seed = range data {
			ok = true
		}
	}
	switch at := field.NewPath("credentials").Key(seedName); {
	case !ok:
		return nil, field.Required(at, "its Secret must have one key, or a key called seed")
	case len(seed) < minSeedSize:
		return nil, field.Invalid(at, field.OmitValueType{}, "the seed must be at least 32 bytes")
	}
	return seed, nil
}

// secretFor returns an entry's resource, creating it if the render has none.
func (g *generator) secretFor(p v1beta1.Password) *resource.Resource {
	if r := g.set.Get(p.Resource); r != nil && r.Desired != nil {
		return r
	}
	secret := resource.Object{Body: &structpb.Struct{}}
	secret.SetText(value.Keys("apiVersion"), "v1")
	secret.SetText(value.Keys("kind"), "Secret")
	r := g.set.Put(p.Resource, &fnv1.Resource{Resource: secret.Body, Ready: fnv1.Ready_READY_TRUE})
	for _, p := range []value.Path{value.Keys("type"), resource.AnnotationPath(AnnotationRotated)} {
		if text := value.Text(value.Get(r.Live.Body, p)); text != "" && text != "Opaque" {
			secret.SetText(p, text)
		}
	}
	xr := g.set.XR.Live
	if namespace := cmp.Or(xr.Namespace(), r.Live.Namespace(), xr.Claim().Text("namespace")); namespace != "" {
		secret.SetText(value.Keys("metadata", "namespace"), namespace)
	} else {
		g.log.Add(finding.Finding{
			Resource: r.Key, Guard: finding.Generate, Outcome: finding.Warned,
			Note: "the XR has no namespace to give this Secret. Render the Secret, with a namespace, in an earlier step",
		})
	}
	return r
}

// holdersOf returns the rendered resources that hold a password, its Secret first.
func holdersOf(set *resource.Set, p v1beta1.Password) []*resource.Resource {
	var holders []*resource.Resource
	for _, key := range append([]string{p.Resource}, slices.Sorted(slices.Values(p.AlsoIn))...) {
		if r := set.Get(key); r != nil && (r.Desired != nil || key == p.Resource) && !slices.Contains(holders, r) {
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
	rotating, done := g.rotation.appliesTo(holders), g.rotation.done(holders)
	secret := holders[0]
	live := secret.Live.Secret().Get(p.Key)

	password := live
	if rotating && !done[secret] {
		password = ""
	}
	for _, h := range holders {
		for _, t := range g.templates[h] {
			if password == "" && (!rotating || done[h]) {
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
		g.stale[h] = g.stale[h] || password != live || rotating && !done[h]
	}
	if rotating {
		g.rotation.record(holders, password != live)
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

func (g *generator) randomFor(p v1beta1.Password, holders []*resource.Resource) (io.Reader, error) {
	if g.seed == nil {
		return rand.Reader, nil
	}
	// A legacy XR gets a new name each time it is made; its claim does not.
	xr := g.set.XR.Live
	gk, namespace, name := xr.GroupKind(), xr.Namespace(), xr.Name()
	if claim := xr.Claim(); claim.Text("name") != "" {
		gk, namespace, name = claim.GroupKind(), claim.Text("namespace"), claim.Text("name")
	}
	if name == "" {
		return nil, errors.New("the XR has no name to derive it from")
	}
	return derive(g.seed, gk.Group, gk.Kind, namespace, name, p.Name, g.rotation.epoch(holders))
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
