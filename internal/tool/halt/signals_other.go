//go:build !unix

package halt

import (
	"os"
	"syscall"
)

// statuses holds the signals that are sent to end a Go program, with the exit
// status of each. On Windows, closing the console is SIGTERM.
var statuses = map[os.Signal]int{os.Interrupt: 130, syscall.SIGTERM: 143}
