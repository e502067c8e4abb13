package policy

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/value"
)

const (
	maxRules    = 1000
	maxSegments = 256
	minLength   = 8
	maxLength   = 1024
)

var (
	passwordName = regexp.MustCompile(`^[\w-]+$`)
	symbols      = regexp.MustCompile(`^[[:punct:]]+$`)
)

// validate returns everything that is wrong with the input, once defaulted.
func validate(in *v1beta1.Input) field.ErrorList {
	if len(in.Rules) > maxRules {
		return field.ErrorList{field.TooMany(field.NewPath("rules"), len(in.Rules), maxRules)}
	}
	in = in.DeepCopy()
	in.Default()

	errs := slices.Concat(
		oneOf(field.NewPath("apiVersion"), in.APIVersion, v1beta1.APIVersion),
		oneOf(field.NewPath("kind"), in.Kind, v1beta1.Kind),
		oneOf(field.NewPath("mode"), in.Mode, v1beta1.ModeEnforce, v1beta1.ModeAudit),
		oneOf(field.NewPath("profile"), in.Profile, v1beta1.ProfileStrict),
	)
	for i, r := range in.Rules {
		errs = append(errs, validateRule(field.NewPath("rules").Index(i), r)...)
	}
	for i, text := range in.Allow {
		at := field.NewPath("allow").Index(i)
		if entries, err := ParseEntries(text); err != nil {
			errs = append(errs, field.Invalid(at, field.OmitValueType{}, err.Error()))
		} else if len(entries) == 0 {
			errs = append(errs, field.Required(at, ""))
		}
	}
	return slices.Concat(errs,
		validateMoves(field.NewPath("moved"), in.Moved),
		validateAdopt(field.NewPath("adopt"), in.Adopt),
		validatePasswords(field.NewPath("generate"), in.Generate),
	)
}

func validateRule(at *field.Path, r v1beta1.Rule) field.ErrorList {
	all := []v1beta1.Policy{v1beta1.PolicyIgnore, v1beta1.PolicyWarn, v1beta1.PolicyFill, v1beta1.PolicyHold, v1beta1.PolicyReject}
	errs := slices.Concat(
		oneOf(at.Child("externalName"), r.ExternalName, all...),
		oneOf(at.Child("region"), r.Region, all...),
		oneOf(at.Child("passwords"), r.Passwords, v1beta1.PolicyIgnore, v1beta1.PolicyWarn, v1beta1.PolicyFill, v1beta1.PolicyHold),
		oneOf(at.Child("generated"), r.Generated, v1beta1.PolicyIgnore, v1beta1.PolicyHold),
		oneOf(at.Child("deletion"), r.Deletion, v1beta1.PolicyIgnore, v1beta1.PolicyWarn, v1beta1.PolicyHold, v1beta1.PolicyReject),
		livePath(at.Child("externalNameFrom"), r.ExternalNameFrom, ""),
	)
	if r.Match != nil {
		errs = slices.Concat(errs,
			globs(at.Child("match", "names"), r.Match.Names),
			globs(at.Child("match", "apiGroups"), r.Match.APIGroups),
		)
	}
	for i, p := range r.Secrets {
		errs = append(errs, guardedPath(at.Child("secrets").Index(i), p)...)
	}
	for i, f := range r.Fields {
		at := at.Child("fields").Index(i)
		errs = append(errs, slices.Concat(
			guardedPath(at.Child("path"), f.Path),
			oneOf(at.Child("policy"), f.Policy, append(all, v1beta1.PolicyRatchet)...),
			livePath(at.Child("from"), f.From, f.Path),
		)...)
		if from, _ := parsePath(at, f.From); f.Policy == v1beta1.PolicyRatchet && wildcards(from) > 0 {
			errs = append(errs, field.Invalid(at.Child("from"), f.From, "must have no [*] under Ratchet, because a status may list its items in another order"))
		}
	}
	return errs
}

