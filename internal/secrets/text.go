package secrets

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/scan"
)

// readField returns the text of a field that is all one value, or nil.
func (x *Index) readField(node *diff.Node) *text {
	node.Call().Checkpoint()
	rendered, live := node.Texts()
	r := roleOfField(node)
	if t := x.generate.readField(node, r); t != nil {
		return t
	}
	switch {
	case r == aCopy, x.generate.placeholders[node] != nil:
		return nil
	case r == password && scan.OnlyHashesOrBlocks(cmp.Or(rendered, live)):
		return nil
	case r.isTokenOrUnnamed() && scan.IsDocument(x.call, rendered, live) && !x.refersToKey(node):
		return nil
	}
	t := wholeText(node, r)
	// A hash is no password, and a field that now gets the password itself must not keep it.
	if r == password && !scan.IsWeak(rendered) && !scan.MayContainPEM(live) && scan.OnlyHashesOrBlocks(live) {
		t.sites[0].live = scan.Span{}
	}
	return t
}

// refersToKey is true of vault://kv/app#key in the place of a key. Any other URL is a document, which has its credentials inside.
func (x *Index) refersToKey(node *diff.Node) bool {
	rendered, live := node.Texts()
	wasKey := scan.IsToken(node.Name, live) && !scan.IsDocument(x.call, live, live)
	return wasKey && scan.IsReference(rendered) && len(scan.Credentials(x.call, rendered)) == 0
}

func roleOfField(node *diff.Node) role {
	rendered, live := node.Texts()
	switch {
	case node.IsPassword:
		return password
	case isChecksum(node, rendered):
		return checksum
	case node.FollowsPasswordFlag() && !scan.AreSettings(rendered, live, node.Rendered == nil):
		return password
	case node.IsTokenField():
		return token
	case node.InSecret:
		return unnamed
	}
	return aCopy
}

var hexDigits = regexp.MustCompile(`^[0-9a-f]{8,128}$`)

// isChecksum is true of the annotation checksum/secret: 43a6c713, and of any that has a whole digest.
func isChecksum(node *diff.Node, rendered string) bool {
	const shortestDigest = 32
	isAnnotation := node.Parent != nil && strings.HasSuffix(node.Parent.Name, "nnotations")
	if !isAnnotation || strings.HasPrefix(node.Name, "crossplane.io/") || !hexDigits.MatchString(rendered) {
		return false
	}
	return len(rendered) >= shortestDigest || isNamedAsChecksum(node)
}

func isNamedAsChecksum(node *diff.Node) bool {
	return strings.Contains(node.Name, "checksum") || strings.Contains(node.Name, "hash")
}

// wholeText returns a text with one site.
func wholeText(node *diff.Node, r role) *text {
	t := &text{Node: node}
	t.rendered, t.live = node.Texts()
	rendered, live := t.rendered, t.live
	// A file's last line end is no part of its value, and a copy may lack it.
	endsLine := func(s string) bool { return s == "" || strings.HasSuffix(s, "\n") }
	if endsLine(rendered) && endsLine(live) {
		rendered, live = strings.TrimSuffix(rendered, "\n"), strings.TrimSuffix(live, "\n")
	}
	at := &site{
		Node: node, in: t, role: r, whole: true,
		rendered: scan.Span{End: len(rendered), Value: scan.NonBlank(rendered)},
		live:     scan.Span{End: len(live), Value: scan.NonBlank(live)},
	}
	if node.RendersNoScalar() {
		t.gone = []*site{at}
	} else {
		t.sites = []*site{at}
	}
	return t
}

