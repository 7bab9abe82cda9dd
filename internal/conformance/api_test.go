package conformance_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/compact"
)

// membersOf lists the exported fields and methods of T.
func membersOf[T any]() (members []string) {
	t := reflect.TypeFor[T]()
	if t.Kind() == reflect.Struct {
		for f := range t.Fields() {
			if f.IsExported() {
				members = append(members, f.Name+" "+f.Type.String())
			}
		}
	}
	// The type of a method value has no receiver, whose name is internal.
	v := reflect.New(t)
	if t.Kind() == reflect.Interface {
		for m := range t.Methods() {
			members = append(members, m.Name+" "+m.Type.String())
		}
	}
	for m, bound := range v.Methods() {
		members = append(members, m.Name+" "+bound.Type().String())
	}
	return members
}

// These public names are aliases of internal types, which apidiff does not look into.
func TestAliasesKeepTheirMembers(t *testing.T) {
	const (
		writes = "WriteBool func(bool); WriteFloat32 func(float32); WriteFloat64 func(float64); WriteInt func(int64); " +
			"WriteInt8 func(int8); WriteString func(string); WriteUint func(uint64); WriteUint8 func(uint8)"
		reads = "ReadBool func() (bool, error); ReadFloat32 func() (float32, error); ReadFloat64 func() (float64, error); " +
			"ReadInt func() (int64, error); ReadInt8 func() (int8, error); ReadString func() (string, error); " +
			"ReadUint func() (uint64, error); ReadUint8 func() (uint8, error)"
	)
	for _, alias := range []struct {
		got  []string
		want string
	}{
		{membersOf[godwit.Error](), "Path string; Offset int64; Err error; Format string; Type reflect.Type; Found string; " +
			"Detail string; Line int; Column int; Error func() string; Unwrap func() error"},
		{membersOf[godwit.Tag](), "Number uint64; Content interface {}"},
		{membersOf[godwit.Ext](), "Number int; Data []uint8"},
		{membersOf[godwit.Kind](), "String func() string"},
		{membersOf[compact.BinaryWriter](), writes},
		{membersOf[compact.BinaryReader](), reads},
		{membersOf[compact.Writer](), "Buf []uint8; Bytes func() []uint8; Reset func(); " + writes},
		{membersOf[compact.Reader](), "Len func() int; " + reads + "; Reset func([]uint8)"},
	} {
		if got := strings.Join(alias.got, "; "); got != alias.want {
			t.Errorf("\n got %s\nwant %s", got, alias.want)
		}
	}
}
