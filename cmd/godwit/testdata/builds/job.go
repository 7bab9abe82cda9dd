// Package builds has types that differ between builds in every way that the generator knows of.
package builds

import (
	"math/bits"
	"os"
	"syscall"
	"unsafe"

	. "example.com/builds/dep"
)

type Plain struct {
	Name string
	Mode os.FileMode
	Sum  [sumSize]byte
	Box  Box[int]
}

const sumSize = 2 * 4

type Job struct {
	Name    string
	Usage   *syscall.Rusage
	Attr    []syscall.SysProcAttr `json:"-"`
	Handle  Handle                `json:",omitempty"`
	Alias   Alias                 `json:",omitempty"`
	ByKey   map[Handle]string
	Handles Handles
	Names   [slots]string
	Later   [second]int16
	Word    [bits.UintSize / 8]int16
	Size    [unsafe.Sizeof(uintptr(0))]int16
	Boxed   Box[Alias]
	Inner   struct{ State State }
	Remote  Remote
	Foreign Foreign
}

type (
	Handles  []Alias
	Copy     Job
	Restated State
	Embeds   struct{ *State }
	Promotes struct{ Remote }
	Literal  = struct{ Alias Alias }
)

type Box[T any] struct{ Value T }

const (
	first = slots + iota
	second
)
