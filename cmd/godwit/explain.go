package main

import (
	"flag"
	"fmt"
	"go/build"
	"go/token"
	"path"
	"reflect"
	"strings"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/gen/helper"
)

var explainCommand = &command{
	name:      "explain",
	arguments: "-format F [-names STYLE] [-tags LIST] PACKAGE.Type",
	summary:   "show how a Go type is serialized",
	help: `Explain shows a type as a format sees it: the key, options and hook of each
field, the fields that are left out and why, and the engine's bytecode.

PACKAGE is a folder or an import path, as in ./shop.Order or net/url.URL. A bare
Type is looked for in the current folder. A generic type needs its arguments, as
in './shop.Page[Order]'.

Run it inside a module that requires Godwit. It builds the package with a helper
added, which runs the initialization of the package's imports. No option but
-names is applied; for the others, call Explain on a godwit.Codec.
`,
	setup: func(flags *flag.FlagSet) action {
		format := flags.String("format", "", "the `format`: json, cbor, msgpack, binc, simple, compact or kv")
		tags := flags.String("tags", "", "build tags, as a comma-separated `list`")
		var names godwit.NameStyle
		namesFlag(flags, &names)
		return func(c *console, args []string) error {
			if *format == "" || len(args) != 1 {
				return usagef("want -format and one type")
			}
			f, err := formatNamed(*format)
			if err != nil {
				return err
			}
			text, err := explainType(f, names, args[0], *tags)
			if err == nil {
				_, err = c.stdout.Write(text)
			}
			return err
		}
	},
}

// A typeName is PACKAGE.Type[arguments], taken apart.
type typeName struct{ pattern, name, arguments string }

func parseTypeName(text string) (typeName, error) {
	t := typeName{pattern: ".", name: text}
	if i := strings.IndexByte(text, '['); i >= 0 {
		t.name, t.arguments = text[:i], text[i:]
	}
	if i := strings.LastIndexByte(t.name, '.'); i >= 0 {
		t.pattern, t.name = t.name[:i], t.name[i+1:]
		if t.pattern == "" {
			t.pattern = "."
		}
	}
	if !token.IsIdentifier(t.name) || t.arguments != "" && !strings.HasSuffix(t.arguments, "]") {
		return t, usagef("%q is not of the form PACKAGE.Type", text)
	}
	return t, nil
}

func explainType(f godwit.Format, names godwit.NameStyle, text, tags string) ([]byte, error) {
	t, err := parseTypeName(text)
	if err != nil {
		return nil, err
	}
	owner, err := helper.Load(".", t.pattern, tags)
	if err != nil {
		return nil, err
	}
	result, err := owner.Run(explainHelper(f, names, t.name+t.arguments))
	if err == nil || build.IsLocalImport(t.pattern) || !token.IsExported(t.name) {
		return result, err
	}
	// No helper can be added to the standard library or to another module, but
	// the package in the current folder can import them.
	here, hereErr := helper.Load(".", ".", tags)
	if hereErr != nil {
		return nil, fmt.Errorf("%w\nfor a type from outside your module, run this in the folder of one of your packages", err)
	}
	if here.ImportPath == owner.ImportPath {
		return nil, err
	}
	program := explainHelper(f, names, "godwitHelperOwner."+t.name+t.arguments)
	program.Imports["godwitHelperOwner"] = owner.ImportPath
	return here.Run(program)
}

func explainHelper(f godwit.Format, names godwit.NameStyle, typeExpression string) helper.Helper {
	call := fmt.Sprintf("godwitHelperDriver.Explain[%s](godwitHelperFormat.Format)", typeExpression)
	if names != 0 {
		call = fmt.Sprintf("godwitHelperDriver.ExplainNamed[%s](godwitHelperFormat.Format, %d)", typeExpression, names)
	}
	module := reflect.TypeFor[godwit.Format]().PkgPath()
	return helper.Helper{
		Imports: map[string]string{
			"godwitHelperDriver": path.Join(module, "genrt/driver"),
			"godwitHelperFormat": path.Join(module, f.String()),
		},
		Call: call,
	}
}
