package plane

import (
	"context"
	"fmt"
	"io"
	"net"
	"os/exec"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

// A Process is a server that the plane runs.
type Process struct {
	// Path is relative to the plane's programs, unless it is absolute.
	Path string
	// Env is all of its environment, besides the plane's kubeconfig and certificates.
	Args, Env []string
	// Address is where it listens, if it does.
	Address string
	// Tee gets a copy of its log. Optional.
	Tee io.Writer

	output io.Writer
	cmd    *exec.Cmd
}

// Start runs the server and waits until it listens.
func (p *Process) Start(ctx context.Context) error {
	// The server outlives the test that starts it again.
	cmd := exec.CommandContext(context.WithoutCancel(ctx), p.Path, p.Args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = p.Env, p.output, p.output
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("cannot start %s; make builds it: %w", p.Path, err)
	}
	if p.cmd = cmd; p.Address == "" {
		return nil
	}
	err := wait.PollUntilContextTimeout(ctx, 20*time.Millisecond, patience, true, func(ctx context.Context) (bool, error) {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", p.Address)
		return err == nil && conn.Close() == nil, nil
	})
	if err != nil {
		return fmt.Errorf("%s does not listen: %w", p.Path, err)
	}
	return nil
}

// Running reports whether the server has been started, and not killed since.
func (p *Process) Running() bool { return p.cmd != nil }

// Kill ends the server with no warning.
func (p *Process) Kill() error {
	if p.cmd == nil {
		return nil
	}
	err := p.cmd.Process.Kill()
	_ = p.cmd.Wait() // It reports the signal.
	p.cmd = nil
	return err
}

// FreeAddress returns a port on loopback that nothing listens on.
func FreeAddress(ctx context.Context) (string, error) {
	l, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return l.Addr().String(), l.Close()
}

// Port returns the port of an address.
func Port(address string) string {
	_, port, _ := net.SplitHostPort(address)
	return port
}
