// Package cluster reads a cluster for the commands. It never writes, and the server never uses it.
package cluster

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"google.golang.org/protobuf/types/known/structpb"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/metadata"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // The providers that kubectl has, such as oidc.
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/pager"

	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// ErrNoSuchKind is the error of a read of a kind that the cluster does not serve.
var ErrNoSuchKind = errors.New("the cluster has no kind")

// A Cluster reads objects by kind. It is safe for concurrent use.
type Cluster struct {
	// Namespace is that of the kubeconfig's context, or "default".
	Namespace string

	discovery *discovery.DiscoveryClient
	dynamic   dynamic.Interface
	metadata  metadata.Interface

	groups []metav1.APIGroup

	mu        sync.Mutex
	endpoints map[schema.GroupVersionKind]endpoint
}

// An endpoint is where a kind is served.
type endpoint struct {
	schema.GroupVersionResource

	namespaced bool
	categories []string
}

// Connect finds a cluster as kubectl does. Either argument may be empty.
func Connect(kubeconfig, contextName string) (*Cluster, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = kubeconfig
	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{CurrentContext: contextName})
	config, err := loader.ClientConfig()
	if err != nil {
		return nil, errors.Wrap(err, "cannot load the kubeconfig")
	}
	// Callers bound their own requests, and a deprecated version is no news.
	config.QPS = -1
	config.WarningHandler = rest.NewWarningWriter(io.Discard, rest.WarningWriterOptions{})
	config.Timeout = cmp.Or(config.Timeout, 2*time.Minute)

	c := &Cluster{endpoints: map[schema.GroupVersionKind]endpoint{}}
	var errs [4]error
	c.discovery, errs[0] = discovery.NewDiscoveryClientForConfig(config)
	c.dynamic, errs[1] = dynamic.NewForConfig(config)
	c.metadata, errs[2] = metadata.NewForConfig(config)
	c.Namespace, _, errs[3] = loader.Namespace()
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

// locate returns where a kind is served, in its own version if that still is, or the zero
// endpoint. A failure to find out is an error, which it is not for client-go's mapper.
func (c *Cluster) locate(gvk schema.GroupVersionKind) (endpoint, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	at, known := c.endpoints[gvk]
	i := slices.IndexFunc(c.groups, func(g metav1.APIGroup) bool { return g.Name == gvk.Group })
	if known || i < 0 {
		return at, nil
	}
	for _, version := range c.groups[i].Versions {
		if !at.Empty() && version.Version != gvk.Version {
			continue
		}
		list, err := c.discovery.ServerResourcesForGroupVersion(version.GroupVersion)
		if err != nil {
			return endpoint{}, errors.Wrapf(err, "cannot look up %s", gvk.GroupKind())
		}
		for _, r := range list.APIResources {
			if r.Kind == gvk.Kind && !strings.Contains(r.Name, "/") && slices.Contains(r.Verbs, "list") {
				at = endpoint{schema.GroupVersionResource{Group: gvk.Group, Version: version.Version, Resource: r.Name}, r.Namespaced, r.Categories}
			}
		}
	}
	c.endpoints[gvk] = at
	return at, nil
}

// client ignores the namespace of a kind that has none, as Crossplane does.
func (c *Cluster) client(gvk schema.GroupVersionKind, namespace string) (dynamic.ResourceInterface, endpoint, error) {
	at, err := c.locate(gvk)
	if err != nil || at.Empty() {
		return nil, at, cmp.Or(err, errors.Errorf("%w %s", ErrNoSuchKind, gvk.GroupKind()))
	}
	if !at.namespaced {
		namespace = ""
	}
	return c.dynamic.Resource(at.GroupVersionResource).Namespace(namespace), at, nil
}

// IsNamespaced reports whether the objects of a kind are in namespaces.
func (c *Cluster) IsNamespaced(gvk schema.GroupVersionKind) (bool, error) {
	_, at, err := c.client(gvk, "")
	return at.namespaced, err
}

