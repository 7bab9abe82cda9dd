package plan

import (
	"reflect"
	"slices"
	"strings"
)

// PositionalFields plans a struct for a format without names: its own fields
// in order, unexported ones too. An embedded struct is a field like any other.
func PositionalFields(b *Builder, n *Node) {
	l := n.Layout
	l.AsArray = true
	for i := range n.Type.NumField() {
		switch f := n.Type.Field(i); {
		case isMarker(f.Name):
			n.refuseFormOfWhole(b.tagOf(&f).Form)
		case b.tagOf(&f).Skip:
			l.LeftOut = append(l.LeftOut, LeftOut{GoName: f.Name, Why: taggedOut})
		case isLock(f.Type):
			l.LeftOut = append(l.LeftOut, LeftOut{GoName: f.Name, Why: "a lock"})
		case !f.IsExported() && isStandard(f.PkgPath):
			n.Refuse("the type has private state from package " + f.PkgPath + ", whose layout can change with Go")
			return
		default:
			l.Fields = append(l.Fields, &Field{
				Label: Label{Name: f.Name}, GoName: f.Name, Position: len(l.Fields),
				Node: b.fieldNode(f.Type, b.tagOf(&f).Form, Held), Owner: n.Type, Index: f.Index, Offset: f.Offset,
			})
		}
	}
	l.Keyed = l.Fields
	l.index(b.Traits)
}

// PrivateField returns the name of a field of the struct t that a positional
// format writes and the others drop for being unexported, or "".
func (b *Builder) PrivateField(t reflect.Type) string {
	for i := range t.NumField() {
		switch f := t.Field(i); {
		case isMarker(f.Name), b.tagOf(&f).Skip, isLock(f.Type):
		case f.Anonymous && f.Type.Kind() == reflect.Struct:
			if name := b.PrivateField(f.Type); name != "" {
				return name
			}
		case !f.IsExported():
			return f.Name
		}
	}
	return ""
}

func isLock(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.PkgPath() == "sync" && slices.Contains([]string{"Mutex", "RWMutex", "Locker"}, t.Name())
}

// standardRoots are the first elements of the standard library's import paths.
// The absence of a dot would not do, since a module may be named "shop".
const standardRoots = " archive bufio bytes cmp compress container context crypto database debug embed encoding" +
	" errors expvar flag fmt go hash html image index internal io iter log maps math mime net os path plugin" +
	" reflect regexp runtime simd slices sort strconv strings structs sync syscall testing text time unicode" +
	" unique uuid vendor weak "

func isStandard(pkgPath string) bool {
	root, _, _ := strings.Cut(pkgPath, "/")
	return strings.Contains(standardRoots, " "+root+" ")
}
