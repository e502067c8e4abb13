package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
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
}

// Start runs the provider for one namespace. After stop returns, all that is left
// of it is what it stored in the API server and the cloud.
func Start(ctx context.Context, cfg *rest.Config, namespace string, cloud *Cloud, o Options) (stop func() error, err error) {
	scheme := runtime.NewScheme()
	scheme.AddKnownTypes(GroupVersion, &Instance{}, &InstanceList{}, &SubnetGroup{}, &SubnetGroupList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	if err := corev1.AddToScheme(scheme); err != nil {
		return nil, err
	}
	cfg = rest.CopyConfig(cfg)
	cfg.UserAgent = Manager
	mgr, err := ctrl.NewManager(cfg, ctrl.Options{
		Scheme:  scheme,
		Metrics: metricsserver.Options{BindAddress: "0"},
		Cache:   cache.Options{DefaultNamespaces: map[string]cache.Config{namespace: {}}},
	})
	if err != nil {
		return nil, err
	}

	memory := &sync.Map{}
	for kind, object := range map[string]client.Object{"Instance": &Instance{}, "SubnetGroup": &SubnetGroup{}} {
		e := &external{Options: o, kind: kind, cloud: cloud, kube: mgr.GetClient(), memory: memory}
		r := managed.NewReconciler(mgr, resource.ManagedKind(GroupVersion.WithKind(kind)),
			managed.WithTypedExternalConnector[mg](e),
			managed.WithInitializers(), // The cloud assigns the name.
			managed.WithManagementPolicies(),
			managed.WithPollInterval(2*time.Second),
			managed.WithCreationGracePeriod(3*time.Second),
		)
		err := ctrl.NewControllerManagedBy(mgr).For(object).WithEventFilter(resource.DesiredStateChanged()).WithOptions(controller.Options{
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

type mg interface {
	resource.Managed
	body() *Body
}

type external struct {
	Options

	kind  string
	cloud *Cloud
	kube  client.Reader
	// memory maps an object's UID to the ID that an async create got.
	memory *sync.Map
}

func (e *external) Connect(context.Context, mg) (managed.TypedExternalClient[mg], error) {
	return e, nil
}

func (e *external) Disconnect(context.Context) error { return nil }

func region(m mg) string { return cmp.Or(m.body().Spec.ForProvider.Region, DefaultRegion) }

// The API server gives each resource a providerConfigRef.
func account(m mg) string { return m.body().Spec.ProviderConfigReference.Name }

func (e *external) id(m mg) string {
	if id, ok := e.memory.Load(m.GetUID()); ok {
		return fmt.Sprint(id)
	}
	return meta.GetExternalName(m)
}

func (e *external) password(ctx context.Context, m mg) (string, error) {
	p := m.body().Spec.ForProvider
	if p.PasswordSecretRef == nil {
		return p.Password, nil
	}
	s := &corev1.Secret{}
	err := e.kube.Get(ctx, client.ObjectKey{Namespace: m.GetNamespace(), Name: p.PasswordSecretRef.Name}, s)
	return string(s.Data[p.PasswordSecretRef.Key]), err
}

func (e *external) Observe(ctx context.Context, m mg) (managed.ExternalObservation, error) {
	r, found := e.cloud.get(account(m), region(m), e.id(m))
	if !found {
		if e.Strict && m.body().Status.AtProvider.ID != "" {
			return managed.ExternalObservation{}, errors.New("404 Not Found")
		}
		return managed.ExternalObservation{}, nil
	}
	password, err := e.password(ctx, m)
	if err != nil && !meta.WasDeleted(m) {
		return managed.ExternalObservation{}, err
	}
	p := m.body().Spec.ForProvider
	renamed := meta.GetExternalName(m) != r.ID
	meta.SetExternalName(m, r.ID)
	m.body().Status.AtProvider = Observation{ID: r.ID, AllocatedStorage: r.Storage}
	m.SetConditions(xpv2.Available())
	return managed.ExternalObservation{
		ResourceExists:          true,
		ResourceUpToDate:        r.Password == password && r.Engine == p.Engine && r.Storage == p.AllocatedStorage,
		ResourceLateInitialized: renamed,
	}, nil
}

func (e *external) Create(ctx context.Context, m mg) (managed.ExternalCreation, error) {
	password, err := e.password(ctx, m)
	if err != nil {
		return managed.ExternalCreation{}, err
	}
	p := m.body().Spec.ForProvider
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
	return managed.ExternalCreation{}, err
}

func (e *external) Update(ctx context.Context, m mg) (managed.ExternalUpdate, error) {
	switch r, _ := e.cloud.get(account(m), region(m), e.id(m)); {
	case r.Engine != m.body().Spec.ForProvider.Engine:
		return managed.ExternalUpdate{}, errors.New("refuse to update the external resource because the following update requires replacing it: engine")
	case r.Storage > m.body().Spec.ForProvider.AllocatedStorage:
		return managed.ExternalUpdate{}, errors.New("the storage cannot be lowered")
	}
	e.cloud.Grow(e.id(m), m.body().Spec.ForProvider.AllocatedStorage)
	password, err := e.password(ctx, m)
	if err == nil {
		e.cloud.setPassword(e.id(m), password)
	}
	return managed.ExternalUpdate{}, err
}

func (e *external) Delete(_ context.Context, m mg) (managed.ExternalDelete, error) {
	e.cloud.remove(e.id(m))
	return managed.ExternalDelete{}, nil
}
