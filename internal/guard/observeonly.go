package guard

import (
	"google.golang.org/protobuf/proto"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// KeepObserving keeps a resource observe-only while it is held at an external
// resource that the render does not mean. The provider would otherwise update that
// one to match, and later delete it.
func KeepObserving(set *resource.Set, log *finding.Log) {
	for _, r := range set.Composed {
		if !r.HeldInPlace || !r.Live.ObserveOnly() || r.Rendered.ObserveOnly() {
			continue
		}
		path := value.Keys("spec", "managementPolicies")
		value.Set(r.Rendered.Body, path, proto.CloneOf(value.Get(r.Live.Body, path)))
		log.Add(finding.Finding{
			Resource: r.Key, Guard: finding.ExternalName, Outcome: finding.Kept,
			Path: value.Format(path), Note: "it stays observe-only while its name or region is held",
		})
	}
}
