package diff

import (
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// KnownSecrets recognises a secret by its text, wherever that stands. Package secrets finds them.
type KnownSecrets interface {
	ContainsSecret(text string) bool
}

// Hidden reports whether the node's values must not be printed, whatever they are. That is so at and
// below data.url of a Secret, spec.adminPassword, the word after --password, and a path under secrets.
func (n *Node) Hidden() bool {
	for ; n != nil; n = n.Parent {
		if n.underSecretsPath || n.InSecret || scan.IsPasswordName(n.Name) || scan.IsPasswordFlag(n.Name) {
			return true
		}
	}
	return false
}

// HiddenPath is Hidden for a live path that has no node, such as the from of a rule. It cannot
// tell what kind a data field belongs to, and takes each for a Secret's.
func HiddenPath(r *resource.Resource, path value.Path) bool {
	namesSecret := func(segment fieldpath.Segment) bool {
		return segment.Field == "data" || scan.IsPasswordName(segment.Field)
	}
	return r.IsSecret(path) || slices.ContainsFunc(value.FoldStringData(path), namesSecret)
}

// IsTokenField reports whether the node is a field that is named like a token or a key, or is one of several passwords.
func (n *Node) IsTokenField() bool {
	return !n.InMetadataOrStatus && (scan.IsTokenName(n.Name) || n.isOneOfPasswords())
}

// isOneOfPasswords is true of the value in passwords: {ann: Lq8vN2xT}. An item of a list is none, because
// its position would pass it on to the next user there.
func (n *Node) isOneOfPasswords() bool {
	return n.Parent != nil && !n.IsItem() && scan.IsPluralPasswordName(n.Parent.Name)
}

// IsUnderSecretsPath reports whether a rule lists the node, or one above it, under secrets.
func (n *Node) IsUnderSecretsPath() bool { return n.underSecretsPath }

// FollowsPasswordFlag reports whether the node is the word after --password in a command line.
func (n *Node) FollowsPasswordFlag() bool { return n.IsItem() && scan.IsPasswordFlag(n.Name) }

// IsPasswordOrToken reports whether all of a text is a secret, as a value of the node.
func (n *Node) IsPasswordOrToken(text string) bool { return n.IsPassword || scan.IsToken(n.Name, text) }

// wouldShowSecret reports whether a finding that quoted a value would print a secret.
func (n *Node) wouldShowSecret(v *structpb.Value, known KnownSecrets) bool {
	text := finding.Describe(v, false).Text
	return scan.IsToken(n.Name, text) || known.ContainsSecret(text)
}