// guardedPath checks a path that a guard will write to.
func guardedPath(at *field.Path, path string) field.ErrorList {
	p, errs := parsePath(at, path)
	if errs != nil {
		return errs
	}
	inLabelsOrAnnotations := len(p) > 1 && slices.Contains([]string{"labels", "annotations"}, p[1].Field)
	switch root := p[0].Field; {
	case value.IsWildcard(p[0]) || root == "apiVersion" || root == "kind":
		return field.ErrorList{field.Invalid(at, path, "must not cover apiVersion or kind; the deletion policy guards the kind")}
	case root == "status":
		return field.ErrorList{field.Invalid(at, path, "must not be in status, which Crossplane does not apply; to read from status, use from")}
	case root == "metadata" && !inLabelsOrAnnotations:
		return field.ErrorList{field.Invalid(at, path, "in metadata, only labels and annotations can be guarded")}
	}
	return nil
}

// livePath checks an optional path that is read on behalf of another, from
// which it takes the items that its wildcards stand for.
func livePath(at *field.Path, path, other string) field.ErrorList {
	if path == "" {
		return nil
	}
	p, errs := parsePath(at, path)
	o, _ := parsePath(at, other)
	if wildcards(p) > wildcards(o) {
		errs = append(errs, field.Invalid(at, path, "has a [*] that stands for nothing"))
	}
	return errs
}

func wildcards(p value.Path) (n int) {
	for _, s := range p {
		if value.IsWildcard(s) {
			n++
		}
	}
	return n
}

func parsePath(at *field.Path, path string) (value.Path, field.ErrorList) {
	p, err := fieldpath.Parse(path)
	switch {
	case err != nil:
		return nil, field.ErrorList{field.Invalid(at, path, err.Error())}
	case len(p) == 0:
		return nil, field.ErrorList{field.Required(at, "")}
	case len(p) > maxSegments:
		return nil, field.ErrorList{field.TooMany(at, len(p), maxSegments)}
	}
	return p, nil
}

func validateMoves(list *field.Path, moves []v1beta1.Move) field.ErrorList {
	var errs field.ErrorList
	sources, targets := map[string]bool{}, map[string]bool{}
	// The moves form chains. These lead from one end of each to the other.
	first, last := map[string]string{}, map[string]string{}
	for i, m := range moves {
		at := list.Index(i)
		start, end := cmp.Or(first[m.From], m.From), cmp.Or(last[m.To], m.To)
		switch {
		case m.From == "":
			errs = append(errs, field.Required(at.Child("from"), ""))
		case m.To == "":
			errs = append(errs, field.Required(at.Child("to"), ""))
		case sources[m.From]:
			errs = append(errs, field.Invalid(at.Child("from"), m.From, "an earlier entry already moves this key"))
		case targets[m.To]:
			errs = append(errs, field.Invalid(at.Child("to"), m.To, "an earlier entry already moves to this key"))
		case end == m.From:
			errs = append(errs, field.Invalid(at.Child("to"), m.To, "this move makes a cycle"))
		default:
			sources[m.From], targets[m.To] = true, true
			first[end], last[start] = start, end
		}
	}
	return errs
}

func validateAdopt(at *field.Path, a *v1beta1.Adopt) field.ErrorList {
	if a == nil {
		return nil
	}
	errs := slices.Concat(validateTypes(at.Child("from"), a.From), validateTypes(at.Child("to"), a.To))
	if problems := validation.IsDNS1123Label(a.Snapshots); a.Snapshots != "" && problems != nil {
		errs = append(errs, field.Invalid(at.Child("snapshots"), a.Snapshots, "must be the name of a namespace"))
	}
	return errs
}

func validateTypes(list *field.Path, types []v1beta1.TypeReference) field.ErrorList {
	var errs field.ErrorList
	for i, t := range types {
		group, version, _ := strings.Cut(t.APIVersion, "/")
		if validation.IsDNS1123Subdomain(group) != nil || validation.IsDNS1035Label(version) != nil {
			errs = append(errs, field.Invalid(list.Index(i).Child("apiVersion"), t.APIVersion, "must be GROUP/VERSION"))
		}
		if validation.IsDNS1035Label(strings.ToLower(t.Kind)) != nil {
			errs = append(errs, field.Invalid(list.Index(i).Child("kind"), t.Kind, "must be the kind of an XR"))
		}
	}
	return errs
}

