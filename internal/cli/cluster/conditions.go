package cluster

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// pageSize bounds the memory, since the API server sends each XR whole.
const pageSize = 100

// An XRStatus is all that is decoded of an XR.
type XRStatus struct {
	XR resource.Ref
	// Claim is the zero Ref if there is none.
	Claim      resource.Ref
	Conditions []Condition
}

// A Condition is one of an XR's.
type Condition struct {
	Type    string `json:"type"`
	Status  string `json:"status"`
	Reason  string `json:"reason"`
	Message string `json:"message"`
}

type statusPage struct {
	Metadata metav1.ListMeta `json:"metadata"`
	Items    []struct {
		Metadata struct {
			Namespace string `json:"namespace"`
			Name      string `json:"name"`
		} `json:"metadata"`
		Spec struct {
			// On an XR that can have no claim, this is its author's own field, of any shape.
			ClaimRef json.RawMessage `json:"claimRef"`
		} `json:"spec"`
		Status struct {
			Conditions []Condition `json:"conditions"`
		} `json:"status"`
	} `json:"items"`
}

// EachStatus visits the XRs of an XRD, which has none until its kind is served. With a namespace it
// visits those in it, or with a claim there. The namespace and the label selector may be empty.
func (c *Cluster) EachStatus(ctx context.Context, xrd manifest.Definition, namespace, selector string, visit func(XRStatus)) error {
	kind, hasClaims := xrd.XRKind().Kind, xrd.ClaimKind().Kind != ""
	at, err := c.locate(xrd.XRKind().WithVersion(""))
	if err != nil || at.Empty() {
		return err
	}
	if namespace != "" && !at.namespaced {
		selector = strings.TrimSuffix(resource.LabelClaimNamespace+"="+namespace+","+selector, ",")
	}

	for next := ""; ; {
		page, err := c.statusPage(ctx, at, namespace, selector, next)
		if err != nil {
			return errors.Wrapf(err, "cannot list %s", at.GroupResource())
		}
		for _, item := range page.Items {
			status := XRStatus{
				XR:         resource.Ref{APIVersion: at.GroupVersion().String(), Kind: kind, Namespace: item.Metadata.Namespace, Name: item.Metadata.Name},
				Conditions: item.Status.Conditions,
			}
			if hasClaims {
				_ = json.Unmarshal(item.Spec.ClaimRef, &status.Claim) // It is empty if the XR was made with no claim.
			}
			visit(status)
		}
		if next = page.Metadata.Continue; next == "" {
			return nil
		}
	}
}

// statusPage does not use the dynamic client, which would decode all of each XR.
func (c *Cluster) statusPage(ctx context.Context, at endpoint, namespace, selector, next string) (statusPage, error) {
	result := c.discovery.RESTClient().Get().
		AbsPath("apis", at.Group, at.Version).
		NamespaceIfScoped(namespace, at.namespaced).
		Resource(at.Resource).
		Param("limit", strconv.Itoa(pageSize)).
		Param("labelSelector", selector).
		Param("continue", next).
		SetHeader("Accept", "application/json").
		Do(ctx)
	var page statusPage
	if err := result.Error(); err != nil {
		return page, err
	}
	data, _ := result.Raw()
	err := json.Unmarshal(data, &page)
	return page, err
}
