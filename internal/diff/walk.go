package diff

import (
	"maps"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A walker builds one tree.
type walker struct {
	*Tree

	withoutHeld func(string) string
}

// A scope is what the input's rules may still say about a node, and those below it.
type scope struct {
	rules   rulePaths
	secrets secretPaths
}

func (s scope) below(child *Node) scope { return scope{s.rules.below(child), s.secrets.below(child)} }

func isList(v *structpb.Value) bool   { return v.GetListValue() != nil }
func isObject(v *structpb.Value) bool { return v.GetStructValue() != nil }

// walk classes a node, and adds those below it.
func (w *walker) walk(n *Node, in scope) {
	w.Call().Checkpoint()
	n.shapesDiffer = shapesDiffer(n.Rendered, n.Live)
	leading := leadingSide(n)
	if n.Live != nil && (isList(leading) != isList(n.Live) || isObject(leading) != isObject(n.Live)) {
		w.walkReplaced(n, in)
	}

	switch {
	case isList(leading):
		w.walkList(n, in)
	case value.Blank(leading) && in.rules.mayFillFirstItem():
		w.walkList(n, in)
	case isObject(leading):
		w.walkObject(n, in)
	case value.Blank(leading) && len(in.rules) > 0:
		// A rule may fill a field that neither side has.
		w.walkObject(n, in)
	default:
		w.walkScalar(n)
	}
}

// walkReplaced finds the strings of a live value that gives way to one of another shape, since they
// may be credentials. Their nodes are no children, because nothing can be written to them.
func (w *walker) walkReplaced(n *Node, in scope) {
	if value.Text(n.Live) != "" {
		w.walkScalar(n)
	}
	walkPart := func(part Node) {
		part.Displaced = true
		w.walk(&part, in.below(&part))
	}
	fields := value.Fields(n.Live)
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		walkPart(n.newChild(key, nil, fields[key]))
	}
	items := value.Items(n.Live)
	for j, item := range items {
		part := n.newChild("", nil, item)
		part.liveIndex, part.Name = int32(j), flagBefore(items, j)
		walkPart(part)
	}
}

// shapesDiffer reports whether a rendered list or object has a live partner of another shape.
func shapesDiffer(rendered, live *structpb.Value) bool {
	switch {
	case value.Blank(live):
		return false
	case isList(rendered):
		return !isList(live)
	}
	return isObject(rendered) && !isObject(live)
}

// leadingSide returns the value whose shape a node has: the rendered one, unless that is a blank scalar.
func leadingSide(n *Node) *structpb.Value {
	hasShape := !value.Blank(n.Rendered) || isObject(n.Rendered) || isList(n.Rendered)
	if hasShape || n.Live == nil {
		return n.Rendered
	}
	return n.Live
}

func (w *walker) walkScalar(n *Node) {
	// YAML makes a number of an unquoted password of digits. One or two digits are a setting, such as a length.
	if n.Rendered.GetNumberValue() >= 100 || n.Live.GetNumberValue() >= 100 {
		n.IsPassword = n.underSecretsPath || namedLikePassword(n)
	}
	if rendered, live := n.Texts(); rendered != "" || live != "" {
		n.IsPassword = n.IsPassword || n.underSecretsPath || isPasswordField(n, rendered, live)
		w.Strings = append(w.Strings, n)
	}
}

func namedLikePassword(n *Node) bool { return !n.InMetadataOrStatus && scan.IsPasswordName(n.Name) }

// isPasswordField is true of adminPassword: Lq8vN2xT, and false of usePassword: "true".
func isPasswordField(n *Node, rendered, live string) bool {
	return !n.IsItem() && namedLikePassword(n) && !scan.AreSettings(rendered, live, n.RendersNoScalar())
}

// alternatives are the fields of an item that exclude each other.
var alternatives = map[string]string{"value": "valueFrom", "valueFrom": "value"}

