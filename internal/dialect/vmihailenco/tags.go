package vmihailenco

import "strings"

// A tag is the parsed text of a field's tag.
type tag struct {
	name    string
	options map[string]string // the value is empty for an option that has none
}

func (t tag) has(option string) bool {
	_, ok := t.options[option]
	return ok
}

// parseTag parses items with commas between them. An item is a word or key:value, and the
// first is the name if it is a word. Single quotes let a word or a value hold anything.
func parseTag(text string) tag {
	t := tag{options: map[string]string{}}
	for first := true; text != ""; first = false {
		var key, value string
		switch end := strings.IndexAny(text, ",:'"); {
		case end < 0:
			value, text = text, ""
		case text[end] == ',':
			value, text = text[:end], text[end+1:]
		case text[end] == '\'':
			value, text = cutQuoted(text[end+1:])
		case strings.HasPrefix(text[end+1:], "'"):
			key = text[:end]
			value, text = cutQuoted(text[end+2:])
		default:
			key = text[:end]
			value, text = cutValue(text[end+1:])
		}
		key, value, text = strings.TrimSpace(key), strings.TrimSpace(value), strings.TrimPrefix(text, " ")
		switch {
		case key != "":
			t.options[key] = value
		case first:
			t.name = value
		default:
			t.options[value] = ""
		}
	}
	return t
}

// cutQuoted splits text at the first quote that no backslash leads, and drops a comma after that.
func cutQuoted(text string) (value, rest string) {
	for {
		part, after, found := strings.Cut(text, "'")
		if !found || !strings.HasSuffix(part, `\`) {
			return value + part, strings.TrimPrefix(after, ",")
		}
		value, text = value+part[:len(part)-1]+"'", after
	}
}

// cutValue splits text at the first comma that is neither escaped nor in parentheses.
func cutValue(text string) (value, rest string) {
	var kept []byte
	for i, depth := 0, 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text):
			i++
		case c == '(':
			depth++
		case c == ')' && depth > 0:
			depth--
		case c == ',' && depth == 0:
			return string(kept), text[i+1:]
		}
		kept = append(kept, text[i])
	}
	return string(kept), ""
}
