package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/godwit-codec/godwit"
	_ "github.com/godwit-codec/godwit/genrt/driver" // so that a vendored Godwit has it
	"github.com/godwit-codec/godwit/internal/gen/builds"
	"github.com/godwit-codec/godwit/internal/gen/helper"
	"github.com/godwit-codec/godwit/internal/gen/job"
	"github.com/godwit-codec/godwit/internal/gen/source"
	"github.com/godwit-codec/godwit/internal/tool/outfile"
)

const modulePath = helper.ModulePath

// genOptions are the command line of gen.
type genOptions struct {
	files                        []string
	formats, output              string
	types, include, exclude      string
	buildTags, runTags           string
	tagKeys, suffix, codecPath   string
	onlyJSON, toArray, omitEmpty choice
	names                        godwit.NameStyle
	check, verbose, compat, keep bool
}

// A choice is a boolean flag that may also be absent.
type choice struct{ given, value bool }

func (c *choice) String() string   { return "" }
func (c *choice) IsBoolFlag() bool { return true }

func (c *choice) Set(text string) (err error) {
	c.value, err = strconv.ParseBool(text)
	c.given = true
	return err
}

// A generation is a command line, applied to a package.
type generation struct {
	*genOptions
	pkg     *helper.Package
	source  *source.Package
	output  string
	old     []byte // what the output holds, if it is a regular file
	helper  helper.Helper
	request job.Request
	chosen  []source.Type // they go with the request's types
	builds  builds.Set    // that compile the output
}

func list(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })
}

func newGeneration(o *genOptions) (g *generation, err error) {
	g = &generation{genOptions: o}
	dir := "."
	for i, file := range o.files {
		if i > 0 && filepath.Dir(file) != dir {
			return nil, usagef("the files are not all in one folder")
		}
		dir = filepath.Dir(file)
	}
	g.pkg, err = helper.Load(dir, ".", strings.Join(list(o.runTags), ","))
	if err != nil {
		return nil, err
	}
	for _, step := range []func() error{g.chooseScope, g.chooseOutput, g.readSource, g.chooseFormats, g.chooseTypes, g.chooseBuilds, g.surveyBuilds} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	g.request.TagKeys, g.request.StructAsArray, g.request.OmitEmpty = list(o.tagKeys), o.toArray.value, o.omitEmpty.value
	if o.tagKeys == "" {
		g.request.TagKeys = nil
	}
	return g, nil
}

// chooseScope finds out whether the files are tests.
func (g *generation) chooseScope() error {
	g.request.Package = g.pkg.Name
	external := 0
	for _, file := range g.files {
		switch name := filepath.Base(file); {
		case slices.Contains(g.pkg.TestGoFiles, name):
			g.helper.Scope = helper.Tests
		case slices.Contains(g.pkg.XTestGoFiles, name):
			external++
		case !slices.Contains(g.pkg.GoFiles, name) && !slices.Contains(g.pkg.CgoFiles, name):
			return fmt.Errorf("%s is no file of package %s under these build tags (see -rt)", file, g.pkg.Name)
		}
	}
	if external > 0 && external < len(g.files) {
		return usagef("the files are not all of one package")
	} else if external > 0 {
		g.helper.Scope, g.request.Package = helper.External, g.pkg.Name+"_test"
	}
	return nil
}

// chooseOutput names the output, and the suffix that sets its identifiers apart.
func (g *generation) chooseOutput() (err error) {
	inTests := g.helper.Scope != helper.Plain
	switch {
	case g.genOptions.output != "":
		g.output, err = filepath.Abs(g.genOptions.output)
		if err != nil {
			return err
		}
	case g.helper.Scope == helper.External:
		g.output = filepath.Join(g.pkg.Dir, "godwit_gen_external_test.go")
	case inTests:
		g.output = filepath.Join(g.pkg.Dir, "godwit_gen_test.go")
	default:
		g.output = filepath.Join(g.pkg.Dir, "godwit_gen.go")
	}
	name := filepath.Base(g.output)
	if inTests && !isTest(name) {
		return usagef("the types are in tests, so the output's name must end in _test.go")
	}
	if outfile.IsReplaced(g.output) {
		g.old, err = os.ReadFile(g.output)
		if err != nil {
			return err
		}
	}
	if len(g.old) > 0 && !generatedMark.Match(g.old) {
		return fmt.Errorf("%s is not a generated file, so it is not replaced", g.output)
	}
	g.helper.Hide = []string{name}

	words := strings.TrimPrefix(strings.TrimSuffix(name, ".go"), "godwit_gen") + " " + g.suffix
	for word := range strings.FieldsFuncSeq(words, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		g.request.Suffix += "_" + word
	}
	return nil
}

