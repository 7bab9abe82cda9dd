package json_test

import "github.com/godwit-codec/godwit/internal/testkit/jsondice"

type (
	Shout  = jsondice.Shout
	Size   = jsondice.Size
	Inner  = jsondice.Inner
	Middle = jsondice.Middle
	Outer  = jsondice.Outer
	Tree   = jsondice.Tree
)

var (
	errQuiet = jsondice.ErrQuiet
	typesOf  = jsondice.TypesOf
)

type dice struct{ jsondice.Dice }

func newDice(seed uint64) dice { return dice{jsondice.New(seed)} }

func pick[T any](d dice, from []T) T { return jsondice.Pick(d.Rand, from) }
