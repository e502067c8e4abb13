package cli

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strings"
	"testing"
	"text/template"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	fnv1beta1 "github.com/crossplane/function-sdk-go/proto/v1beta1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/encoding/protojson"
	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// renderLikeCrossplane is as much of crossplane render as plan needs. The end-to-end suite has the real one.
func renderLikeCrossplane() {
	check := func(err error) {
		if err != nil {
			fmt.Fprintln(os.Stderr, "crossplane: error:", err)
			os.Exit(1)
		}
	}
	if slices.Contains(os.Args, "--no-such-flag") {
		check(errors.New("unknown flag"))
	}
	read := func(i int) []manifest.Document {
		docs, err := manifest.Read(os.Args[i][strings.Index(os.Args[i], "=")+1:], nil)
		check(err)
		return docs
	}
	xr, composition, function, composed, secrets := read(2)[0], manifest.Composition{Document: read(3)[0]}, read(4)[0], read(6), read(7)
	if xr.Annotation("crossplane.io/paused") == "true" {
		return
	}
	observed := &fnv1.State{Composite: &fnv1.Resource{Resource: xr.Body}, Resources: map[string]*fnv1.Resource{}}
	data := func(namespace, name string) map[string][]byte {
		all := map[string][]byte{}
		for _, s := range secrets {
			for _, key := range s.Secret().Keys() {
				if s.Namespace() == namespace && s.Name() == name {
					all[key] = []byte(s.Secret().Get(key))
				}
			}
		}
		return all
	}
	for _, d := range composed {
		observed.Resources[d.Annotation(resource.AnnotationKey)] = &fnv1.Resource{Resource: d.Body, ConnectionDetails: data(d.Namespace(), d.Text("spec", "writeConnectionSecretToRef", "name"))}
	}
	conn, err := grpc.NewClient(function.Annotation("render.crossplane.io/runtime-development-target"), grpc.WithTransportCredentials(insecure.NewCredentials()))
	check(err)
	rsp := &fnv1.RunFunctionResponse{}
	for _, step := range composition.Steps() {
		req := &fnv1.RunFunctionRequest{
			Observed: observed, Desired: rsp.GetDesired(), Context: rsp.GetContext(), Input: step.Input(),
			RequiredResources: map[string]*fnv1.Resources{}, Credentials: map[string]*fnv1.Credentials{},
		}
		for _, c := range step.Objects("credentials") {
			req.Credentials[c.Text("name")] = &fnv1.Credentials{Source: &fnv1.Credentials_CredentialData{
				CredentialData: &fnv1.CredentialData{Data: data(c.Text("secretRef", "namespace"), c.Text("secretRef", "name"))},
			}}
		}
		for asked, again := step.Requirements(), true; again; {
			for name := range asked {
				req.RequiredResources[name] = nil
			}
			rsp, err = fnv1.NewFunctionRunnerServiceClient(conn).RunFunction(context.Background(), req)
			check(err)
			for _, result := range rsp.GetResults() {
				check(fmt.Errorf("step %s: %s", step.Name(), result.GetMessage()))
			}
			asked, again = rsp.GetRequirements().GetResources(), false
			for name := range asked {
				_, answered := req.GetRequiredResources()[name]
				again = again || !answered
			}
		}
	}
}

// A templater is a function whose input is a template of its response. It speaks only the older protocol.
type templater struct {
	fnv1beta1.UnimplementedFunctionRunnerServiceServer

	// called gets each call, which then never ends, unless it is nil.
	called chan struct{}
}

func (f *templater) start(t *testing.T) (address string) {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	server := grpc.NewServer()
	fnv1beta1.RegisterFunctionRunnerServiceServer(server, f)
	go func() { _ = server.Serve(listener) }() // It ends with Stop.
	t.Cleanup(server.Stop)
	return listener.Addr().String()
}

func (f *templater) RunFunction(ctx context.Context, req *fnv1beta1.RunFunctionRequest) (*fnv1beta1.RunFunctionResponse, error) {
	if f.called != nil {
		f.called <- struct{}{}
		<-ctx.Done()
	}
	var (
		request  map[string]any
		rendered strings.Builder
		rsp      = &fnv1beta1.RunFunctionResponse{}
	)
	text, _ := protojson.Marshal(req)
	if err := json.Unmarshal(text, &request); err != nil {
		return nil, err
	}
	parsed, err := template.New("").Funcs(template.FuncMap{
		"random": func() string { return "Hd4s9" + rand.Text() + "cY6f" },
		"json":   func(v any) (string, error) { data, err := json.Marshal(v); return string(data), err },
		"now":    func() int64 { return time.Now().Unix() },
	}).Parse("{{ $xr := .observed.composite.resource }}" + req.GetInput().GetFields()["template"].GetStringValue())
	if err == nil {
		err = parsed.Execute(&rendered, request)
	}
	if err == nil {
		text, err = yaml.YAMLToJSON([]byte(rendered.String()))
	}
	if err == nil {
		err = protojson.Unmarshal(text, rsp)
	}
	return rsp, err
}
