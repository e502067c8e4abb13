//go:build unix

package render

import (
	"os/exec"
	"syscall"
)

// shield keeps the terminal's interrupt from a command.
func shield(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }
