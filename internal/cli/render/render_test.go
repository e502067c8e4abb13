package render

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

func TestFilesKeepUsersText(t *testing.T) {
	want := map[string]any{"text": "a\u0085b\x7f\u2028\U0001F600\n---\n\t\\U</", "yes": "0123", "size": 21474836480.0}
	body, err := structpb.NewStruct(want)
	path := filepath.Join(t.TempDir(), "a.yaml")
	if err != nil || write(path, []resource.Object{{Body: body}}) != nil {
		t.Fatal("cannot write the file")
	}
	var got map[string]any
	data, _ := os.ReadFile(path)
	if err := yaml.Unmarshal(data, &got); err != nil || !cmp.Equal(want, got) {
		t.Errorf("%v, -want +got:\n%s", err, cmp.Diff(want, got))
	}
}

func TestRelayAnswersOnlyARunningRender(t *testing.T) {
	r := &relay{sessions: map[string]*session{}}
	running, ended := r.begin(t.Context(), nil, Inputs{}), r.begin(t.Context(), nil, Inputs{})
	r.end(ended)
	for token, want := range map[string]codes.Code{running.token: codes.OK, ended.token: codes.PermissionDenied, "": codes.PermissionDenied} {
		input := resource.Object{Body: &structpb.Struct{}}
		input.SetText(value.Keys("token"), token)
		if _, err := r.RunFunction(t.Context(), &fnv1.RunFunctionRequest{Input: input.Body}); status.Code(err) != want {
			t.Errorf("token %q: want %v, got %v", token, want, err)
		}
	}
}

func TestUsersFilesOverrideTheCluster(t *testing.T) {
	config := func(name, from string) resource.Object {
		o := resource.New(resource.Ref{APIVersion: "v1", Kind: "ConfigMap", Name: name})
		o.SetText(value.Keys("data", "from"), from)
		return o
	}
	s := &session{inputs: Inputs{Require: func(context.Context, *fnv1.ResourceSelector) ([]resource.Object, error) {
		return []resource.Object{config("b", "cluster"), config("c", "cluster")}, nil
	}}}
	req := &fnv1.RunFunctionRequest{RequiredResources: map[string]*fnv1.Resources{"all": Answer([]resource.Object{config("a", "file"), config("c", "file")})}}
	err := s.answer(t.Context(), req, nil)
	want := Answer([]resource.Object{config("a", "file"), config("b", "cluster"), config("c", "file")})
	if diff := cmp.Diff(want, req.GetRequiredResources()["all"], protocmp.Transform()); err != nil || diff != "" {
		t.Errorf("%v, -want +got:\n%s", err, diff)
	}
}
