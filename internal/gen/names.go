package gen

import (
	"fmt"
	"go/scanner"
	"go/token"
	"go/types"
	"maps"
	"net/url"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/godwit-codec/godwit/internal/gen/job"
)

const genrtPath = "github.com/godwit-codec/godwit/genrt"

// A scope names types, packages and functions for one file of a package.
type scope struct {
	pkgPath    string
	pkgName    string
	declared   []string
	unportable []string // fields, as job.FieldID names them
	taken      map[string]bool
	imports    map[string]string // by path
}

func newScope(r *job.Request, pkgPath string) *scope {
	s := &scope{
		pkgPath: pkgPath, pkgName: r.Package, declared: r.Declared, unportable: r.UnportableFields,
		taken: map[string]bool{"init": true, "main": true}, imports: map[string]string{},
	}
	for _, name := range slices.Concat(r.Declared, types.Universe.Names()) {
		s.taken[name] = true
	}
	return s
}

// fresh returns name, with a number added if that is taken.
func (s *scope) fresh(name string) string {
	unique := name
	for i := 2; s.taken[unique] || token.IsKeyword(unique); i++ {
		unique = name + strconv.Itoa(i)
	}
	s.taken[unique] = true
	return unique
}

// use returns the name under which a package is imported.
func (s *scope) use(pkgPath string) string {
	if s.imports[pkgPath] == "" {
		base := path.Base(majorVersion.ReplaceAllString(pkgPath, ""))
		name := strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return r
			}
			return -1
		}, base)
		if !token.IsIdentifier(name) {
			name = "pkg" + name
		}
		s.imports[pkgPath] = s.fresh(name)
	}
	return s.imports[pkgPath]
}

var majorVersion = regexp.MustCompile(`[/.]v\d+$`)

func (s *scope) genrt() string { return s.use(genrtPath) }

// identifiers returns the identifiers in source that follow no dot.
func identifiers(source string) map[string]bool {
	found := map[string]bool{}
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), nil, 0)
	for previous := token.ILLEGAL; previous != token.EOF; {
		_, kind, text := tokens.Scan()
		if kind == token.IDENT && previous != token.PERIOD {
			found[text] = true
		}
		previous = kind
	}
	return found
}

// importBlock returns the imports that source needs. A package outside the
// standard library and Godwit is always given a name, since its own is unknown.
func (s *scope) importBlock(source string) string {
	var c code
	used := identifiers(source)
	c.line("import (")
	for _, pkgPath := range slices.Sorted(maps.Keys(s.imports)) {
		switch name := s.imports[pkgPath]; {
		case !used[name]:
		case name == path.Base(pkgPath) && (pkgPath == "time" || pkgPath == "encoding" || strings.HasPrefix(pkgPath, genrtPath)):
			c.line("%q", pkgPath)
		default:
			c.line("%s %q", name, pkgPath)
		}
	}
	c.line(")\n")
	return c.String()
}

// checkPredeclared fails if the package gives a predeclared name that source
// uses a meaning of its own.
func (s *scope) checkPredeclared(source string) error {
	used := identifiers(source)
	for _, name := range s.declared {
		if used[name] && types.Universe.Lookup(name) != nil {
			return fmt.Errorf("the package declares %s, which generated code needs with its usual meaning; rename it", name)
		}
	}
	return nil
}

// reaches reports whether code here can use a field or a type of that name and package.
func (s *scope) reaches(pkgPath, name string) bool {
	return pkgPath == s.pkgPath || token.IsExported(name)
}

// canImport applies the go command's rule on internal packages.
func (s *scope) canImport(pkgPath string) bool {
	i := strings.LastIndex("/"+pkgPath+"/", "/internal/")
	if i < 0 {
		return pkgPath != "main" && !strings.HasPrefix(pkgPath, "vendor/")
	}
	return i > 0 && strings.HasPrefix(strings.TrimSuffix(s.pkgPath, "_test")+"/", pkgPath[:i])
}

// isOwn reports whether reflection's pkgPath is that of the output's package.
func (s *scope) isOwn(pkgPath string) bool {
	return pkgPath == s.pkgPath || pkgPath == "main" && s.pkgName == "main"
}

// qualified returns how a declared type is referred to, or false if it cannot be.
func (s *scope) qualified(pkgPath, name string) (string, bool) {
	if pkgPath == "" || s.isOwn(pkgPath) {
		return name, !strings.HasPrefix(name, "_Ctype_")
	}
	if !token.IsExported(name) || !s.canImport(pkgPath) {
		return "", false
	}
	return s.use(pkgPath) + "." + name, true
}

// typeName returns t in Go, or false if this package cannot name it.
func (s *scope) typeName(t reflect.Type) (string, bool) {
	if t.Name() != "" {
		return s.declaredName(t)
	}
	prefix := ""
	switch t.Kind() {
	case reflect.Struct:
		return s.structName(t)
	case reflect.Interface:
		return "any", t.NumMethod() == 0
	case reflect.Pointer:
		prefix = "*"
	case reflect.Slice:
		prefix = "[]"
	case reflect.Array:
		prefix = "[" + strconv.Itoa(t.Len()) + "]"
	case reflect.Map:
		key, ok := s.typeName(t.Key())
		if !ok {
			return "", false
		}
		prefix = "map[" + key + "]"
	default:
		return "", false
	}
	elem, ok := s.typeName(t.Elem())
	return prefix + elem, ok
}

// qualifiedInArguments matches a declared type in the name of an instance of a
// generic type, where packages have their whole paths.
var qualifiedInArguments = regexp.MustCompile(`([^\[\]*, ]+)\.([\pL\pN_]+)`)

func (s *scope) declaredName(t reflect.Type) (string, bool) {
	base, arguments, generic := strings.Cut(t.Name(), "[")
	name, ok := s.qualified(t.PkgPath(), base)
	if !generic {
		return name, ok
	}
	// Literal struct, interface and function types, and local types, are not spelled as in Go.
	arguments = strings.ReplaceAll(strings.ReplaceAll(arguments, "interface {}", "any"), "struct {}", "struct{}")
	ok = ok && !strings.ContainsAny(arguments, " (·")
	return name + "[" + qualifiedInArguments.ReplaceAllStringFunc(arguments, func(match string) string {
		parts := qualifiedInArguments.FindStringSubmatch(match)
		pkgPath, err := url.PathUnescape(parts[1])
		argument, named := s.qualified(pkgPath, parts[2])
		ok = ok && named && err == nil
		return argument
	}), ok
}

func (s *scope) structName(t reflect.Type) (string, bool) {
	var fields []string
	for f := range t.Fields() {
		text, ok := s.typeName(f.Type)
		switch {
		case !ok || !s.reaches(f.PkgPath, f.Name):
			return "", false
		case !f.Anonymous:
			text = f.Name + " " + text
		case !strings.HasSuffix("."+strings.TrimPrefix(text, "*"), "."+f.Name):
			return "", false // embedded by an alias
		}
		if f.Tag != "" {
			text += " " + quote(string(f.Tag))
		}
		fields = append(fields, text)
	}
	return "struct{" + strings.Join(fields, "; ") + "}", true
}

// title returns words for t that suit an identifier.
func title(t reflect.Type) string {
	if t.Name() != "" {
		var words strings.Builder
		name := qualifiedInArguments.ReplaceAllString(t.Name(), "$2")
		for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			words.WriteString(capital(word))
		}
		return words.String()
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return title(t.Elem()) + strings.Replace(capital(t.Kind().String()), "Ptr", "Pointer", 1)
	case reflect.Interface:
		return "Any"
	}
	return "Struct"
}

func capital(word string) string {
	letters := []rune(word)
	return string(unicode.ToUpper(letters[0])) + string(letters[1:])
}
