//go:build unix

package halt

import (
	"os"
	"syscall"
)

// statuses holds the signals that are sent to end a Go program, with the exit status of each.
var statuses = map[os.Signal]int{
	syscall.SIGHUP: 129, syscall.SIGINT: 130, syscall.SIGQUIT: 131, syscall.SIGABRT: 134, syscall.SIGTERM: 143,
}