// Get returns an object, which does not exist if the cluster lacks it.
func (c *Cluster) Get(ctx context.Context, ref resource.Ref) (resource.Object, error) {
	gvk := schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind)
	client, at, err := c.client(gvk, ref.Namespace)
	lacksNamespace := at.namespaced && ref.Namespace == ""
	if err != nil || ref.Name == "" || lacksNamespace {
		return resource.Object{}, err
	}
	item, err := client.Get(ctx, ref.Name, metav1.GetOptions{})
	switch {
	case kerrors.IsNotFound(err):
		return resource.Object{}, nil
	case err != nil:
		return resource.Object{}, errors.Wrapf(err, "cannot get %s", ref)
	}
	return at.object(gvk.Kind, item)
}

// List returns the objects of a kind. The namespace and the label selector may be empty.
func (c *Cluster) List(ctx context.Context, gvk schema.GroupVersionKind, namespace, selector string) (all []resource.Object, err error) {
	client, at, err := c.client(gvk, namespace)
	if err != nil {
		return nil, err
	}
	err = at.each(ctx, gvk.Kind, func(ctx context.Context, o metav1.ListOptions) (runtime.Object, error) {
		o.LabelSelector = selector
		return client.List(ctx, o)
	}, func(o resource.Object) { all = append(all, o) })
	return all, err
}

// Each visits every object of a kind, and reports whether there is such a kind.
func (c *Cluster) Each(ctx context.Context, gvk schema.GroupVersionKind, visit func(resource.Object)) (served bool, err error) {
	at, err := c.locate(gvk)
	if err != nil || at.Empty() {
		return false, err
	}
	return true, at.each(ctx, gvk.Kind, func(ctx context.Context, o metav1.ListOptions) (runtime.Object, error) {
		return c.dynamic.Resource(at.GroupVersionResource).List(ctx, o)
	}, withoutManagedFields(visit))
}

// eachMetadata is Each for objects that have only their type and their metadata.
func (c *Cluster) eachMetadata(ctx context.Context, at endpoint, kind string, visit func(resource.Object)) error {
	return at.each(ctx, kind, func(ctx context.Context, o metav1.ListOptions) (runtime.Object, error) {
		o.Limit = pageSize // kubectl apply keeps a copy of the object in an annotation.
		return c.metadata.Resource(at.GroupVersionResource).List(ctx, o)
	}, withoutManagedFields(visit))
}

func withoutManagedFields(visit func(resource.Object)) func(resource.Object) {
	return func(o resource.Object) {
		value.Delete(o.Body, value.Keys("metadata", "managedFields"))
		visit(o)
	}
}

// Definitions returns the XRDs, in the version that has the scope of any of them.
func (c *Cluster) Definitions(ctx context.Context) (all []manifest.Definition, err error) {
	xrds := schema.GroupVersionKind{Group: "apiextensions.crossplane.io", Version: "v1", Kind: manifest.KindDefinition}
	served, err := c.Each(ctx, xrds, func(xrd resource.Object) { all = append(all, manifest.Definition{Object: xrd}) })
	if err != nil || !served {
		return nil, cmp.Or(err, errors.New("the cluster has no Crossplane"))
	}
	return all, nil
}

func (at endpoint) each(ctx context.Context, kind string, list pager.ListPageFunc, visit func(resource.Object)) error {
	pages := pager.New(list)
	pages.PageBufferSize = 1
	err := pages.EachListItem(ctx, metav1.ListOptions{}, func(item runtime.Object) error {
		o, err := at.object(kind, item)
		if err == nil {
			visit(o)
		}
		return err
	})
	return errors.Wrapf(err, "cannot list %s", at.GroupResource())
}

func (at endpoint) object(kind string, item runtime.Object) (resource.Object, error) {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(item)
	if err != nil {
		return resource.Object{}, err
	}
	body, err := structpb.NewStruct(content)
	o := resource.Object{Body: body}
	o.SetText(value.Keys("apiVersion"), at.GroupVersion().String())
	o.SetText(value.Keys("kind"), kind)
	return o, err
}
