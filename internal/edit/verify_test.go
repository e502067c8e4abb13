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
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

func TestVerify(t *testing.T) {
	state := func(spec string) *fnv1.State {
		return &fnv1.State{Resources: map[string]*fnv1.Resource{"r": {Resource: sdk.MustStructJSON(`{"kind": "A", "spec": ` + spec + `}`)}}}
	}
	tree := diff.Compare(resource.NewSet(&fnv1.RunFunctionRequest{
		Desired:  state(`{"password": "new", "tag": "new", "copy": "new", "url": "a://u:new@h", "env": [{"name": "a", "valueFrom": {"a": "b"}}]}`),
		Observed: state(`{"password": "pw-live", "copy": "a pw-live", "env": [{"name": "a", "value": "b"}], "pwd": [{"key": "pw-live"}]}`),
	}, nil, limits.NewCall(t.Context())), func(_ *resource.Resource, text string) string { return text }).Composed[0]
	at := func(key string) *diff.Node { return tree.Root.At("spec", key) }
	substitute := func(key, result string, start int, reach Reach) Edit {
		return Edit{Action: Substitute, Node: at(key), Value: structpb.NewStringValue(result), Substitutions: []Substitution{
			{Span: scan.Span{Start: start, End: start + len("new"), Label: "u"}, With: "pw-live", Reach: reach},
		}}
	}
	const reach, live = "beyond its reach", "is not the live value"
	for name, tc := range map[string]struct {
		edit Edit
		want string
	}{
		"InAPasswordField":     {edit: substitute("password", "pw-live", 0, SecretField)},
		"WhereItIsAlready":     {edit: substitute("copy", "pw-live", 0, AlreadyThere)},
		"InAURL":               {edit: substitute("url", "a://u:pw-live@h", 6, URLPassword)},
		"TagIsNoSecretPlace":   {substitute("tag", "pw-live", 0, SecretField), reach},
		"TagDoesNotHaveIt":     {substitute("tag", "pw-live", 0, AlreadyThere), reach},
		"TagIsNoURL":           {substitute("tag", "pw-live", 0, URLPassword), reach},
		"TagIsNoPlaceholder":   {substitute("tag", "pw-live", 0, Placeholder), reach},
		"PasswordIsNotPublic":  {substitute("tag", "pw-live", 0, Public), reach},
		"TagIsNoHash":          {substitute("tag", "pw-live", 0, NewHash), reach},
		"TagHasNoOldPassword":  {substitute("tag", "pw-live", 0, Rotation), reach},
		"NoReach":              {substitute("password", "pw-live", 0, 0), reach},
		"MoreThanItDeclares":   {substitute("password", "pw-live and more", 0, SecretField), reach},
		"BorrowsAnotherValue":  {Edit{Action: Borrow, Node: at("tag"), Source: tree.Live, Path: value.Keys("kind"), Value: at("password").Live}, live},
		"KeepsADisplacedValue": {Edit{Action: Keep, Node: at("env").Children[0].Children[1]}, live},
		"OmitsARenderedValue":  {Edit{Action: Omit, Node: at("tag")}, live},
		"RecordsElsewhere":     {Edit{Action: Record, Resource: tree.Resource, Path: value.Keys("spec", "tag")}, live},
		"PutsBackARender":      {Edit{Action: PutBack, Resource: tree.Resource}, live},
		"WithholdsALiveOne":    {Edit{Action: Withhold, Resource: tree.Resource}, live},
		"ComposesAnotherKey":   {Edit{Action: Compose, Resource: tree.Resource}, live},
		"OffersASecretName":    {Edit{Node: at("pwd").Children[0], Findings: []finding.Finding{{Allow: "r:spec.pwd[key=pw-live]="}}}, "would print a secret"},
		"Quotes":               {Edit{Node: at("password"), Findings: []finding.Finding{{Live: "pw-live"}}}, "would print a secret"},
	} {
		edits := NewList(policy.Approvals{Call: tree.Call()})
		edits.Add(tc.edit)
		if err := edits.Verify(); (err == nil) != (tc.want == "") || !strings.Contains(fmt.Sprint(err), tc.want) || strings.Contains(fmt.Sprint(err), "pw-") {
			t.Errorf("%s: want %q and no secret, got %v", name, tc.want, err)
		}
	}
}
