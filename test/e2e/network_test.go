package e2e

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/functionpreserve/function-preserve/test/e2e/provider"
)

// startNetworks composes a VPC, a subnet group and a role, and returns the XRs once they are ready.
func (r *run) startNetworks() map[string]xr {
	r.t.Helper()
	r.template = "network.tmpl"
	r.composes(provider.GroupVersion.String(), "VPC", "Role")
	r.start(provider.Options{Kinds: []provider.Kind{
		{GroupVersion: provider.GroupVersion, Object: &provider.VPC{}, List: &provider.VPCList{}},
		{GroupVersion: provider.GroupVersion, Object: &provider.Role{}, List: &provider.RoleList{}},
	}}, nil)
	r.until("ready", func(x xr) bool { return x.ready() && x.Creates == 3 })
	return r.look()
}

func TestEmptyRenderOfANetwork(t *testing.T) {
	scenario(t, few, func(r *run) {
		before := r.startNetworks()
		r.set(fields{"dropped": true})
		if r.damaged("each network is deleted, with its subnets and its role", func(x xr) bool { return x.Deletes == 3 }) {
			return
		}
		r.until("one entry is offered for all", func(x xr) bool {
			return x.reports("ChangesAccepted", "what waits with it: role, subnets. Allow with network:delete")
		})
		r.unharmed()
		r.until("the same objects are there", func(x xr) bool {
			return cmp.Equal(before[x.name].composed, x.composed, cmp.Transformer("UID", (*unstructured.Unstructured).GetUID))
		})

		r.annotate(r.names, "allow", "network:delete")
		r.until("that entry lets all go", func(x xr) bool { return x.Deletes == 3 && len(x.composed) == 0 && x.accepted() })
	})
}

func TestRenamedRole(t *testing.T) {
	scenario(t, few, func(r *run) {
		before := r.startNetworks()
		r.set(fields{"roleKey": "app-role"})
		if r.damaged("each role is deleted, and comes back with another ID", func(x xr) bool { return x.deleted() && x.Creates == 4 }) {
			return
		}
		r.until("a move is offered", func(x xr) bool {
			return x.reports("ChangesAccepted", `add moved: [{from: "role", to: "app-role"}]`) && x.composed["app-role"] == nil
		})
		r.unharmed()

		r.input = `moved: [{from: "role", to: "app-role"}]`
		r.compose(true)
		r.until("the same object has the new key", func(x xr) bool {
			return x.accepted() && get(x.composed["app-role"], "metadata", "uid") == get(before[x.name].composed["role"], "metadata", "uid")
		})
		r.unharmed()
	})
}
