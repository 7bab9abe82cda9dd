//go:build !(linux || darwin || dragonfly || freebsd || netbsd || openbsd || windows)

package main

import "os"

// isTerminalDevice takes any character device but the null one for a terminal, since it cannot ask.
func isTerminalDevice(device *os.File) bool {
	null, err := os.Stat(os.DevNull)
	return err != nil || !os.SameFile(statOf(device), null)
}