func (w *walker) walkObject(n *Node, in scope) {
	isResource := n.Parent == nil && w.Key != ""
	if isResource || n.key == "manifest" {
		w.walkKubernetesObject(n, in)
		return
	}
	rendered := value.Fields(n.Rendered)
	w.addFields(n, rendered, value.Fields(n.Live), in, func(child *Node) {
		// A pod template has metadata too.
		isLabelMap := child.key == "annotations" || child.key == "labels"
		if n.key == "metadata" && isLabelMap {
			child.InMetadataOrStatus = true
		}
		if !n.IsItem() {
			return
		}
		if _, name := itemName(n.Rendered, n.Live); child.key == "value" && name != "" {
			child.Name = name
		}
		if other := alternatives[child.key]; other != "" && value.Blank(child.Rendered) && !value.Blank(rendered[other]) {
			child.Displaced = true
		}
	})
}

// walkKubernetesObject walks the resource itself, or a manifest in it.
func (w *walker) walkKubernetesObject(n *Node, in scope) {
	rendered := resource.Object{Body: n.Rendered.GetStructValue()}
	live := resource.Object{Body: n.Live.GetStructValue()}
	sameKind := w.Live == w.Existing()
	if n.Parent != nil {
		sameKind = mayBeSameKind(rendered, live)
	}
	isSecret := rendered.IsSecret()
	if sameKind && live.IsSecret() {
		isSecret = true // The render may have lost its kind.
	}
	isResourcesSecret := isSecret && rendered.Exists() && rendered == w.Rendered.Secret().Object

	decoder := secretDecoder{}
	renderedFields := decoder.fieldsOf(rendered, isSecret)
	liveFields := decoder.fieldsOf(live, live.IsSecret())
	partners := liveFields
	switch {
	case isResourcesSecret && !w.Live.Exists() && w.LiveForSecrets().Exists():
		partners = map[string]*structpb.Value{"data": w.carriedData(resource.Secret{Object: rendered})}
	case !sameKind:
		// An object pairs only with one of its own kind.
		partners = map[string]*structpb.Value{"apiVersion": liveFields["apiVersion"], "kind": liveFields["kind"]}
	}

	w.addFields(n, renderedFields, partners, in, func(child *Node) { w.classTopField(child, isSecret) })
	if isResourcesSecret {
		w.SecretData = n.At("data")
		w.classTopField(w.SecretData, true)
	}
	if !sameKind {
		w.addFields(n, nil, liveFields, scope{secrets: in.secrets}, func(child *Node) {
			w.classTopField(child, live.IsSecret())
			child.Displaced = true
		})
	}
}

// mayBeSameKind takes a manifest that has lost its type for one of the live type.
func mayBeSameKind(rendered, live resource.Object) bool {
	if rendered.Text("kind") == "" || !live.Exists() {
		return true
	}
	if rendered.Text("apiVersion") == "" {
		return rendered.Text("kind") == live.Text("kind")
	}
	return rendered.GroupKind() == live.GroupKind()
}

// classTopField classes a field at the top of a Kubernetes object.
func (w *walker) classTopField(n *Node, ofSecret bool) {
	switch {
	case n.key == "metadata" || n.key == "status":
		n.InMetadataOrStatus = true
	case n.key == "data" && ofSecret:
		n.shape, n.InSecret = secretData, true
	case n.key == "connectionDetails" && w.IsComposite:
		n.shape, n.InSecret = connectionDetails, true
	}
}

// addFields adds a node for each field of either side.
func (w *walker) addFields(n *Node, rendered, live map[string]*structpb.Value, in scope, class func(*Node)) {
	keys := w.appendKeysToWalk(make([]string, 0, 8), n, rendered, live, in.rules)
	children := make([]Node, len(keys))
	n.Children = slices.Grow(n.Children, len(keys))
	for i, key := range keys {
		child := &children[i]
		*child = n.newChild(key, rendered[key], live[key])
		class(child)
		if child.Displaced && !n.Displaced {
			n.shapesDiffer = true
		}
		n.Children = append(n.Children, child)
		w.walk(child, in.below(child))
	}
}

