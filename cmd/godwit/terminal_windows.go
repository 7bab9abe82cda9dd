package main

import (
	"os"
	"syscall"
)

// isTerminalDevice reports whether a character device is a console.
func isTerminalDevice(device *os.File) bool {
	return syscall.GetConsoleMode(syscall.Handle(device.Fd()), new(uint32)) == nil
}
