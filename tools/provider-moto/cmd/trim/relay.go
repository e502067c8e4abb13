package main

import (
	"context"
	"path"
	"strings"
	"sync"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/functionpreserve/function-preserve/tools/provider-moto/config"
)

// A message keeps all that it is sent as unknown fields.
type message = emptypb.Empty

type relay struct {
	provider *grpc.ClientConn

	mu sync.Mutex
	// answers is by method and request.
	answers map[string]*message
}

func (r *relay) handle(_ any, stream grpc.ServerStream) error {
	method, _ := grpc.MethodFromServerStream(stream)
	if !strings.HasPrefix(method, "/tfplugin") {
		return nil // The plugin system's own calls, one of which would stop the provider.
	}
	in, out := &message{}, &message{}
	err := stream.RecvMsg(in)
	if err != nil {
		return err
	}
	switch path.Base(method) {
	case "GetSchema", "GetResourceIdentitySchemas", "PrepareProviderConfig", "Configure":
		out, err = r.once(stream.Context(), method, in)
	default:
		err = r.provider.Invoke(stream.Context(), method, in, out)
	}
	if err != nil {
		return err
	}
	return stream.SendMsg(out)
}

// once answers a slow call that is the same in every run.
func (r *relay) once(ctx context.Context, method string, in *message) (*message, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	key := method + string(in.ProtoReflect().GetUnknown())
	if r.answers[key] == nil {
		out := &message{}
		if err := r.provider.Invoke(ctx, method, in, out); err != nil {
			return nil, err
		}
		out.ProtoReflect().SetUnknown(trim(out.ProtoReflect().GetUnknown()))
		r.answers[key] = out
	}
	return r.answers[key], nil
}

// trim drops each map entry whose key is an AWS type that we do not have.
func trim(fields []byte) (kept []byte) {
	for len(fields) > 0 {
		_, _, size := protowire.ConsumeField(fields)
		if name := key(fields[:size]); !strings.HasPrefix(name, "aws_") || config.Has(name) {
			kept = append(kept, fields[:size]...)
		}
		fields = fields[size:]
	}
	return kept
}

// key returns the first string in a field, which is the key of a map entry.
func key(field []byte) string {
	_, _, tag := protowire.ConsumeTag(field)
	entry, _ := protowire.ConsumeBytes(field[tag:])
	if len(entry) == 0 {
		return ""
	}
	key, _ := protowire.ConsumeString(entry[1:])
	return key
}
