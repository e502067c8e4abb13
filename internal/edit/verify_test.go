package edit

import (
	"fmt"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	sdk "github.com/crossplane/function-sdk-go/resource"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// newDiff has one resource, r.
func newDiff(t *testing.T) *diff.Diff {
	t.Helper()
	state := func(fields string) *fnv1.State {
		return &fnv1.State{Resources: map[string]*fnv1.Resource{"r": {Resource: sdk.MustStructJSON(`{"kind": "A", ` + fields + `}`)}}}
	}
	req := &fnv1.RunFunctionRequest{
		Desired: state(`"spec": {"password": "new", "tag": "new", "copy": "new", "url": "a://u:new@h", "env": [{"name": "a", "valueFrom": {"a": "b"}}]}`),
		Observed: state(`"metadata": {"resourceVersion": "42", "annotations": {"preserve.fn.crossplane.io/seen": "live"}},
			"spec": {"password": "pw-live", "copy": "a pw-live", "env": [{"name": "a", "value": "b"}], "pwd": [{"key": "pw-live"}]}`),
	}
	return diff.Compare(resource.NewSet(req, nil, limits.NewCall(t.Context())), func(_ *resource.Resource, text string) string { return text })
}

func TestVerifyChecksEachEdit(t *testing.T) {
	d := newDiff(t)
	tree := d.Composed[0]
	at := func(key string) *diff.Node { return tree.Root.At("spec", key) }
	substitute := func(key, result string, start int, reach Reach) Edit {
		return Edit{Action: Substitute, Node: at(key), Value: structpb.NewStringValue(result), Substitutions: []Substitution{
			{Span: scan.Span{Start: start, End: start + len("new"), Label: "u"}, Secret: "pw-live", With: "pw-live", Reach: reach},
		}}
	}
	const reach, unsound = "beyond its reach", "is not one that its action permits"
	for title, tc := range map[string]struct {
		edit Edit
		want string
	}{
		"InAPasswordField":     {edit: substitute("password", "pw-live", 0, SecretField)},
		"WhereItIsAlready":     {edit: substitute("copy", "pw-live", 0, AlreadyThere)},
		"InAURL":               {edit: substitute("url", "a://u:pw-live@h", 6, Position)},
		"TagIsNoSecretPlace":   {substitute("tag", "pw-live", 0, SecretField), reach},
		"TagDoesNotHaveIt":     {substitute("tag", "pw-live", 0, AlreadyThere), reach},
		"TagIsNoURL":           {substitute("tag", "pw-live", 0, Position), reach},
		"TagIsNoPlaceholder":   {substitute("tag", "pw-live", 0, Placeholder), reach},
		"PasswordIsNotPublic":  {substitute("tag", "pw-live", 0, Public), reach},
		"TagIsNoHash":          {substitute("tag", "pw-live", 0, NewHash), reach},
		"TagHasNoOldPassword":  {substitute("tag", "pw-live", 0, Rotation), reach},
		"NoReach":              {substitute("password", "pw-live", 0, 0), reach},
		"MoreThanItDeclares":   {substitute("password", "pw-live and more", 0, SecretField), reach},
		"BorrowsAnotherValue":  {Edit{Action: Borrow, Node: at("tag"), Source: tree.Live, Path: value.Keys("kind"), Value: at("password").Live}, unsound},
		"KeepsADisplacedValue": {Edit{Action: Keep, Node: at("env").Children[0].Children[1]}, unsound},
		"OmitsARenderedValue":  {Edit{Action: Omit, Node: at("tag")}, unsound},
		"RecordsElsewhere":     {Edit{Action: Record, Resource: tree.Resource, Path: value.Keys("spec", "tag")}, unsound},
		"PutsBackARender":      {Edit{Action: PutBack, Resource: tree.Resource}, unsound},
		"WithholdsALiveOne":    {Edit{Action: Withhold, Resource: tree.Resource}, unsound},
		"ComposesAnotherKey":   {Edit{Action: Compose, Resource: tree.Resource}, unsound},
		"PinsAComposedStatus":  {Edit{Action: PinStatus, Resource: tree.Resource}, unsound},
		"MovesNothing":         {Edit{Action: move, Resource: tree.Resource}, unsound},
		"SuppliesOverARender":  {Edit{Action: supply, Resource: tree.Resource}, unsound},
		"NamesALiveObject":     {Edit{Action: name, Resource: tree.Resource}, unsound},
		"OffersASecretName":    {Edit{Node: at("pwd").Children[0], Findings: []finding.Finding{{Allow: "r:spec.pwd[key=pw-live]="}}}, "would print a secret"},
		"Quotes":               {Edit{Node: at("password"), Findings: []finding.Finding{{Live: finding.Describe(at("password").Live, false)}}}, "would print a secret"},
	} {
		edits := NewList(d.Set)
		edits.Add(tc.edit)
		if err := edits.Verify(edits.Apply(d, false), false); (err == nil) != (tc.want == "") || !strings.Contains(fmt.Sprint(err), tc.want) || strings.Contains(fmt.Sprint(err), "pw-") {
			t.Errorf("%s: want %q and no secret, got %v", title, tc.want, err)
		}
	}
}

func TestVerifySeesAWriteBehindItsBack(t *testing.T) {
	for title, write := range map[string]func(*fnv1.State){
		"Replaced": func(desired *fnv1.State) { desired.Resources["r"] = &fnv1.Resource{} },
		"Dropped":  func(desired *fnv1.State) { delete(desired.GetResources(), "r") },
		"Added":    func(desired *fnv1.State) { desired.Resources["other"] = &fnv1.Resource{} },
		"XR":       func(desired *fnv1.State) { desired.Composite = &fnv1.Resource{} },
	} {
		d := newDiff(t)
		edits := NewList(d.Set)
		desired := edits.Apply(d, false)
		write(desired)
		if err := edits.Verify(desired, false); !strings.Contains(fmt.Sprint(err), "has changed without an edit") {
			t.Errorf("%s: want an internal error, got %v", title, err)
		}
	}
}

func TestApplyPinsAndVerifyChecksThat(t *testing.T) {
	d := newDiff(t)
	r, password := d.Composed[0].Resource, d.Composed[0].Root.At("spec", "password")
	seen := func(text string) Edit {
		return Edit{Action: Record, Resource: r, Path: resource.AnnotationPath(resource.AnnotationSeen), Value: structpb.NewStringValue(text)}
	}
	substitute := Substituting(Substitute, password, []Substitution{{Span: scan.Span{End: len("new")}, With: "pw-live", Reach: SecretField}})
	for title, tc := range map[string]struct {
		edits         []Edit
		audit, pinned bool
	}{
		"Keep":                    {edits: []Edit{{Action: Keep, Node: password}}},
		"DependsOnLive":           {edits: []Edit{{Action: Pass, Resource: r, DependsOnLive: true}}, pinned: true},
		"Substitute":              {edits: []Edit{substitute}, pinned: true},
		"NotAppliedUnderAudit":    {edits: []Edit{substitute}, audit: true},
		"RecordThatChanges":       {edits: []Edit{seen("new")}, pinned: true},
		"OnlyTheLastRecordCounts": {edits: []Edit{seen("new"), seen("live")}},
	} {
		edits := NewList(d.Set)
		for _, e := range tc.edits {
			edits.Add(e)
		}
		desired := edits.Apply(d, tc.audit)
		written := desired.GetResources()["r"]
		if pinned := value.Get(written.GetResource(), resource.VersionPath).GetStringValue() == "42"; pinned != tc.pinned {
			t.Errorf("%s: want a pin: %t, got %v", title, tc.pinned, written)
		}
		if err := edits.Verify(desired, tc.audit); err != nil {
			t.Errorf("%s: %v", title, err)
		}
		if tc.pinned {
			written.Resource = value.Without(written.GetResource(), resource.VersionPath)
			if err := edits.Verify(desired, tc.audit); !strings.Contains(fmt.Sprint(err), "is not pinned") {
				t.Errorf("%s: want an internal error without the pin, got %v", title, err)
			}
		}
	}
}
