// Package gen prints Go from plans. It runs in a helper inside the user's
// package, so it sees the very plans that the program will make.
//
// It prints fast paths only. What a function takes for granted is defined in
// package genshape, and what it calls is in package genrt.
package gen

import (
	"fmt"
	"go/format"
	"reflect"
	"slices"
	"strings"

	"github.com/godwit-codec/godwit/internal/gen/helper"
	"github.com/godwit-codec/godwit/internal/gen/job"
	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/plan"
)

// Generate returns the file that r asks for. types go with r.Types, and
// pkgPath is the path of their package as reflection has it.
func Generate(r *job.Request, pkgPath string, types []reflect.Type) (*job.Result, error) {
	f := &file{scope: newScope(r, pkgPath), suffix: r.Suffix}
	var units []*unit
	for _, name := range r.Formats {
		u, err := newUnit(f, name, r)
		if err != nil {
			return nil, err
		}
		for i, t := range types {
			if err := u.addType(r.Types[i], t); err != nil {
				return nil, err
			}
		}
		u.print()
		if len(u.funcs) > 0 {
			units = append(units, u)
		}
	}
	source, err := f.assemble(r, units)
	return &job.Result{Source: source, Skipped: f.skipped.lines(), Notes: f.notes.lines()}, err
}

// A file is the output while it is printed.
type file struct {
	*scope
	suffix         string
	skipped, notes report
}

// A report gathers remarks, and the formats that each applies to.
type report struct {
	remarks []string
	formats map[string][]string
}

func (r *report) add(format, remark string) {
	if r.formats == nil {
		r.formats = map[string][]string{}
	}
	if r.formats[remark] == nil {
		r.remarks = append(r.remarks, remark)
	}
	if !slices.Contains(r.formats[remark], format) {
		r.formats[remark] = append(r.formats[remark], format)
	}
}

func (r *report) lines() (lines []string) {
	for _, remark := range r.remarks {
		lines = append(lines, remark+" ("+strings.Join(r.formats[remark], ", ")+")")
	}
	return lines
}

// addType asks for the functions of one of the request's types.
func (u *unit) addType(request job.Type, t reflect.Type) error {
	if request.IfStruct && t.Kind() != reflect.Struct {
		return nil
	}
	if request.Unportable != "" {
		u.skipped.add(u.name, request.Name+": "+request.Unportable)
		return nil
	}
	encoding, decoding := u.encoding.Encoding.Node(t), u.decoding.Decoding.Node(t)
	if err := encoding.Check(); err != nil && decoding.Check() != nil && isHopeless(encoding, map[*plan.Node]bool{}) {
		why := strings.TrimPrefix(u.encoding.Finish(err).Error(), u.name+": ")
		if request.Asked {
			return fmt.Errorf("type %s cannot be serialized in %s: %s", request.Name, u.name, why)
		}
		u.skipped.add(u.name, request.Name+": "+why)
		return nil
	}
	for _, d := range u.directions {
		n := encoding
		if d.decodes {
			n = decoding
		}
		if why := u.refusal(d, n); why != "" {
			u.notes.add(u.name, request.Name+": "+why)
		} else if shape.IsContainer(n) || shape.IsLeaf(n) {
			u.function(d, n).offered = true
		}
	}
	return nil
}

// isHopeless reports whether n leads to an unsupported type other than an
// interface, which the program may well give a union.
func isHopeless(n *plan.Node, seen map[*plan.Node]bool) bool {
	if n == nil || seen[n] {
		return false
	}
	seen[n] = true
	if n.Kind == plan.Unsupported {
		return n.Type.Kind() != reflect.Interface
	}
	children := append(shape.Children(n), n.Key, n.Elem)
	if n.Kind == plan.Struct && n.Layout.CatchAll != nil {
		children = append(children, n.Layout.CatchAll.Node)
	}
	return slices.ContainsFunc(children, func(child *plan.Node) bool { return isHopeless(child, seen) })
}

// assemble returns the formatted file.
func (f *file) assemble(r *job.Request, units []*unit) (string, error) {
	var body code
	body.line("const _ = %s.UpgradeGodwitOrRunGodwitGenAgainV2\n", f.genrt())
	if len(units) > 0 {
		body.open("func init()")
		for _, u := range units {
			u.register(&body)
		}
		body.close()
	}
	for _, u := range units {
		for _, fn := range u.funcs {
			body.line("\n%s", fn.source)
		}
	}
	constraint := "!godwit.safe"
	if r.BuildTags != "" {
		constraint += " && (" + r.BuildTags + ")"
	}
	text := body.String()
	if err := f.checkPredeclared(text); err != nil {
		return "", err
	}
	source, err := format.Source(fmt.Appendf(nil, "%s\n\n//go:build %s\n\npackage %s\n\n%s\n%s",
		helper.GeneratedHeader, constraint, r.Package, f.importBlock(text), text))
	if err != nil {
		return "", fmt.Errorf("the generated code does not parse: %w", err)
	}
	return string(source), nil
}
