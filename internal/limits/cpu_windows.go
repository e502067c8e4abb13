package limits

import (
	"syscall"
	"time"
)

func processCPU() time.Duration {
	// Neither call fails for the current process.
	var created, exited, kernel, user syscall.Filetime
	self, _ := syscall.GetCurrentProcess()
	_ = syscall.GetProcessTimes(self, &created, &exited, &kernel, &user)
	return duration(kernel) + duration(user)
}

// duration reads a span of time. Filetime.Nanoseconds would take it for a date.
func duration(span syscall.Filetime) time.Duration {
	ticks := int64(span.HighDateTime)<<32 | int64(span.LowDateTime)
	return time.Duration(ticks) * 100 * time.Nanosecond
}