var generatedMark = regexp.MustCompile(`(?m)^// Code generated .*DO NOT EDIT`)

// readSource parses the files that the output will be compiled with.
func (g *generation) readSource() (err error) {
	g.source, err = source.Read(g.pkg.Dir, g.folder().Files)
	return err
}

func (g *generation) chooseFormats() error {
	imports := func(path string) bool { return slices.Contains(g.source.Imported, path) }
	usesCodec := imports(modulePath+"/codec") || imports("github.com/ugorji/go/codec")
	g.request.Compat = g.compat || g.codecPath != "" || usesCodec && len(g.files) > 0 && g.formats == ""

	g.request.FieldNames = uint8(g.names)
	if g.request.Compat && g.names != 0 {
		return usagef("-names is not for package codec, whose handles have no such option")
	}

	known, formats := job.Formats, list(g.formats)
	if g.request.Compat {
		known = known[:slices.Index(known, "compact")]
	}
	for _, name := range formats {
		if !slices.Contains(known, name) {
			return usagef("unknown format %q; there are %s", name, strings.Join(known, ", "))
		}
	}
	for _, name := range known {
		if g.formats == "" && !g.request.Compat && imports(modulePath+"/"+name) {
			formats = append(formats, name)
		}
	}
	for _, name := range known {
		if (len(formats) == 0 || slices.Contains(formats, name)) && (!g.onlyJSON.given || g.onlyJSON.value == (name == "json")) {
			g.request.Formats = append(g.request.Formats, name)
		}
	}
	return nil
}

func (g *generation) chooseTypes() error {
	include, err := regexp.Compile(g.include)
	if err != nil {
		return usagef("-r: %v", err)
	}
	exclude, err := regexp.Compile(g.exclude)
	if err != nil {
		return usagef("-nr: %v", err)
	}
	named := list(g.types)
	// A pattern such as ^(Order|Line)$ asks for its types by name too.
	inPattern := strings.FieldsFunc(g.include, func(r rune) bool { return strings.ContainsRune("^$()|", r) })
	var found []string
	for _, t := range g.source.Types {
		inFiles := slices.ContainsFunc(g.files, func(file string) bool { return filepath.Base(file) == t.File })
		if len(g.files) > 0 && !inFiles || len(named) > 0 && !slices.Contains(named, t.Base) ||
			!include.MatchString(t.Base) || g.exclude != "" && exclude.MatchString(t.Base) {
			continue
		}
		asked := len(named) > 0 || slices.Contains(inPattern, t.Base)
		g.request.Types = append(g.request.Types, job.Type{Name: t.Name, Asked: asked, IfStruct: !asked && !inFiles})
		g.chosen, found = append(g.chosen, t), append(found, t.Base)
	}
	for _, name := range named {
		if !slices.Contains(found, name) {
			return fmt.Errorf("package %s has no type %s to generate code for", g.request.Package, name)
		}
	}
	if len(found) == 0 {
		return fmt.Errorf("package %s has no types to generate code for", g.request.Package)
	}
	return nil
}

// run runs the helper.
func (g *generation) run(c *console) (*job.Result, error) {
	request, err := json.Marshal(g.request)
	if err != nil {
		return nil, err
	}
	var pointers []string
	for _, t := range g.chosen {
		pointers = append(pointers, "(*"+t.Expr+")(nil)")
	}
	h, types := g.helper, strings.Join(pointers, ",\n")
	h.Call = fmt.Sprintf("godwitHelperDriver.Generate(%q, struct{ marker struct{} }{},\n%s)", request, types)
	h.Imports = map[string]string{"godwitHelperDriver": modulePath + "/genrt/driver"}
	for name, path := range g.source.Imports {
		if strings.Contains(types, name) {
			h.Imports[name] = path
		}
	}
	if g.keep {
		h.Keep = func(dir string) { fmt.Fprintln(c.stderr, "godwit gen: temporary files are in", dir) }
	}
	answer, err := g.pkg.Run(h)
	if err != nil && g.dropConstraints(err.Error()) {
		return g.run(c)
	} else if err != nil {
		return nil, err
	}
	result := new(job.Result)
	return result, json.Unmarshal(answer, result)
}

// dropConstraints takes out the types that the compiler has found to be
// constraints, as "type Key = cmp.Ordered" is, and reports whether there were any.
func (g *generation) dropConstraints(complaints string) (dropped bool) {
	for i, t := range slices.Backward(g.request.Types) {
		if strings.Contains(complaints, "cannot use type "+t.Name+" outside a type constraint") {
			g.request.Types, g.chosen, dropped = slices.Delete(g.request.Types, i, i+1), slices.Delete(g.chosen, i, i+1), true
		}
	}
	return dropped
}
