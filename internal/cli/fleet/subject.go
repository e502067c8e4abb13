package fleet

import (
	"cmp"
	"context"

	"github.com/crossplane/crossplane-runtime/v2/pkg/xcrd"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/cli/apply"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A subject is an XR to plan.
type subject struct {
	// live does not exist if the XR is new.
	live resource.Object
	// xr is what the pull request makes of it.
	xr  resource.Object
	xrd definition
	// isFollowed is true if nobody asked for the XR, but its parent changes it.
	isFollowed bool
	// parentsSecrets may have been copied into its spec, from where an error may quote them.
	parentsSecrets []resource.Object
}

// subjectOf returns the XR for a change of an XR or a claim. If that is new, before does not exist.
func (p *planner) subjectOf(ctx context.Context, before, after resource.Object) (s subject, err error) {
	s = subject{live: before, xr: after, xrd: p.definitionOf(after.GroupKind())}
	if after.GroupKind() == s.xrd.ClaimKind() {
		if s.live, err = p.xrOfClaim(ctx, after); err != nil {
			return s, err
		}
		s.xr = apply.Claim(cmp.Or(s.live, newXROfClaim(after, s.xrd)), before, after)
	}
	if !s.live.Exists() {
		s.xr = asCreated(s.xr)
	}
	s.xr = apply.Schema(s.xr, s.xrd.Definition)
	return s, nil
}

// xrOfClaim returns an object that does not exist if the claim is not bound.
func (p *planner) xrOfClaim(ctx context.Context, claim resource.Object) (resource.Object, error) {
	ref := resource.Object{Body: claim.At("spec", "resourceRef").GetStructValue()}.AsRef()
	if ref.Name == "" {
		return resource.Object{}, nil
	}
	ref.APIVersion = claim.Text("apiVersion")
	xr, err := p.cluster.Get(ctx, ref)
	if !claim.IsClaimOf(xr) {
		return resource.Object{}, cannotRead(ref.GroupKind(), err)
	}
	return xr, nil
}

func newXROfClaim(claim resource.Object, xrd definition) resource.Object {
	// Crossplane adds a random suffix. The namespace keeps two new claims of one name apart.
	xr := resource.New(resource.Ref{APIVersion: claim.Text("apiVersion"), Kind: xrd.XRKind().Kind, Name: claim.Name() + "-" + claim.Namespace()})
	xr.SetText(value.Keys("metadata", "labels", xcrd.LabelKeyClaimName), claim.Name())
	xr.SetText(value.Keys("metadata", "labels", xcrd.LabelKeyClaimNamespace), claim.Namespace())
	xr.SetText(value.Keys("spec", "claimRef", "apiVersion"), claim.Text("apiVersion"))
	xr.SetText(value.Keys("spec", "claimRef", "kind"), claim.Text("kind"))
	xr.SetText(value.Keys("spec", "claimRef", "namespace"), claim.Namespace())
	xr.SetText(value.Keys("spec", "claimRef", "name"), claim.Name())
	return xr
}

// asCreated adds what the API server and Crossplane give a new XR before its first render.
func asCreated(xr resource.Object) resource.Object {
	created := resource.Object{Body: proto.CloneOf(xr.Body)}
	created.SetText(value.Keys("metadata", "uid"), "00000000-0000-0000-0000-000000000000")
	created.SetText(value.Keys("metadata", "labels", xcrd.LabelKeyNamePrefixForComposed), xr.Name())
	value.Set(created.Body, value.Keys("metadata", "generation"), structpb.NewNumberValue(1))
	return created
}
