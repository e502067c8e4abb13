package preserve

import (
	"regexp"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/resource"
)

// What a tenant can read must be the same whether or not somebody else's XR exists.
func TestNothingShowsThatAnXRExists(t *testing.T) {
	b, all := newBuilder(t), fixtures(t)
	theirs := []object{
		{"like": "oldXR", "@to": "<absent>"},
		{"like": "oldDB"},
		{"like": "newXR", "@from": "<absent>", "spec.crossplane.resourceRefs[1]": object{"apiVersion": "v1", "kind": "Secret", "name": "orders"}},
		{"like": "newDB", "@adopted": "<absent>", "metadata.uid": "theirs"},
		{"like": "secret", "metadata.namespace": "shop", "@controller": "new-xr", "data.password": "b64(pw-old-Lq8vN2xT)"},
	}
	for name, others := range map[string][]object{
		"adopt/OtherTenantsXR": theirs[:2], "adopt/ImportIsNotReleased": nil, "adopt/SameNameAloneLendsNothing": theirs[4:],
		"release/NamesWhatWouldBeLost": theirs[2:], "release/CalledOffInTime": theirs[2:], "recover/ForgedClaimReference": nil,
	} {
		there, absent := all[name], all[name]
		if absent.Cluster, absent.Snapshot = []object{}, nil; others != nil {
			there.Cluster = others
		}
		want, got := call(t, b.request(absent)), call(t, b.request(there))
		want.Requirements, got.Requirements = nil, nil // Only Crossplane sees those.
		if diff := cmp.Diff(want.RunFunctionResponse, got.RunFunctionResponse, asJSON); diff != "" || want.fatal() != "" {
			t.Errorf("%s: %s-absent +there:\n%s", name, want.fatal(), diff)
		}
	}
}

// A caller that sends nothing must get an answer that does no harm.
func TestUnansweredRequirementsChangeNothing(t *testing.T) {
	b, all := newBuilder(t), fixtures(t)
	for name, like := range map[string]string{
		"adopt/ConfirmedTakesControl": "adopt/PausedUntilConfirmed", "adopt/NewKeyIsCreated": "adopt/OtherTenantsXR",
		"release/SuccessorOutlivesItsXR": "release/SuccessorOutlivesItsXR", "recover/NewXRIsCreated": "recover/DamagedIndexWaits",
	} {
		req := b.request(all[name])
		req.RequiredResources = nil
		got := call(t, req)
		provisional := resource.LacksRequired(req, got.RunFunctionResponse)
		want := b.want(all[like]).GetResources()
		if diff := cmp.Diff(&fnv1.State{Resources: want}, &fnv1.State{Resources: got.GetDesired().GetResources()}, asJSON); diff != "" || !provisional {
			t.Errorf("%s: want a provisional result, got %t and:\n%s", name, provisional, diff)
		}
	}
}

func TestDocumentedRecordsAreRead(t *testing.T) {
	_, section, _ := strings.Cut(readText(t, "../docs/contributing/stored-formats.md"), "## Records of a hand-over")
	examples := regexp.MustCompile(`(?m)^1:.*`).FindAllString(section, 2)
	o := resource.Object{Body: &structpb.Struct{}}
	o.SetText(resource.AnnotationPath("preserve.fn.crossplane.io/released"), examples[0])
	o.SetText(resource.AnnotationPath("preserve.fn.crossplane.io/adopted"), examples[1])
	release, _ := o.Release()
	adoption, _ := o.Adoption()
	want := []string{"Database.example.org/shop/orders", "vpc-0a1b", "VPC.ec2.aws.upbound.io/orders-vpc"}
	if diff := cmp.Diff(want, []string{release.To.String(), adoption.ExternalName, adoption.From.String()}); diff != "" {
		t.Error(diff)
	}
}

func TestCrossplane1IsAskedForExtraResources(t *testing.T) {
	b, f := newBuilder(t), fixtures(t)["recover/ClaimedXRIsKnownByItsClaim"]
	req := b.request(f)
	req.ExtraResources, req.RequiredResources = req.GetRequiredResources(), nil //nolint:staticcheck // That is the subject.
	got := call(t, req)
	if diff := cmp.Diff(b.want(f), got.GetDesired(), asJSON); diff != "" || len(got.GetRequirements().GetExtraResources()) != 3 { //nolint:staticcheck // The same.
		t.Errorf("want three extra resources, got %v and:\n%s", got.GetRequirements(), diff)
	}
}
