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
	path      string
	args, env []string
	address   string
	output    io.Writer

	cmd *exec.Cmd
}

// Start runs the server and waits until it listens.
func (p *Process) Start(ctx context.Context) error {
	// The server outlives the test that starts it again.
	cmd := exec.CommandContext(context.WithoutCancel(ctx), p.path, p.args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = p.env, p.output, p.output
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("cannot start %s; make e2e builds it: %w", p.path, err)
	}
	p.cmd = cmd
	err := wait.PollUntilContextTimeout(ctx, 20*time.Millisecond, patience, true, func(ctx context.Context) (bool, error) {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", p.address)
		return err == nil && conn.Close() == nil, nil
	})
	if err != nil {
		return fmt.Errorf("%s does not listen: %w", p.path, err)
	}
	return nil
}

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

func freeAddress(ctx context.Context) (string, error) {
	l, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return l.Addr().String(), l.Close()
}
