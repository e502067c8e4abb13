// Package render runs the real crossplane render, and returns the request that the preserve
// step would have had.
//
// The command prints too little for that: not the context, not the connection details, and
// not what a function requires. So it is given a Composition whose steps all call a relay in
// this process. The relay answers requirements from the cluster, passes each call on to the
// step's own function, and keeps the request that reaches the place of the preserve step.
package render

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Options are what all the renders of a plan share.
type Options struct {
	Composition manifest.Composition
	// Functions is the path of the Functions, as for crossplane render.
	Functions string
	// Flags are the user's, for crossplane render.
	Flags []string
	// Parallel is how many renders may run at once.
	Parallel int
}

// Inputs are what one render sees.
type Inputs struct {
	XRD, XR  resource.Object
	Composed []resource.Object
	// Secrets has the connection details and the steps' credentials.
	Secrets []resource.Object
	// Require returns what a step requires.
	Require func(context.Context, *fnv1.ResourceSelector) ([]resource.Object, error)
	// CannotCheck is told of what the request does not show.
	CannotCheck func(note string)
}

// An Error is a render that failed.
type Error struct {
	// Summary is safe to print.
	Summary string
	// Output is that of the command, in which a function may quote a secret.
	Output string
}

func (e *Error) Error() string { return e.Summary }

// A Renderer has the functions of a Composition running. It is safe for concurrent use.
type Renderer struct {
	Options

	program   string
	functions *functions
	relay     *relay
	turns     chan struct{}
	// missed counts the renders that failed before any had reached the relay.
	missed atomic.Int32
}

// maxMisses ends the trying. If the renderer cannot reach the relay, each render waits for its timeout.
const maxMisses = 3

// Start starts the functions. The caller must call Stop, unless there is an error.
func Start(ctx context.Context, o Options) (*Renderer, error) {
	if i := slices.IndexFunc(o.Flags, isFlag("-o", "--observed-resources", "-a", "--function-annotations")); i >= 0 {
		flag, _, _ := strings.Cut(o.Flags[i], "=")
		return nil, errors.Errorf("cannot pass %s to crossplane render: the observed resources come from the cluster, and annotations from --functions", flag)
	}
	program, err := exec.LookPath("crossplane")
	if err != nil {
		return nil, errors.Wrap(err, "--cluster needs the Crossplane CLI")
	}
	r := &Renderer{Options: o, program: program, turns: make(chan struct{}, o.Parallel)}
	if r.functions, err = startFunctions(ctx, o.Functions, o.Composition.Steps()); err != nil {
		return nil, err
	}
	// Unless it is given a binary, render runs Crossplane in a container.
	if r.relay, err = startRelay(ctx, r.functions, !slices.ContainsFunc(o.Flags, isFlag("--crossplane-binary"))); err != nil {
		r.functions.stop()
		return nil, err
	}
	return r, nil
}

// isFlag returns a test for an argument that is one of some flags, with or without a value.
func isFlag(flags ...string) func(string) bool {
	return func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		shortWithValue := len(arg) > 2 && slices.Contains(flags, arg[:2]) // As in -oFILE.
		return shortWithValue || slices.Contains(flags, name)
	}
}

// Stop ends what Start began.
func (r *Renderer) Stop() {
	r.relay.server.Stop()
	r.functions.stop()
}

// Render returns the request of the preserve step, or of one after the last if there is none.
func (r *Renderer) Render(ctx context.Context, w Inputs) (*fnv1.RunFunctionRequest, error) {
	select {
	case r.turns <- struct{}{}:
		defer func() { <-r.turns }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	cannotReachRelay := !r.relay.reached.Load() && r.missed.Load() >= maxMisses
	if ctx.Err() != nil || cannotReachRelay {
		return nil, &Error{Summary: "it was not tried, because the first renders all failed before they called a step"}
	}
	// The files have Secrets. Only this user can enter the directory.
	dir, err := os.MkdirTemp("", "function-preserve-")
	if err != nil {
		return nil, errors.Wrap(err, "cannot make a temporary directory")
	}
	defer os.RemoveAll(dir) //nolint:errcheck // Nothing more could be done.

	s := r.relay.begin(ctx, r.Composition.Steps(), w)
	defer r.relay.end(s)
	args := []string{"render"}
	for i, file := range []struct {
		flag    string
		objects []resource.Object
	}{
		{"", []resource.Object{w.XR}},
		{"", []resource.Object{forRender(r.Composition, w.XR, s.pipeline())}},
		{"", []resource.Object{r.relay.function()}},
		{"--xrd=", []resource.Object{w.XRD}},
		{"--observed-resources=", w.Composed},
		// Crossplane looks up any Secret among these, and the user's own files override them.
		{"--required-resources=", w.Secrets},
	} {
		path := filepath.Join(dir, fmt.Sprint(i, ".yaml"))
		if err := write(path, file.objects); err != nil {
			return nil, errors.Wrap(err, "cannot write a temporary file")
		}
		args = append(args, file.flag+path)
	}

	var output bytes.Buffer
	cmd := exec.CommandContext(ctx, r.program, append(args, r.Flags...)...) //nolint:gosec // The flags are the user's own.
	// If it were killed, the command would leave its container behind. It ends by itself once the relay refuses its calls.
	ignoreTerminalSignals(cmd)
	cmd.Cancel, cmd.WaitDelay = nil, patience
	cmd.Stderr = &output
	err = cmd.Run()
	req, failure := s.result()
	if err == nil && req != nil {
		return req, nil
	}
	if !r.relay.reached.Load() {
		r.missed.Add(1)
		failure = "crossplane render failed before it called a step"
	}
	return nil, &Error{cmp.Or(failure, "crossplane render failed"), strings.ReplaceAll(output.String(), dir, "")}
}

// forRender returns the Composition with other steps.
func forRender(c manifest.Composition, xr resource.Object, steps []*structpb.Value) resource.Object {
	copied := resource.Object{Body: proto.CloneOf(c.Body)}
	value.Set(copied.Body, value.Keys("spec", "pipeline"), structpb.NewListValue(&structpb.ListValue{Values: steps}))
	copied.SetText(value.Keys("spec", "mode"), cmp.Or(c.Text("spec", "mode"), "Pipeline")) // The API server's default.
	// Unlike Crossplane, render checks the selector of an XR that has long chosen its Composition.
	if labels := value.Fields(xr.CrossplaneField("compositionSelector"))["matchLabels"]; labels != nil {
		value.Set(copied.Body, value.Keys("metadata", "labels"), labels)
	}
	return copied
}

// write writes a YAML stream. JSON is YAML, once the characters that YAML folds or refuses are escaped.
func write(path string, objects []resource.Object) error {
	var b bytes.Buffer
	for _, o := range objects {
		data, err := json.Marshal(o.Body.AsMap())
		if err != nil {
			return err
		}
		b.WriteString("---\n")
		for _, r := range string(data) {
			if r < unicode.MaxASCII {
				b.WriteRune(r)
			} else {
				fmt.Fprintf(&b, `\U%08x`, r)
			}
		}
		b.WriteByte('\n')
	}
	return os.WriteFile(path, b.Bytes(), 0o600)
}
