package resource

import (
	"slices"
	"strings"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/value"
)

// FoundByProvider reports whether the provider has found the external resource. Some kinds have
// no ID, such as a Helm release, so anything that it has recorded counts.
func (o Object) FoundByProvider() bool {
	return o.NameIsFinal() || hasNonZeroValue(o.At("status", "atProvider")) || strings.HasPrefix(o.Condition("Synced").Message, "update failed")
}

// hasNonZeroValue reports whether v has more than the zero values of an empty Go struct.
func hasNonZeroValue(v *structpb.Value) bool {
	for _, field := range value.Fields(v) {
		if hasNonZeroValue(field) {
			return true
		}
	}
	return v.GetStringValue() != "" || v.GetNumberValue() != 0 || v.GetBoolValue() || len(value.Items(v)) > 0
}

// NeverCreated reports whether the provider's record proves that no external resource
// exists, so that changing its identity abandons nothing. An XR with resources has no such
// record: it can fail while they exist.
func (o Object) NeverCreated() bool {
	if o.Composes() || o.FoundByProvider() || o.paused() || o.creating() || o.HasAdoptedName() {
		return false
	}
	async := o.Condition("LastAsyncOperation")
	if async.False() && slices.Contains([]string{"AsyncCreateFailure", "ApplyFailure"}, async.Reason) {
		return o.lastAsyncCreateFailed(async)
	}
	return o.failsToSync() && !o.CreateSucceeded()
}

func (o Object) failsToSync() bool {
	synced := o.Condition("Synced")
	return synced.False() && synced.Reason == "ReconcileError"
}

// lastAsyncCreateFailed is for upjet, which creates in the background. Its annotations only say when
// a create began, and its condition stays False during a retry, so the failure must have come after that.
func (o Object) lastAsyncCreateFailed(async Condition) bool {
	began := o.annotatedAt(meta.AnnotationKeyExternalCreatePending)
	if started := o.annotatedAt(meta.AnnotationKeyExternalCreateSucceeded); started.After(began) {
		began = started
	}
	if parseTime(async.since).After(began) {
		return true
	}

	synced := o.Condition("Synced")
	aboutCreate := strings.Contains(synced.Message, "create failed") || strings.Contains(synced.Message, "apply failed")
	if !o.failsToSync() || !aboutCreate {
		return false
	}
	if synced.since == "" {
		return true
	}
	// A retry returns the earlier error as it starts, and is marked as failed.
	since := parseTime(synced.since)
	return !since.Before(began) && since.After(o.annotatedAt(meta.AnnotationKeyExternalCreateFailed))
}

// FindableByName reports whether another object with the same external name would find the same resource.
// It would not while a create is under way, or while the name is only in the provider's memory.
func (o Object) FindableByName() bool {
	named := o.Annotation(meta.AnnotationKeyExternalName) != ""
	if o.FoundByProvider() {
		nameOnlyInMemory := !named && o.HasID()
		return !nameOnlyInMemory && !o.createPending()
	}
	return named && !o.creating() && !o.CreateSucceeded()
}

func (o Object) paused() bool {
	policies := o.At("spec", "managementPolicies").GetListValue()
	permitsNothing := policies != nil && len(policies.GetValues()) == 0
	return o.Annotation(meta.AnnotationKeyReconciliationPaused) == "true" ||
		o.Condition("Synced").Reason == "ReconcilePaused" ||
		permitsNothing
}

// creating reports whether a create is in flight, or its result unknown.
func (o Object) creating() bool {
	return o.Condition("AsyncOperation").Reason == "Ongoing" || o.createPending()
}

func (o Object) createPending() bool {
	pending := o.annotatedAt(meta.AnnotationKeyExternalCreatePending)
	return pending.After(o.annotatedAt(meta.AnnotationKeyExternalCreateSucceeded)) && pending.After(o.annotatedAt(meta.AnnotationKeyExternalCreateFailed))
}

func (o Object) annotatedAt(key string) time.Time { return parseTime(o.Annotation(key)) }

func parseTime(s string) time.Time {
	t, _ := time.Parse(time.RFC3339, s) // Providers, too, read a broken time as none.
	return t
}
