package preserve

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"github.com/google/go-cmp/cmp"

	"github.com/functionpreserve/function-preserve/internal/resource"
)

const spentRecord = "metadata.annotations[preserve.fn.crossplane.io/spent]"

const adviceOnHolds = "Revert each held change, or add its entry to the annotation preserve.fn.crossplane.io/allow."

func (s *story) allow(entries string) { s.annotations["preserve.fn.crossplane.io/allow"] = entries }

func (s *story) wantOffered(entries ...string) {
	s.t.Helper()
	if diff := cmp.Diff(entries, s.last.offered()); diff != "" {
		s.fatalf("entries (-want +got):\n%s", diff)
	}
}

func aBucket(name, region string) object {
	return object{
		"apiVersion": "s3.aws.m.upbound.io/v1beta1",
		"kind":       "Bucket",
		"metadata":   object{"annotations": object{"crossplane.io/external-name": name}},
		"spec":       object{"forProvider": object{"region": region}},
	}
}

func withCache(region string) func() manifests {
	return func() manifests { return withBystanders(manifests{"cache": aBucket("orders-cache", region)}) }
}

func withoutCache() manifests { return withBystanders(manifests{}) }

func TestEntryActsOnce(t *testing.T) {
	s := newStory(t)
	s.start(withCache("us-east-1"))
	s.allow("cache:delete")
	s.start(withoutCache)
	s.wantAbsent("cache")
	want := []string{`cache: allowed: the render drops this Bucket.s3.aws.m.upbound.io, so the resource is deleted. ` +
		`It was Bucket.s3.aws.m.upbound.io/shop/cache, external name "orders-cache", region "us-east-1".`}
	if diff := cmp.Diff(want, s.warnings); diff != "" {
		t.Errorf("Warning events (-want +got):\n%s", diff)
	}

	for number := 2; number <= 3; number++ {
		s.start(withCache("us-east-1"))
		s.fieldMustStay("cache", "metadata.name")
		s.start(withoutCache)
		next := fmt.Sprint("cache:delete#", number)
		s.wantOffered(next)

		s.forgetInvariants()
		s.allow(next)
		s.settle()
		s.wantAbsent("cache")
	}
}

func TestMoveIsApprovedOnce(t *testing.T) {
	s := newStory(t)
	s.start(withCache("us-east-1"))
	s.allow("cache:region=eu-west-1, cache:region=us-east-1")
	s.settle()
	for _, region := range []string{"eu-west-1", "us-east-1"} {
		s.start(withCache(region))
		s.wantField("cache", "spec.forProvider.region", region)
	}
	if len(s.warnings) != 2 || !strings.HasSuffix(s.warnings[1], `external name "orders-cache", region "eu-west-1".`) {
		t.Errorf("want an event for each move, with the place that it leaves, got %q", s.warnings)
	}

	s.start(withCache("eu-west-1"))
	s.wantOffered("cache:region#2=eu-west-1")

	s.allow("")
	s.settle()
	s.wantOffered("cache:region=eu-west-1")
	s.allow("cache:region=eu-west-1")
	s.settle()
	s.wantField("cache", "spec.forProvider.region", "eu-west-1")
}

func TestEntryOutlastsAFailedApply(t *testing.T) {
	s := newStory(t)
	s.start(withCache("us-east-1"))
	s.allow("cache:region=eu-west-1")
	s.edit(withCache("eu-west-1"))
	s.conditions = call(t, s.request(s.template())).asStatus()

	s.settle()
	s.wantField("cache", "spec.forProvider.region", "eu-west-1")
}

func TestRemovalDoesNotWipeTheNextPassword(t *testing.T) {
	s := newStory(t)
	render := func(data object) func() manifests { return func() manifests { return oneSecret(data) } }
	s.start(func() manifests { return oneSecret(object{"user": "app", "password": strongA}) })
	s.allow("secret:data.password=")
	s.start(func() manifests { return oneSecret(object{"user": "app"}) })
	s.wantData("secret", "password", "")

	s.start(func() manifests { return oneSecret(object{"user": "app", "password": strongB}) })
	s.mustStay("secret", "password")
	s.start(render(object{"user": "app", "password": ""}))
	s.start(render(object{"user": "app"}))
	s.wantOffered("secret:data.password#2=")
}