// readDocument returns the text of a string that may have credentials in it, or nil if it has none.
func (x *Index) readDocument(node *diff.Node) *text {
	rendered, live := node.Texts()
	scanner := scan.Scanner{
		Call: x.call, Known: x.known, Whole: x.whole, NamesIn: x.namesIn,
		InSecret: node.InSecret || node.IsPassword, Placeholders: x.generate.placeholders[node],
	}
	c := scanner.Compare(rendered, live)
	if len(c.Parts)+len(c.Gone) == 0 && !c.Unclear {
		return nil
	}
	t := x.textOf(node, rendered, live, c)
	if rest, unclear := unclearRest(t, c); unclear && !node.Resource.IsComposite {
		t.rest = &site{Node: node, in: t, role: restOfText, rendered: scan.Span{Value: rest}, live: scan.Span{Value: c.LiveRest}}
	}
	return t
}

func (x *Index) textOf(node *diff.Node, rendered, live string, c *scan.Comparison) *text {
	t := &text{Node: node, rendered: rendered, live: live}
	newSite := func(part scan.Part) *site {
		x.call.Checkpoint()
		at := &site{Node: node, in: t, rendered: part.Rendered, live: part.Live, goneWithItsUser: part.WithItsUser}
		if part.Inside != nil {
			at.inner = x.textOf(node, part.Rendered.Value, part.Live.Value, part.Inside)
		} else {
			at.placeholder = x.generate.standsAt(node, part.Rendered)
			at.role = roleOfPart(at)
		}
		return at
	}
	for _, part := range c.Parts {
		if node.RendersNoScalar() {
			t.gone = append(t.gone, newSite(part)) // What is dropped has no blanks.
		} else {
			t.sites = append(t.sites, newSite(part))
		}
	}
	for _, part := range c.Gone {
		t.gone = append(t.gone, newSite(part))
	}
	return t
}

func roleOfPart(at *site) role {
	kind := max(at.rendered.Kind, at.live.Kind)
	isBlock := scan.IsPEM(cmp.Or(at.rendered.Value, at.live.Value))
	switch {
	case kind == scan.Hash:
		return saltedHash
	case at.InMetadataOrStatus && !isBlock, at.rendered.Encoding.IsDigest():
		return aCopy
	case kind == scan.Password, at.IsPassword, at.FollowsPasswordFlag():
		return password
	case at.placeholder:
		return aCopy
	case kind == scan.Token:
		return token
	case kind == scan.Unnamed:
		return unnamed
	}
	return aCopy
}

// worthAsking is false of a plain value, such as a region or a port, whose edit arrives at once.
func worthAsking(at *site) bool {
	rendered, live := at.rendered.Value, at.live.Value
	switch {
	case at.placeholder, at.before.isAskedAbout(), at.precious():
		return true
	case at.role == password && at.IsPassword, at.role == password && at.InSecret:
		return true
	case rendered == "":
		return at.InSecret && !scan.IsWeak(live) // A blank is filled.
	case rendered == live && !at.InSecret:
		return scan.IsPEM(live)
	case rendered == live:
		return scan.LooksGenerated(live, "") || scan.MayBeGenerated(live, "")
	case at.role == unnamed && at.whole:
		return scan.MayBeGenerated(rendered, live) // A host or a path has parts that look generated.
	}
	return scan.LooksGenerated(rendered, live) || scan.MayBeGenerated(rendered, live)
}

// unclearRest returns what must be steady before an edit of a string can be trusted, and whether
// there is any doubt. There is if a piece of a random value may lie outside the sites, or if one
// value that looks generated goes while another comes, which may be the same one.
func unclearRest(t *text, c *scan.Comparison) (rest string, unclear bool) {
	var b strings.Builder
	b.WriteString(c.Rest)
	unclear = c.Unclear
	goes := slices.ContainsFunc(t.gone, func(at *site) bool { return at.role == unnamed && !at.goneWithItsUser && !scan.IsPEM(at.live.Value) })
	for i, at := range t.sites {
		switch {
		case at.inner != nil:
			inside, unclearInside := unclearRest(at.inner, c.Parts[i].Inside)
			b.WriteString(inside)
			unclear = unclear || unclearInside
		case goes && at.role == unnamed && at.live.Value == "":
			b.WriteString(at.rendered.Value)
			unclear = true
		}
	}
	return b.String(), unclear
}
