package diff

import (
	"slices"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A listing has the paths under secrets that lead through a place.
type listing []listedPath

type listedPath struct {
	rest value.Path
	// A list item has two positions, and a path may lead through either.
	rendered, live bool
}

func listedPaths(r *resource.Resource) (all listing) {
	for _, path := range r.Secrets {
		all = append(all, listedPath{path, true, true})
	}
	return all
}

// below marks a child at which a path ends, and returns the paths that lead on.
func (all listing) below(child *Node) (on listing) {
	if len(all) == 0 {
		return nil
	}
	rendered, live := value.Name(child.segment(false)), value.Name(child.segment(true))
	for _, p := range all {
		if name := value.Name(p.rest[0]); !value.IsWildcard(p.rest[0]) {
			p.rendered, p.live = p.rendered && name == rendered, p.live && name == live
		}
		switch p.rest = p.rest[1:]; {
		case !p.rendered && !p.live:
		case len(p.rest) == 0:
			child.underSecretsPath = true
			return nil
		default:
			on = append(on, p)
		}
	}
	return on
}

// coversItem reports whether a path inside the items of a list is under secrets.
func (all listing) coversItem(inside value.Path) bool {
	if len(all) == 0 {
		return false
	}
	path := value.Join(value.Path{value.Index(0)}, inside...)
	return slices.ContainsFunc(all, func(p listedPath) bool { return p.rendered && value.Covers(p.rest, path) })
}
