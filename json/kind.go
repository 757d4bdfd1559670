package json

import (
	"math/bits"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// A Kind is the type of a token. Related kinds share a [Kind.Class].
type Kind uint

// The kinds. The highest bit of each is its class.
const (
	Undefined Kind = 0 // a comma, a colon, a closing bracket, or no token
	Null      Kind = 1

	Bool  Kind = 2 // the class of False and True
	False Kind = 2
	True  Kind = 3

	Num   Kind = 4 // the class of Uint, Int and Float
	Uint  Kind = 5 // digits alone
	Int   Kind = 6 // digits after a minus sign
	Float Kind = 7 // a number with a fraction or an exponent

	String    Kind = 8 // any string that is not Unescaped, and the class of both
	Unescaped Kind = 9 // a string of printable ASCII with no escapes

	Array  Kind = 16 // the bracket [
	Object Kind = 32 // the bracket {
)

// Class returns Undefined, Null, Bool, Num, String, Array or Object.
func (k Kind) Class() Kind { return 1 << bits.Len(uint(k)) >> 1 }

// A RawValue is the text of one token. Its methods that report the kind of token look only at the first byte.
type RawValue []byte

func (v RawValue) startsWith(c byte) bool { return len(v) > 0 && v[0] == c }

// Null reports whether v is null.
func (v RawValue) Null() bool { return v.startsWith('n') }

// True reports whether v is true.
func (v RawValue) True() bool { return v.startsWith('t') }

// False reports whether v is false.
func (v RawValue) False() bool { return v.startsWith('f') }

// String reports whether v is a string.
func (v RawValue) String() bool { return v.startsWith('"') }

// Number reports whether v is a number.
func (v RawValue) Number() bool { return len(v) > 0 && (v[0] == '-' || scan.IsDigit(v[0])) }

// Unquote returns a copy of the content of the string v. It is empty if v is no string.
func (v RawValue) Unquote() []byte { return v.AppendUnquote(nil) }

// AppendUnquote appends to b what [RawValue.Unquote] returns.
func (v RawValue) AppendUnquote(b []byte) []byte { return AppendUnescape(b, v, 0) }
