package diff

import (
	"slices"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// secretPaths are the paths under a rule's secrets that lead through a node.
type secretPaths []secretPath

type secretPath struct {
	rest value.Path
	// A list item has two positions, and a path may lead through either.
	throughRendered, throughLive bool
}

func secretPathsOf(r *resource.Resource) (all secretPaths) {
	for _, path := range r.Secrets {
		all = append(all, secretPath{rest: path, throughRendered: true, throughLive: true})
	}
	return all
}

// below marks a child at which a path ends, and returns the paths that lead on.
func (all secretPaths) below(child *Node) (onward secretPaths) {
	if len(all) == 0 {
		return nil
	}
	rendered, live := value.Name(child.segment(false)), value.Name(child.segment(true))
	for _, p := range all {
		if next := p.rest[0]; !value.IsWildcard(next) {
			p.throughRendered = p.throughRendered && value.Name(next) == rendered
			p.throughLive = p.throughLive && value.Name(next) == live
		}
		if !p.throughRendered && !p.throughLive {
			continue
		}
		p.rest = p.rest[1:]
		if len(p.rest) == 0 {
			child.underSecretsPath = true
			return nil
		}
		onward = append(onward, p)
	}
	return onward
}

// coversItem reports whether a path inside the items of a list is under secrets.
func (all secretPaths) coversItem(inside value.Path) bool {
	if len(all) == 0 {
		return false
	}
	path := value.Join(value.Path{value.Index(0)}, inside...)
	return slices.ContainsFunc(all, func(p secretPath) bool { return p.throughRendered && value.Covers(p.rest, path) })
}
