package provider

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"reflect"
	"sync"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

// Manager is the provider's field manager.
const Manager = "provider-test"

// Options choose the provider's habits.
// +kubebuilder:object:generate=false
type Options struct {
	// Async creates as upjet does: Create only starts the work, and the name is
	// kept in memory until late initialisation stores it.
	Async bool
	// Lag is how many reads after a create answer "not found".
	Lag int
	// Strict makes a missing resource that once had an ID an error.
	Strict bool

	// Namespaces are served besides the first.
	Namespaces []string
	// Kinds are served besides Instance and SubnetGroup.
	Kinds []Kind
}

// A Kind is one that the provider serves. One in Options.Kinds needs ScopeLabel.
// +kubebuilder:object:generate=false
type Kind struct {
	schema.GroupVersion

	Object Managed
	List   runtime.Object
}

// ScopeLabel has the namespace whose provider serves a resource of such a kind.
const ScopeLabel = "scope"

// Start runs the provider for one namespace. After stop returns, all that is left
// of it is what it stored in the API server and the cloud.
func Start(ctx context.Context, cfg *rest.Config, namespace string, cloud *Cloud, o Options) (stop func() error, err error) {
	scheme := runtime.NewScheme()
	kinds := append([]Kind{{GroupVersion, &Instance{}, &InstanceList{}}, {GroupVersion, &SubnetGroup{}, &SubnetGroupList{}}}, o.Kinds...)
	for _, k := range kinds {
		scheme.AddKnownTypes(k.GroupVersion, k.Object, k.List)
		metav1.AddToGroupVersion(scheme, k.GroupVersion)
	}
	scope := cache.Options{DefaultNamespaces: map[string]cache.Config{namespace: {}}, ByObject: map[client.Object]cache.ByObject{}}
	for _, more := range o.Namespaces {
		scope.DefaultNamespaces[more] = cache.Config{}
	}
	for _, k := range o.Kinds {
		scope.ByObject[k.Object] = cache.ByObject{Label: labels.SelectorFromSet(labels.Set{ScopeLabel: namespace})}
	}
	if err := corev1.AddToScheme(scheme); err != nil {
		return nil, err
	}
	cfg = rest.CopyConfig(cfg)
	cfg.UserAgent = Manager
	mgr, err := ctrl.NewManager(cfg, ctrl.Options{
		Scheme:  scheme,
		Metrics: metricsserver.Options{BindAddress: "0"},
		Cache:   scope,
	})
	if err != nil {
		return nil, err
	}

	memory := &sync.Map{}
	for _, k := range kinds {
		kind := reflect.TypeOf(k.Object).Elem().Name()
		e := &external{Options: o, kind: kind, cloud: cloud, kube: mgr.GetClient(), memory: memory}
		r := managed.NewReconciler(mgr, resource.ManagedKind(k.WithKind(kind)),
			managed.WithTypedExternalConnector[Managed](e),
			managed.WithInitializers(), // The cloud assigns the name.
			managed.WithManagementPolicies(),
			managed.WithPollInterval(2*time.Second),
			managed.WithCreationGracePeriod(3*time.Second),
		)
		err := ctrl.NewControllerManagedBy(mgr).For(k.Object).WithEventFilter(resource.DesiredStateChanged()).WithOptions(controller.Options{
			MaxConcurrentReconciles: 10,
			SkipNameValidation:      new(true),
			RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[ctrl.Request](20*time.Millisecond, time.Second),
			// The priority queue can deadlock if it is stopped while it is busy:
			// https://github.com/kubernetes-sigs/controller-runtime/issues/3538
			UsePriorityQueue: new(false),
		}).Complete(r)
		if err != nil {
			return nil, err
		}
	}

	ctx, cancel := context.WithCancel(ctx)
	done := make(chan error, 1)
	go func() { done <- mgr.Start(ctx) }()
	return sync.OnceValue(func() error { cancel(); return <-done }), nil
}

// Managed is a resource of any of the kinds.
// +kubebuilder:object:generate=false
type Managed interface {
	resource.Managed
	// Parts returns forProvider, atProvider and the ProviderConfig, which the API server fills in.
	Parts() (*Parameters, *Observation, string)
}

func parameters(m Managed) *Parameters {
	p, _, _ := m.Parts()
	return p
}