func TestEntryOfADroppedItemIsSpentAlthoughAKeptOneTakesItsPlace(t *testing.T) {
	s := newStory(t)
	withPassword := func(password string) func() manifests {
		return func() manifests {
			env := []any{object{"name": "API_TOKEN", "value": s.draw()}}
			if password != "" {
				env = append([]any{object{"name": "DB_PASSWORD", "value": password}}, env...)
			}
			return manifests{"app": aDeployment(object{"env": env})}
		}
	}
	s.start(withPassword(strongA))
	s.allow("app:" + inContainer + "env[name=DB_PASSWORD].value=")
	s.start(withPassword(""))
	s.wantField("app", inContainer+"env[0].name", "API_TOKEN")

	s.start(withPassword(strongB))
	s.start(withPassword(""))
	s.wantOffered("app:" + inContainer + "env[name=DB_PASSWORD].value#2=")
}

func TestEntryIsNotSpentOnHalfOfItsChange(t *testing.T) {
	for _, isRandom := range []bool{false, true} {
		s := newStory(t)
		s.input = object{"rules": []any{object{"fields": []any{object{"path": "spec.forProvider.values"}}}}}
		release := func(host, password string) func() manifests {
			return func() manifests {
				return manifests{"app": aRelease(object{"host": host, "password": either(isRandom, password, s.draw())})}
			}
		}
		s.start(release("one", strongA))
		wantWithNewHost := either(isRandom, strongB, s.text("app", inValues+"password"))
		s.always(func() {
			if s.text("app", inValues+"host") == "two" {
				s.wantField("app", inValues+"password", wantWithNewHost)
			}
		})

		s.allow("app:spec.forProvider.values=*")
		s.start(release("two", strongB))
		s.wantAccepted()
		s.wantField("app", inValues+"host", "two")

		s.start(release("three", strongB))
		s.wantOffered("app:spec.forProvider.values#2=*")
	}
}

func TestLoweredRatchetStaysUntilTheStatusFollows(t *testing.T) {
	const size, inStatus = "spec.forProvider.size", "status.atProvider.size"
	s := newStory(t)
	s.input = object{"rules": []any{object{"fields": []any{object{"path": size, "policy": "Ratchet", "from": inStatus}}}}}
	disk := func(gigabytes float64) func() manifests {
		return func() manifests {
			disk := aBucket("disk", "us-east-1")
			must(t, fieldpath.Pave(disk).SetValue(size, gigabytes))
			return manifests{"disk": disk}
		}
	}
	cloudHas := func(gigabytes, wantInSpec float64) {
		must(t, fieldpath.Pave(s.live["disk"]).SetValue(inStatus, gigabytes))
		s.settle()
		s.wantField("disk", size, wantInSpec)
	}
	s.start(disk(20))
	cloudHas(20, 20)

	s.allow("disk:" + size + "=10")
	s.edit(disk(10))
	cloudHas(20, 10)
	if len(s.warnings) != 1 {
		t.Errorf("want one event, got %q", s.warnings)
	}

	// A broken render says nothing of whether the provider has followed.
	s.start(func() manifests { return nil })
	s.edit(disk(10))
	cloudHas(20, 10)

	cloudHas(10, 10)
	cloudHas(20, 20)
}

func (s *story) wantOnlyTheSecondEntryToDeleteCache() {
	s.t.Helper()
	s.allow("cache:delete")
	s.start(withoutCache)
	s.wantOffered("cache:delete#2")

	s.allow("cache:delete#2")
	s.settle()
	s.wantAbsent("cache")
}

func TestEntryOfAMendedAnnotationIsOlderThanTheResource(t *testing.T) {
	s := newStory(t)
	s.allow("cache:delete, oops")
	s.start(withCache("us-east-1"))
	s.wantOnlyTheSecondEntryToDeleteCache()
}

func TestNextNumberWorksAfterADamagedRecord(t *testing.T) {
	s := newStory(t)
	s.start(withCache("us-east-1"))
	must(t, fieldpath.Pave(s.live["cache"]).SetValue(spentRecord, "2:from a later release"))
	s.wantOnlyTheSecondEntryToDeleteCache()
}

func TestSpentEntryDoesNotClearAuditsLine(t *testing.T) {
	s := newStory(t)
	s.allow("cache:delete")
	s.start(withCache("us-east-1"))
	s.input = object{"mode": "Audit"}
	s.start(withoutCache)
	s.wantAbsent("cache")
	s.wantOffered("cache:delete#2")

	s.allow("cache:delete#2")
	s.settle()
	s.wantAccepted()
}

