package plan

import (
	"strconv"
	"strings"
	"unicode"
)

// A Naming is the config.Feature that makes keys of the words in fields' Go names.
type Naming struct {
	// Separator stands between words. If it is empty, each word but the first has a capital.
	Separator string
}

// IsFeature implements config.Feature.
func (Naming) IsFeature() {}

// A renamer is a [Naming], for a program that may have to do without.
type renamer interface {
	rename(n *Node, found []*candidate)
}

// rename gives their keys to the candidates that no tag names. Fields of one name compete for
// it as ever. Those that only now come to share a key would lose one in silence, so are refused.
func (style Naming) rename(n *Node, found []*candidate) {
	type owner struct{ goName, oldName string }
	owners := map[Label]owner{}
	for _, c := range found {
		if c.catchesAll() || c.tag.Rest {
			continue
		}
		oldName := c.Name
		if !c.tagged {
			c.Name = style.Key(c.Name)
		}
		key := n.Planner.Traits.keyOf(c.Label)
		if first, taken := owners[key]; !taken {
			owners[key] = owner{c.GoName, oldName}
		} else if first.oldName != oldName {
			n.Refuse("under godwit.FieldNames, the fields " + first.goName + " and " + c.GoName +
				" both have the key " + strconv.Quote(c.Name) + "; name one of them otherwise in its tag")
		}
	}
}

// Key returns the key for a Go name.
func (style Naming) Key(name string) string {
	var key strings.Builder
	for part := range strings.SplitSeq(name, "_") {
		letters := []rune(part)
		for i, r := range letters {
			r = unicode.ToLower(r)
			if key.Len() > 0 && startsWord(letters, i) {
				key.WriteString(style.Separator)
				if style.Separator == "" {
					r = unicode.ToUpper(r)
				}
			}
			key.WriteRune(r)
		}
	}
	return key.String()
}

// startsWord reports whether a word starts at name[i]. name has no underscore.
func startsWord(name []rune, i int) bool {
	is := func(i int, class func(rune) bool) bool { return i < len(name) && class(name[i]) }
	switch {
	case i == 0:
		return true
	case !is(i, unicode.IsUpper):
		return false
	case !is(i-1, unicode.IsUpper):
		return true
	case !is(i+1, unicode.IsLower):
		return false
	}
	isPlural := name[i+1] == 's' && !is(i+2, unicode.IsLower)
	isVersion := name[i+1] == 'v' && is(i+2, unicode.IsDigit)
	return !isPlural && !isVersion
}