func observation(m Managed) *Observation {
	_, o, _ := m.Parts()
	return o
}

func account(m Managed) string {
	_, _, name := m.Parts()
	return name
}

type external struct {
	Options

	kind  string
	cloud *Cloud
	kube  client.Reader
	// memory maps an object's UID to the ID that an async create got.
	memory *sync.Map
}

func (e *external) Connect(context.Context, Managed) (managed.TypedExternalClient[Managed], error) {
	return e, nil
}

func (e *external) Disconnect(context.Context) error { return nil }

func region(m Managed) string { return cmp.Or(parameters(m).Region, DefaultRegion) }

func (e *external) id(m Managed) string {
	if id, ok := e.memory.Load(m.GetUID()); ok {
		return fmt.Sprint(id)
	}
	return meta.GetExternalName(m)
}

func (e *external) password(ctx context.Context, m Managed) (string, error) {
	p := parameters(m)
	if p.AutoGeneratePassword {
		r, _ := e.cloud.get(account(m), region(m), e.id(m))
		return cmp.Or(r.Password, rand.Text()), nil
	}
	if p.PasswordSecretRef == nil {
		return p.Password, nil
	}
	s := &corev1.Secret{}
	err := e.kube.Get(ctx, client.ObjectKey{Namespace: cmp.Or(m.GetNamespace(), p.PasswordSecretRef.Namespace), Name: p.PasswordSecretRef.Name}, s)
	return string(s.Data[p.PasswordSecretRef.Key]), err
}

func (e *external) Observe(ctx context.Context, m Managed) (managed.ExternalObservation, error) {
	r, found := e.cloud.get(account(m), region(m), e.id(m))
	if !found {
		if e.Strict && observation(m).ID != "" {
			return managed.ExternalObservation{}, errors.New("404 Not Found")
		}
		return managed.ExternalObservation{}, nil
	}
	password, err := e.password(ctx, m)
	if err != nil && !meta.WasDeleted(m) {
		return managed.ExternalObservation{}, err
	}
	p := parameters(m)
	renamed := meta.GetExternalName(m) != r.ID
	meta.SetExternalName(m, r.ID)
	*observation(m) = Observation{ID: r.ID, AllocatedStorage: r.Storage}
	m.SetConditions(xpv2.Available())
	return managed.ExternalObservation{
		ResourceExists:          true,
		ResourceUpToDate:        r.Password == password && r.Engine == p.Engine && r.Storage == p.AllocatedStorage,
		ResourceLateInitialized: renamed,
	}, nil
}

func (e *external) Create(ctx context.Context, m Managed) (managed.ExternalCreation, error) {
	password, err := e.password(ctx, m)
	if err != nil {
		return managed.ExternalCreation{}, err
	}
	p := parameters(m)
	id, err := e.cloud.create(Record{
		Owner: cmp.Or(m.GetLabels()["crossplane.io/claim-name"], m.GetLabels()["crossplane.io/composite"]), Kind: e.kind,
		Name: p.Name, Account: account(m), Region: region(m), Engine: p.Engine, Storage: p.AllocatedStorage, Password: password, hidden: e.Lag,
	})
	switch {
	case err != nil:
	case e.Async:
		e.memory.Store(m.GetUID(), id)
	default:
		meta.SetExternalName(m, id)
	}
	return managed.ExternalCreation{ConnectionDetails: managed.ConnectionDetails{"password": []byte(password)}}, err
}

func (e *external) Update(ctx context.Context, m Managed) (managed.ExternalUpdate, error) {
	switch r, _ := e.cloud.get(account(m), region(m), e.id(m)); {
	case r.Engine != parameters(m).Engine:
		return managed.ExternalUpdate{}, errors.New("refuse to update the external resource because the following update requires replacing it: engine")
	case r.Storage > parameters(m).AllocatedStorage:
		return managed.ExternalUpdate{}, errors.New("the storage cannot be lowered")
	}
	e.cloud.Grow(e.id(m), parameters(m).AllocatedStorage)
	password, err := e.password(ctx, m)
	if err == nil {
		e.cloud.setPassword(e.id(m), password)
	}
	return managed.ExternalUpdate{}, err
}

func (e *external) Delete(_ context.Context, m Managed) (managed.ExternalDelete, error) {
	e.cloud.remove(e.id(m))
	return managed.ExternalDelete{}, nil
}