func TestLiftingProtectionIsToldOnceAndNeverSpent(t *testing.T) {
	s := newStory(t)
	s.input = object{"protect": true}
	s.start(withCache("us-east-1"))
	s.allow("composite:delete")
	s.settle()
	s.start(withCache("us-east-1"))
	s.wantAbsent(resource.UsageOfXR)
	if len(s.warnings) != 1 || !strings.HasSuffix(s.warnings[0], "It was Database.example.org/shop/orders.") {
		t.Errorf("want one event that names the XR, got %q", s.warnings)
	}
}

func TestOnePasteDeletesMoreThanHaveALine(t *testing.T) {
	s := newStory(t)
	s.start(func() manifests {
		all := manifests{}
		for i := range 150 {
			all[fmt.Sprint("bucket-", i)] = aBucket(fmt.Sprint("orders-", i), "us-east-1")
		}
		return all
	})
	s.start(func() manifests { return nil })
	if message := s.last.GetConditions()[0].GetMessage(); len(message) >= 4096 || !strings.HasPrefix(message, "bucket-0: held: ") {
		t.Fatalf("want a message that fits, and starts with a held change, got:\n%s", message)
	}

	s.allow(strings.Join(s.last.offered(), "\n"))
	s.settle()
	if len(s.live) > 0 {
		t.Errorf("%d buckets are left", len(s.live))
	}
}

func TestEventOfAUseHasNoSecret(t *testing.T) {
	got := call(t, newBuilder(t).request(fixture{
		Input:    object{"rules": []any{object{"secrets": []any{"metadata.annotations[crossplane.io/external-name]"}}}},
		XR:       object{"@allow": "db:delete"},
		Observed: map[string]object{"db": {"like": "rds", "@name": "pw-Lq8vN2xT"}},
	}))
	if uses := got.uses(); len(uses) != 1 || !strings.HasSuffix(uses[0], `external name <hidden>, region "us-east-1".`) {
		t.Errorf("want an event with a hidden name, got %q", uses)
	}
}

func TestHealthyConditionIsOneLine(t *testing.T) {
	s := newStory(t)
	s.start(withCache("us-east-1"))
	s.start(func() manifests {
		all := withCache("")()
		all["secret"] = aSecret("secret", object{"password": s.draw(), "adminPassword": s.draw()})
		return all
	})
	if got := s.last.GetConditions()[0].GetMessage(); got != "cache, secret: kept 3 live values." {
		t.Errorf("want a count, got:\n%s", got)
	}
}

// The manual's vectors are a stored format, so they may never change.
func TestSpentRecordVectors(t *testing.T) {
	const (
		created    = `1:43470a7f:{"older":["*:region=d763c2609ba549e2","cache:delete"]}`
		inUse      = `1:9d0652fe:{"inUse":{"cache:external-name=":"","cache:region#2=d763c2609ba549e2":""}}`
		keepingOut = `1:7ea36693:{"inUse":{"cache:external-name=":"5e1ecee06a7fc06f"},"used":["cache:region#2=d763c2609ba549e2"]}`
		used       = `1:5e6233d4:{"used":["cache:external-name=","cache:region#2=d763c2609ba549e2"]}`
		unknown    = `1:46c6296d:{"unknown":true}`
	)
	var got []string
	for _, entries := range []string{"cache:delete, *:region=eu-west-1", "", "oops"} {
		s := newStory(t)
		s.allow(entries)
		s.start(withCache("us-east-1"))
		if entries == "" {
			s.allow(`cache:region#2="eu-west-1", cache:external-name=`)
			s.edit(func() manifests { return withBystanders(manifests{"cache": aBucket("", "eu-west-1")}) })
			for range 2 {
				s.reconcile()
				got = append(got, s.text("cache", spentRecord))
			}
			s.start(func() manifests { return withBystanders(manifests{"cache": aBucket("new-cache", "eu-west-1")}) })
		}
		got = append(got, s.text("cache", spentRecord))
	}
	want := []string{created, inUse, keepingOut, used, unknown}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("records (-want +got):\n%s", diff)
	}
	inManual := regexp.MustCompile(`(?m)^1:\w{8}:\{"(inUse|used|older|unknown)".*`).FindAllString(readText(t, "../docs/contributing/stored-formats.md"), -1)
	if diff := cmp.Diff(want, inManual); diff != "" {
		t.Errorf("the manual's records (-want +got):\n%s", diff)
	}
}
