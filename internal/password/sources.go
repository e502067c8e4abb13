package password

import (
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// sources knows which rendered passwords were copied from somewhere on purpose.
type sources map[string]*origin

// An origin says where a value was seen.
type origin struct {
	// only is the one composed resource that has the value, if no other place does.
	only *resource.Resource
	seen bool
}

// findSources looks for the changing passwords and hashes in all the places that a
// template can copy from.
func findSources(req *fnv1.RunFunctionRequest, set *resource.Set, uses []*use, hashed []*text) sources {
	s := sources{}
	for _, u := range uses {
		if u.rendered != u.live && u.rendered != "" {
			s.seek(u.forms())
		}
	}
	for _, t := range hashed {
		s.seek(inBase64Too(t.Rendered))
		for _, hash := range hashes(t.Rendered) {
			s.seek(hashForms(hash))
		}
	}
	if len(s) == 0 {
		return s
	}

	s.scan(nil, set.XR.Live.At("spec"))
	for _, r := range set.Composed {
		live := r.Existing()
		s.scan(r, live.At("status"))
		s.scanBytes(r, r.Observed.GetConnectionDetails())
		s.scan(r, live.Secret().At("data"))
		s.scan(r, live.Secret().At("stringData"))
	}
	resource.EachRequired(req, func(_ string, r *fnv1.Resource) {
		s.scan(nil, structpb.NewStructValue(r.GetResource()))
		s.scanBytes(nil, r.GetConnectionDetails())
	})
	for _, c := range req.GetCredentials() {
		s.scanBytes(nil, c.GetCredentialData().GetData())
	}
	for key, v := range req.GetContext().GetFields() {
		if strings.HasPrefix(key, "apiextensions.crossplane.io/") {
			s.scan(nil, v)
		}
	}
	return s
}

// forms returns what a source could look like: the password, or the whole string
// that it is in.
func (u *use) forms() []string { return inBase64Too(u.rendered, u.text.Rendered) }

// hashForms returns those of a hash, which may come with its htpasswd user.
func hashForms(hash span) []string { return inBase64Too(hash.decoded, hash.label+hash.decoded) }

func inBase64Too(values ...string) []string {
	forms := make([]string, 0, 3*len(values))
	for _, s := range slices.Compact(values) {
		forms = append(forms, s, base64Encoded.encode(s), base64Encoded.decode(s))
	}
	return forms
}

func (s sources) seek(forms []string) {
	for _, form := range forms {
		if form != "" && s[form] == nil {
			s[form] = &origin{}
		}
	}
}

// has reports whether a value was seen outside a resource.
func (s sources) has(outside *resource.Resource, forms []string) bool {
	for _, form := range forms {
		if o := s[form]; o != nil && o.seen && o.only != outside {
			return true
		}
	}
	return false
}

func (o *origin) see(in *resource.Resource) {
	if o == nil {
		return
	}
	if o.seen && o.only != in {
		in = nil
	}
	o.seen, o.only = true, in
}

func (s sources) scan(in *resource.Resource, v *structpb.Value) {
	switch v.GetKind().(type) {
	case *structpb.Value_StructValue:
		for _, field := range value.Fields(v) {
			s.scan(in, field)
		}
	case *structpb.Value_ListValue:
		for _, item := range value.Items(v) {
			s.scan(in, item)
		}
	default:
		text, _ := value.Scalar(v)
		s[text].see(in)
	}
}

func (s sources) scanBytes(in *resource.Resource, data map[string][]byte) {
	for _, b := range data {
		s[string(b)].see(in)
	}
}
