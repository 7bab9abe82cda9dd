package jsonwire

// A Fault says what the grammar wanted where the input went wrong. If that
// place is the end of the input, the input is truncated.
type Fault uint8

// The faults.
const (
	OK              Fault = iota
	WantValue             // any value
	WantKey               // a quoted key
	WantColon             // after a key
	WantNextMember        // a comma or a closing brace
	WantNextElement       // a comma or a closing bracket
	WantEnd               // nothing but whitespace
	WantText              // a string's next character
	WantEscape            // the letter after a backslash
	WantHex               // a digit of a \u escape
	WantDigit             // after a minus sign
	WantFraction          // a digit after the decimal point
	WantExponent          // a digit of the exponent
	WantLiteral           // the next letter of true, false or null
	TooDeep               // no more nesting
)

// Skip checks the value at data[i:], after any whitespace, in which at most
// maxDepth arrays and objects may nest. It returns the index after the value, or
// the index of the byte that spoils it and the reason.
func Skip(data []byte, i, maxDepth int) (int, Fault) {
	s := Scanner{at: i}
	return s.Scan(data, maxDepth, true)
}

// Check is like [Skip] for a value that must fill data[i:].
func Check(data []byte, i, maxDepth int) (int, Fault) {
	i, fault := Skip(data, i, maxDepth)
	if fault != OK {
		return i, fault
	}
	i = SkipSpace(data, i)
	if i < len(data) {
		return i, WantEnd
	}
	return i, OK
}

// A Scanner checks one value that arrives in pieces, in time linear in its
// size. The zero Scanner is at the start of its input.
type Scanner struct {
	at     int  // where to go on
	step   step // what to do there
	digits int  // the number at at runs at least to this index

	// A bit for each open container, set for an object. The innermost is
	// the lowest bit of objects, and each full word moves to outer.
	depth   int
	objects uint64
	outer   []uint64
}

// A step is a place in the grammar where a Scanner can pause.
type step uint8

const (
	beforeValue step = iota
	beforeFirstElement
	beforeFirstKey
	beforeKey
	inKey
	afterKey
	inString
	inNumber
	afterValue
)

// Scan is like [Skip]. If it returns a fault at len(data), it can be called
// again with the same data extended. Unless atEOF is set, a number that reaches
// the end of data counts as unfinished.
func (s *Scanner) Scan(data []byte, maxDepth int, atEOF bool) (int, Fault) {
	i := s.at
	var next int
	var fault Fault
	switch s.step {
	case beforeFirstElement:
		goto firstElement
	case beforeFirstKey:
		goto firstKey
	case beforeKey:
		goto key
	case inKey:
		goto keyText
	case afterKey:
		goto colon
	case inString:
		goto stringText
	case afterValue:
		goto valueEnd
	case inNumber:
		// A number is read again from its start, but not for mere digits.
		if end := skipDigits(data, s.digits); end == len(data) && end-i > len("-0") && !atEOF {
			s.digits = end
			return end, WantDigit
		}
	}

value:
	i = SkipSpace(data, i)
	if i >= len(data) {
		return s.pause(beforeValue, i, i, WantValue)
	}
	switch c := data[i]; {
	case c == '"':
		i++
		goto stringText
	case isDigit(c) || c == '-':
		next, fault = SkipNumber(data, i)
		if next == len(data) && !atEOF {
			s.digits = next
			return s.pause(inNumber, i, next, WantDigit)
		}
	case c == '{' || c == '[':
		if s.depth >= maxDepth {
			return i, TooDeep
		}
		s.push(c == '{')
		i++
		if c == '{' {
			goto firstKey
		}
		goto firstElement
	case c == 'n':
		next, fault = skipLiteral(data, i, "null")
	case c == 't':
		next, fault = skipLiteral(data, i, "true")
	case c == 'f':
		next, fault = skipLiteral(data, i, "false")
	default:
		return i, WantValue
	}
	if fault != OK {
		return s.pause(beforeValue, i, next, fault)
	}
	i = next
	goto valueEnd

stringText:
	next = ScanString(data, i)
	if next < len(data) && data[next] == '"' {
		next++
	} else {
		next, i, fault = skipString(data, next)
		if fault != OK {
			return s.pause(inString, i, next, fault)
		}
	}
	i = next

valueEnd:
	if s.depth == 0 {
		return i, OK
	}
	i = SkipSpace(data, i)
	if s.objects&1 == 0 {
		if i < len(data) && data[i] == ',' {
			i++
			goto value
		}
		if i >= len(data) || data[i] != ']' {
			return s.pause(afterValue, i, i, WantNextElement)
		}
	} else {
		if i < len(data) && data[i] == ',' {
			i++
			goto key
		}
		if i >= len(data) || data[i] != '}' {
			return s.pause(afterValue, i, i, WantNextMember)
		}
	}

closer:
	s.pop()
	i++
	goto valueEnd

firstElement:
	i = SkipSpace(data, i)
	if i >= len(data) {
		return s.pause(beforeFirstElement, i, i, WantValue)
	}
	if data[i] == ']' {
		goto closer
	}
	goto value

firstKey:
	i = SkipSpace(data, i)
	if i >= len(data) {
		return s.pause(beforeFirstKey, i, i, WantKey)
	}
	if data[i] == '}' {
		goto closer
	}

key:
	i = SkipSpace(data, i)
	if i >= len(data) || data[i] != '"' {
		return s.pause(beforeKey, i, i, WantKey)
	}
	i++

keyText:
	next = ScanString(data, i)
	if next < len(data) && data[next] == '"' {
		next++
	} else {
		next, i, fault = skipString(data, next)
		if fault != OK {
			return s.pause(inKey, i, next, fault)
		}
	}
	i = next

colon:
	i = SkipSpace(data, i)
	if i >= len(data) || data[i] != ':' {
		return s.pause(afterKey, i, i, WantColon)
	}
	i++
	if i < len(data) && data[i] == ' ' {
		i++
	}
	goto value
}

// Settled returns how many bytes of its data a Scanner that has paused has done with.
func (s *Scanner) Settled() int { return s.at }

// Drop tells s that its data has lost its first n bytes, which were settled.
func (s *Scanner) Drop(n int) { s.at, s.digits = s.at-n, s.digits-n }

// pause notes where to go on, and passes a fault through.
func (s *Scanner) pause(step step, resume, at int, fault Fault) (int, Fault) {
	s.step, s.at = step, resume
	return at, fault
}

func (s *Scanner) push(object bool) {
	if s.depth&63 == 0 && s.depth > 0 {
		s.outer = append(s.outer, s.objects)
	}
	s.depth++
	s.objects <<= 1
	if object {
		s.objects |= 1
	}
}

func (s *Scanner) pop() {
	s.depth--
	s.objects >>= 1
	if s.depth&63 == 0 && s.depth > 0 {
		last := len(s.outer) - 1
		s.objects, s.outer = s.outer[last], s.outer[:last]
	}
}

func skipLiteral(data []byte, i int, literal string) (int, Fault) {
	if end := i + len(literal); end <= len(data) && string(data[i:end]) == literal {
		return end, OK
	}
	for n := 0; i < len(data) && data[i] == literal[n]; n++ {
		i++
	}
	return i, WantLiteral
}
