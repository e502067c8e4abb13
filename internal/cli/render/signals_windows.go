package render

import (
	"os/exec"
	"syscall"
)

// ignoreTerminalSignals keeps the terminal's interrupt from a command.
func ignoreTerminalSignals(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
