package main

import (
	"syscall"
	"testing"
)

func TestExtendedAttributesStay(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "file", "old")
	if err := syscall.Setxattr("file", "user.note", []byte("kept"), 0); err != nil {
		t.Skip("the file system has no extended attributes:", err)
	}
	convertTo("file").check(t)
	wantFile(t, "file", "[1]\n")
	if _, err := syscall.Getxattr("file", "user.note", nil); err != nil {
		t.Error(err)
	}
}
