package samples

import (
	"fmt"
	"go/scanner"
	"go/token"
	"regexp"
	"strings"
)

// A sample is Go source with the line of its page on which it starts.
type sample struct {
	page string
	line int
	text string
}

var hiddenLine = regexp.MustCompile(`^<!-- go: (.*) -->$`)

// samplesOf returns the fenced and the hidden samples of a page.
func samplesOf(page, text string) (samples []sample) {
	var open *sample
	skip := false
	for i, line := range strings.Split(text, "\n") {
		bare := strings.TrimSpace(line)
		switch hidden := hiddenLine.FindStringSubmatch(bare); {
		case open != nil && bare == "```":
			if !skip {
				samples = append(samples, *open)
			}
			open, skip = nil, false
		case open != nil:
			open.text += line + "\n"
		case bare == "```go":
			open = &sample{page: page, line: i + 2}
		case hidden != nil && hidden[1] == "skip":
			skip = true
		case hidden != nil:
			samples = append(samples, sample{page, i + 1, hidden[1] + "\n"})
		}
	}
	return samples
}

// A part is a declaration or a statement of a sample.
type part struct {
	keyword token.Token // its first token
	source  string      // under a line directive that points into the page
}

// parts cuts s where a line starts something new outside all brackets.
func (s sample) parts() (parts []part) {
	file := token.NewFileSet().AddFile("", -1, len(s.text))
	var tokens scanner.Scanner
	tokens.Init(file, []byte(s.text), nil, 0)
	depth, first, start := 0, token.ILLEGAL, token.NoPos
	for {
		pos, tok, literal := tokens.Scan()
		if start == token.NoPos {
			first, start = tok, pos
		}
		switch tok {
		case token.LPAREN, token.LBRACK, token.LBRACE:
			depth++
		case token.RPAREN, token.RBRACK, token.RBRACE:
			depth--
		}
		if tok == token.EOF && first == token.EOF {
			return parts
		}
		if tok == token.EOF || depth == 0 && tok == token.SEMICOLON && literal == "\n" {
			source := s.text[file.Offset(start):file.Offset(pos)]
			parts = append(parts, part{first, fmt.Sprintf("//line %s:%d\n%s\n", s.page, s.line+file.Line(start)-1, source)})
			start = token.NoPos
		}
	}
}

// file returns s as a Go file that may lack imports, and whether s is one as it stands.
func (s sample) file() (source string, whole bool) {
	parts := s.parts()
	if len(parts) > 0 && parts[0].keyword == token.PACKAGE {
		return fmt.Sprintf("//line %s:%d\n%s", s.page, s.line, s.text), true
	}
	var imports, declarations, body string
	onlyVariables := true
	for _, p := range parts {
		switch p.keyword {
		case token.IMPORT:
			imports += p.source
		case token.TYPE, token.FUNC, token.CONST:
			declarations += p.source
		default:
			body += p.source
			onlyVariables = onlyVariables && p.keyword == token.VAR
		}
	}
	if !onlyVariables {
		body = "func _() error {\n" + body + "return nil\n}\n"
	}
	return "package page\n" + imports + declarations + body, false
}
