package render

import (
	"os/exec"
	"syscall"
)

// shield keeps the terminal's interrupt from a command.
func shield(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
