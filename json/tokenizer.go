package json

import (
	"reflect"
	"strconv"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// A Tokenizer splits JSON into tokens, commas and colons included, without copying it.
//
// It is not a validator. It checks each token, that brackets are paired, and that commas are
// inside brackets. It does not check the order of the tokens: [1 2 3] gives five tokens and no error.
// Call [Valid] first where that matters.
type Tokenizer struct {
	// Delim is the current token if that is one of { } [ ] : , and otherwise zero.
	Delim Delim
	// Value is the text of the current token. It points into the input.
	Value RawValue
	// Err is what makes Next return false before the end: a [SyntaxError], also for input that is
	// cut off, or an [UnmarshalTypeError] for a number that Int, Uint or Float could not return.
	Err error
	// Depth is the number of arrays and objects around the current token. A bracket
	// is outside its own array or object.
	Depth int
	// Index is the position of the current element or member in the innermost of those.
	// A comma belongs to the one before it.
	Index int
	// IsKey reports whether the current token is the key of a member.
	IsKey bool

	input  []byte
	pos    int
	keyDue bool
	inner  level
	outer  []level
}

// level is an open array or object, or with no closer the top level.
type level struct {
	index  int
	closer byte
}

// NewTokenizer returns a tokenizer that stands before the first token of b.
func NewTokenizer(b []byte) *Tokenizer { return &Tokenizer{input: b} }

// Reset starts again on b. A tokenizer that is reused does not allocate.
func (t *Tokenizer) Reset(b []byte) { *t = Tokenizer{input: b, outer: t.outer[:0]} }

// Next moves to the next token. It returns false at the end of the input, and from an
// error until Reset is called.
func (t *Tokenizer) Next() bool {
	if t.Err != nil {
		return false
	}
	b, start := t.input, t.pos
	if start < len(b) && b[start] <= ' ' {
		start = scan.SkipSpace(b, start)
	}
	if start == len(b) {
		return t.end()
	}
	c, end := b[start], start+1
	t.Delim, t.Depth, t.Index, t.IsKey = Delim(c), len(t.outer), t.inner.index, false
	switch c {
	case '[', '{':
		if t.outer == nil {
			t.outer = make([]level, 0, 16)
		}
		t.outer = append(t.outer, t.inner)
		t.inner, t.keyDue = level{closer: c + 2}, c == '{' // each closing bracket is two past its partner
	case ']', '}':
		if c != t.inner.closer {
			return t.fail(start)
		}
		t.Depth--
		t.inner, t.outer, t.keyDue = t.outer[t.Depth], t.outer[:t.Depth], false
		t.Index = t.inner.index
	case ',':
		if t.Depth == 0 {
			return t.fail(start)
		}
		t.inner.index++
		t.keyDue = t.inner.closer == '}'
	case ':':
		t.keyDue = false
	default:
		if end = scan.Skip(b, start, 0); end == 0 {
			return t.fail(start)
		}
		t.Delim, t.IsKey = 0, t.keyDue
	}
	t.Value, t.pos = b[start:end:end], end
	return true
}

// end handles the end of the input, which is an error while a bracket is open.
func (t *Tokenizer) end() bool {
	if len(t.outer) > 0 {
		return t.fail(len(t.input))
	}
	t.Reset(nil)
	return false
}

// fail has encoding/json create the error for the token at start. That token is invalid
// as the start of a value too, so the text before it is not needed.
func (t *Tokenizer) fail(start int) bool {
	t.Delim, t.Value, t.pos = 0, nil, start
	t.Err = dialect.Shifted(dialect.SyntaxError(t.input[start:]), int64(start))
	return false
}

// Remaining returns the number of bytes after the current token.
func (t *Tokenizer) Remaining() int { return len(t.input) - t.pos }

// Kind returns the kind of the current token.
func (t *Tokenizer) Kind() Kind {
	if len(t.Value) == 0 {
		return Undefined
	}
	switch t.Value[0] {
	case '"':
		for _, c := range t.Value {
			if c == '\\' || c > '~' {
				return String
			}
		}
		return Unescaped
	case 'n':
		return Null
	case 't':
		return True
	case 'f':
		return False
	case '[':
		return Array
	case '{':
		return Object
	case ']', '}', ',', ':':
		return Undefined
	}
	for _, c := range t.Value[1:] {
		if !scan.IsDigit(c) {
			return Float
		}
	}
	if t.Value[0] == '-' {
		return Int
	}
	return Uint
}

// Bool reports whether the current token is true.
func (t *Tokenizer) Bool() bool { return t.Value.True() }

// Int returns the current token as an int64, or 0 if it is not an integer in that range.
// For any other number it also sets Err.
func (t *Tokenizer) Int() int64 {
	n, err := strconv.ParseInt(mem.String(t.Value), 10, 64)
	if err != nil {
		t.refuseNumber(reflect.TypeFor[int64]())
		return 0
	}
	return n
}

// Uint returns the current token as a uint64, or 0 if it is not an integer in that range.
// For any other number it also sets Err.
func (t *Tokenizer) Uint() uint64 {
	n, err := strconv.ParseUint(mem.String(t.Value), 10, 64)
	if err != nil {
		t.refuseNumber(reflect.TypeFor[uint64]())
		return 0
	}
	return n
}

// Float returns the float64 nearest to the current token, or 0 if the token is no number.
// For a number that is too large it returns an infinity, and sets Err.
func (t *Tokenizer) Float() float64 {
	f, err := strconv.ParseFloat(mem.String(t.Value), 64)
	if err != nil {
		t.refuseNumber(reflect.TypeFor[float64]())
	}
	return f
}

// refuseNumber sets Err if the current token is a number, which does not fit the given type.
func (t *Tokenizer) refuseNumber(target reflect.Type) {
	if t.Err == nil && t.Value.Number() {
		t.Err = &UnmarshalTypeError{Value: "number " + string(t.Value), Type: target, Offset: int64(t.pos)}
	}
}

// String returns the content of the current token, or nothing if that is no string.
// For the kind [Unescaped] it points into the input.
func (t *Tokenizer) String() []byte {
	if end := len(t.Value) - 1; t.Kind() == Unescaped {
		return t.Value[1:end:end]
	}
	return t.Value.Unquote()
}
