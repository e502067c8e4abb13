package cli

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"net"
	"strings"
	"testing"
	"text/template"
	"time"

	fnv1beta1 "github.com/crossplane/function-sdk-go/proto/v1beta1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"sigs.k8s.io/yaml"
)

// A templater is a function whose input is a template of its response. It speaks only the older protocol.
type templater struct {
	fnv1beta1.UnimplementedFunctionRunnerServiceServer

	// called gets each call, which then never ends, unless it is nil.
	called chan struct{}
	// isDown answers as a server that has gone does.
	isDown bool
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
	if f.isDown {
		return nil, status.Error(codes.Unavailable, "connection refused")
	}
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