func validatePasswords(list *field.Path, passwords []v1beta1.Password) field.ErrorList {
	var errs field.ErrorList
	names, targets := map[string]bool{}, map[[2]string]bool{}
	for i, p := range passwords {
		at := list.Index(i)
		if names[p.Name] {
			errs = append(errs, field.Duplicate(at.Child("name"), p.Name))
		}
		target := [2]string{p.Resource, p.Key}
		if targets[target] {
			errs = append(errs, field.Invalid(at.Child("key"), p.Key, "an earlier entry already fills this key of this resource"))
		}
		names[p.Name], targets[target] = true, true
		errs = append(errs, validatePasswordTarget(at, p)...)
		errs = append(errs, validatePasswordOptions(at, p)...)
	}
	return errs
}

func validatePasswordTarget(at *field.Path, p v1beta1.Password) field.ErrorList {
	var errs field.ErrorList
	if !passwordName.MatchString(p.Name) {
		errs = append(errs, field.Invalid(at.Child("name"), p.Name, "must be letters, digits, - and _"))
	}
	if p.Resource == "" {
		errs = append(errs, field.Required(at.Child("resource"), ""))
	}
	if problems := validation.IsConfigMapKey(p.Key); problems != nil {
		errs = append(errs, field.Invalid(at.Child("key"), p.Key, strings.Join(problems, "; ")))
	}
	if i := slices.Index(p.AlsoIn, ""); i >= 0 {
		errs = append(errs, field.Required(at.Child("alsoIn").Index(i), ""))
	}
	return errs
}

func validatePasswordOptions(at *field.Path, p v1beta1.Password) field.ErrorList {
	var errs field.ErrorList
	least := 0
	for _, c := range []struct {
		name string
		on   bool
		min  int
	}{
		{"minUpper", *p.Upper, p.MinUpper},
		{"minLower", *p.Lower, p.MinLower},
		{"minNumeric", *p.Numeric, p.MinNumeric},
		{"minSpecial", *p.Special, p.MinSpecial},
	} {
		switch {
		case c.min < 0 || c.min > maxLength:
			errs = append(errs, field.Invalid(at.Child(c.name), c.min, validation.InclusiveRangeError(0, maxLength)))
		case c.min > 0 && !c.on:
			errs = append(errs, field.Invalid(at.Child(c.name), c.min, "this class of characters is turned off"))
		default:
			least += c.min
		}
	}
	switch {
	case *p.Length < minLength || *p.Length > maxLength:
		errs = append(errs, field.Invalid(at.Child("length"), *p.Length, validation.InclusiveRangeError(minLength, maxLength)))
	case least > *p.Length:
		errs = append(errs, field.Invalid(at.Child("length"), *p.Length, "the minimums add up to more than the length"))
	}
	if !*p.Upper && !*p.Lower && !*p.Numeric && !*p.Special {
		errs = append(errs, field.Required(at, "turn on at least one of upper, lower, numeric and special"))
	}
	if !symbols.MatchString(p.OverrideSpecial) {
		errs = append(errs, field.Invalid(at.Child("overrideSpecial"), p.OverrideSpecial, "must be ASCII symbols only"))
	}
	return errs
}

// oneOf checks an optional enum.
func oneOf[T ~string](at *field.Path, got T, valid ...T) field.ErrorList {
	if got == "" || slices.Contains(valid, got) {
		return nil
	}
	return field.ErrorList{field.NotSupported(at, string(got), valid)}
}

func globs(at *field.Path, patterns []string) field.ErrorList {
	var errs field.ErrorList
	for i, p := range patterns {
		if !validGlob(p) {
			errs = append(errs, field.Invalid(at.Index(i), p, fmt.Sprintf("must be a glob of at most %d bytes", limits.GlobBytes)))
		}
	}
	return errs
}
