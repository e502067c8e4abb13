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

// findSources looks for the changing passwords in all the places that a template
// can copy from.
func findSources(req *fnv1.RunFunctionRequest, set *resource.Set, uses []*use) sources {
	s := sources{}
	for _, u := range uses {
		if u.rendered != u.live && u.rendered != "" {
			for _, form := range u.forms() {
				if form != "" && s[form] == nil {
					s[form] = &origin{}
				}
			}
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
func (u *use) forms() []string {
	var forms []string
	for _, s := range slices.Compact([]string{u.rendered, u.text.Rendered}) {
		forms = append(forms, s, base64Encoded.encode(s), base64Encoded.decode(s))
	}
	return forms
}

// has reports whether the use's rendered value comes from outside its resource.
func (s sources) has(u *use) bool {
	for _, form := range u.forms() {
		if o := s[form]; o != nil && o.seen && o.only != u.resource() {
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
