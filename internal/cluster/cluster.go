// Package cluster reads a cluster for the commands. It never writes, and the server never uses it.
package cluster

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"google.golang.org/protobuf/types/known/structpb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/pager"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A Cluster lists objects by kind.
type Cluster struct {
	discovery *discovery.DiscoveryClient
	dynamic   dynamic.Interface
	metadata  metadata.Interface

	groups []metav1.APIGroup
}

// Connect finds a cluster as kubectl does. Either argument may be empty.
func Connect(kubeconfig, contextName string) (*Cluster, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = kubeconfig
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{CurrentContext: contextName}).ClientConfig()
	if err != nil {
		return nil, errors.Wrap(err, "cannot load the kubeconfig")
	}
	// Requests come one at a time, and a deprecated version is no news.
	config.QPS, config.WarningHandler = -1, rest.NewWarningWriter(io.Discard, rest.WarningWriterOptions{})
	config.Timeout = cmp.Or(config.Timeout, 2*time.Minute)

	c := &Cluster{}
	var errs [3]error
	c.discovery, errs[0] = discovery.NewDiscoveryClientForConfig(config)
	c.dynamic, errs[1] = dynamic.NewForConfig(config)
	c.metadata, errs[2] = metadata.NewForConfig(config)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, errors.Wrap(err, "cannot use the kubeconfig")
	}
	c.discovery.UseLegacyDiscovery = true // The newer way leaves out a version whose server is down.
	groups, err := c.discovery.ServerGroups()
	if err != nil {
		return nil, errors.Wrap(err, "cannot reach the cluster")
	}
	c.groups = groups.Groups
	return c, nil
}

// locate returns where a kind is served, in its own version if that still is. A failure to
// find out is an error, which it is not for client-go's mapper.
func (c *Cluster) locate(gvk schema.GroupVersionKind) (at schema.GroupVersionResource, served bool, err error) {
	i := slices.IndexFunc(c.groups, func(g metav1.APIGroup) bool { return g.Name == gvk.Group })
	if i < 0 {
		return at, false, nil
	}
	for _, version := range c.groups[i].Versions {
		if served && version.Version != gvk.Version {
			continue
		}
		list, err := c.discovery.ServerResourcesForGroupVersion(version.GroupVersion)
		if err != nil {
			return at, false, err
		}
		for _, r := range list.APIResources {
			if r.Kind == gvk.Kind && !strings.Contains(r.Name, "/") && slices.Contains(r.Verbs, "list") {
				at, served = schema.GroupVersionResource{Group: gvk.Group, Version: version.Version, Resource: r.Name}, true
			}
		}
	}
	return at, served, nil
}

// Each visits every object of a kind, and reports whether there is such a kind. Of a Secret it
// asks only for the metadata.
func (c *Cluster) Each(ctx context.Context, gvk schema.GroupVersionKind, visit func(resource.Object)) (served bool, err error) {
	at, served, err := c.locate(gvk)
	if err != nil || !served {
		return false, errors.Wrapf(err, "cannot look up %s", gvk.GroupKind())
	}
	pages := pager.New(func(ctx context.Context, o metav1.ListOptions) (runtime.Object, error) {
		if gvk.GroupKind() == (schema.GroupKind{Kind: "Secret"}) {
			return c.metadata.Resource(at).List(ctx, o)
		}
		return c.dynamic.Resource(at).List(ctx, o)
	})
	pages.PageBufferSize = 1
	err = pages.EachListItem(ctx, metav1.ListOptions{}, func(item runtime.Object) error {
		content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(item)
		if err != nil {
			return err
		}
		body, err := structpb.NewStruct(content)
		if err != nil {
			return err
		}
		o := resource.Object{Body: body}
		o.SetText(value.Keys("apiVersion"), at.GroupVersion().String())
		o.SetText(value.Keys("kind"), gvk.Kind)
		value.Delete(body, value.Keys("metadata", "managedFields"))
		visit(o)
		return nil
	})
	return true, errors.Wrapf(err, "cannot list %s", at.GroupResource())
}
