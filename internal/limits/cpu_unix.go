//go:build unix

package limits

import (
	"syscall"
	"time"
)

func processCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for other arguments.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
