//go:build linux || darwin || dragonfly || freebsd || netbsd || openbsd

package main

import (
	"os"
	"syscall"
	"unsafe"
)

// isTerminalDevice asks a character device for the size of its window, which only a terminal has.
func isTerminalDevice(device *os.File) (answered bool) {
	raw, err := device.SyscallConn()
	return err == nil && raw.Control(func(fd uintptr) {
		// The kernel writes a struct winsize, which is four 16-bit numbers.
		var size [4]uint16
		_, _, errno := syscall.Syscall(syscall.SYS_IOCTL, fd, syscall.TIOCGWINSZ, uintptr(unsafe.Pointer(&size)))
		answered = errno == 0
	}) == nil && answered
}