// appendKeysToWalk appends the fields that need a node, sorted. Most fields are unchanged scalars, and
// unless something may look at those they get one only if At asks for it.
func (w *walker) appendKeysToWalk(keys []string, n *Node, rendered, live map[string]*structpb.Value, rules rulePaths) []string {
	guarded := n.Rule != nil || len(rules) > 0
	mayBeSecret := n.InSecret || len(w.Secrets) > 0 || w.HasSeenRecord
	all := guarded || mayBeSecret || n.IsItem() || w.Key == ""

	keys = rules.appendFillableKeys(keys)
	liveOnly := len(live)
	for key, v := range rendered {
		partner := live[key]
		if partner != nil {
			liveOnly--
		}
		if all || !isUnchangedScalar(key, v, partner) {
			keys = append(keys, key)
		}
	}
	if liveOnly > 0 && walksDropped(n, rules) {
		for key, v := range live {
			if rendered[key] != nil {
				continue
			}
			if all || !isUnchangedScalar(key, v, v) {
				keys = append(keys, key)
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// walksDropped reports whether what only the live side has gets a node. Most of what is
// live in metadata and status was never rendered.
func walksDropped(n *Node, rules rulePaths) bool {
	return !n.InMetadataOrStatus || n.Rule != nil || len(rules) > 0
}

// isUnchangedScalar reports whether a field is a scalar that is as it was, with no sign of a secret.
// A number or a boolean counts even if it has changed, since no secret or name can be in it.
func isUnchangedScalar(key string, rendered, live *structpb.Value) bool {
	switch v := rendered.GetKind().(type) {
	case *structpb.Value_StringValue:
		text := v.StringValue
		return text == live.GetStringValue() && !scan.IsPasswordName(key) && !scan.MayContainPassword(text) && !scan.MayContainPEM(text)
	case *structpb.Value_NumberValue, *structpb.Value_BoolValue:
		return live.GetStringValue() == "" && !scan.IsPasswordName(key)
	}
	return false
}

func (w *walker) walkList(n *Node, in scope) {
	n.shape = list
	items := pairing{
		call:     w.Call(),
		rendered: value.Items(n.Rendered),
		live:     value.Items(n.Live),
		isSecret: func(inside value.Path) bool { return n.underSecretsPath || in.secrets.coversItem(inside) },
	}
	if len(items.rendered)+len(items.live) == 0 && in.rules.mayFillFirstItem() {
		items.rendered = []*structpb.Value{nil}
	}
	items.pair(w.withoutHeld, in.rules)

	furthest := noIndex
	for i, j := range items.partners {
		if j == noIndex && len(items.live) > 0 {
			n.HasUnclearItem = n.HasUnclearItem || items.repeated || items.isAnonymous(i)
		}
		if j != noIndex && j < furthest && items.isAnonymous(i) {
			n.Reordered = true
		}
		furthest = max(furthest, j)
		w.addItem(n, &items, i, j, in)
	}
	for j := range items.live {
		if !items.taken[j] && walksDropped(n, in.rules) {
			w.addItem(n, &items, noIndex, j, in)
		}
	}
}

// addItem adds the node of a rendered and a live position, either of which may be noIndex.
func (w *walker) addItem(n *Node, items *pairing, index, liveIndex int, in scope) {
	child := new(n.newChild("", nil, nil))
	child.index, child.liveIndex = int32(index), int32(liveIndex) //nolint:gosec // A request is far smaller than that.
	if liveIndex != noIndex {
		child.Live, child.Name = items.live[liveIndex], flagBefore(items.live, liveIndex)
	}
	if index != noIndex {
		child.Rendered, child.Name = items.rendered[index], flagBefore(items.rendered, index)
	}
	n.Children = append(n.Children, child)
	w.walk(child, in.below(child))
}
