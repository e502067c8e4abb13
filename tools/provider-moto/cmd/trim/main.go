// Command trim runs the Terraform AWS provider, and passes OpenTofu's calls to it. It
// cuts the schema down to our resources, because parsing all of it makes each run of
// OpenTofu take most of a minute.
//
//	trim ADDRESS TERRAFORM_PROVIDER
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
)

// handshake tells a Terraform provider that it is run as a plugin.
const handshake = "TF_PLUGIN_MAGIC_COOKIE=d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2"

func main() {
	if err := run(context.Background(), os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, args []string) error {
	if len(args) != 2 {
		return errors.New("usage: trim ADDRESS TERRAFORM_PROVIDER")
	}
	socket, err := start(ctx, args[1])
	if err != nil {
		return err
	}
	provider, err := grpc.NewClient("unix://"+socket, grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(256<<20)))
	if err != nil {
		return err
	}
	l, err := new(net.ListenConfig).Listen(ctx, "tcp", args[0])
	if err != nil {
		return err
	}
	r := &relay{provider: provider, answers: map[string]*message{}}
	return grpc.NewServer(grpc.UnknownServiceHandler(r.handle)).Serve(l)
}

// start runs the provider until this process ends, and returns its socket.
func start(ctx context.Context, path string) (string, error) {
	cmd := exec.CommandContext(ctx, path) //nolint:gosec // The test suite names the program.
	cmd.Env = append(os.Environ(), handshake)
	runtime.LockOSThread() // Pdeathsig is tied to the thread.
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return "", err
	}
	if err := cmd.Start(); err != nil {
		return "", err
	}
	line, err := bufio.NewReader(out).ReadString('\n')
	// It prints VERSION|PROTOCOL|unix|SOCKET|grpc.
	if parts := strings.Split(line, "|"); len(parts) > 3 {
		return parts[3], nil
	}
	return "", errors.Join(fmt.Errorf("no handshake from %s", path), err)
}
