// Package dialect holds everything in which the two implementations of encoding/json differ: the
// original, and the one built on encoding/json/v2. Package jsonversion says which this build has.
//
// Differences in behaviour are constants, so they cost nothing where they are
// tested. Differences in errors are functions, called only after a failure. Where an
// error has unexported parts, they give encoding/json a tiny input that fails in the same way.
package dialect

import (
	"fmt"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
	"github.com/briskjson/briskjson/internal/schema"
)

// Decoding.
const (
	// MethodErrorsStop says that an error from a user's method, or from a time, ends decoding
	// and displaces earlier errors. Otherwise decoding goes on and the first error wins.
	MethodErrorsStop = !jsonversion.V2
	// CutsSlicesOnStop says that a slice gets its new length even if decoding ends inside it.
	CutsSlicesOnStop = jsonversion.V2
	// NullClearsText says that null empties a slice or map that has UnmarshalText.
	NullClearsText = !jsonversion.V2
	// ClipsRaw says that the bytes given to UnmarshalJSON have no spare capacity.
	ClipsRaw = jsonversion.V2
	// KeysFirst says that a map key is decoded before its value, which is skipped if that fails.
	KeysFirst = jsonversion.V2
	// ReusesKeys says that all the keys of a map are decoded with the same receiver.
	ReusesKeys = jsonversion.V2
	// KeysUseUnmarshalJSON says that a key with UnmarshalText is given to its UnmarshalJSON, if any.
	KeysUseUnmarshalJSON = !jsonversion.V2
	// QuotedIsLenient says that a quoted number is whatever strconv takes, and a quoted null does nothing.
	QuotedIsLenient = jsonversion.V2
	// ReusesBytes says that base64 is decoded into the destination's old array.
	ReusesBytes = jsonversion.V2
	// UnescapesTimes says that a time is unescaped before it is parsed.
	UnescapesTimes = jsonversion.V2
	// ClearsInterfaces says that an interface that holds no pointer is reset even if decoding
	// into it then fails, and a number out of range leaves 0.0 in it.
	ClearsInterfaces = jsonversion.V2
	// TargetBeforeSyntax says that a bad destination is reported ahead of bad syntax.
	TargetBeforeSyntax = jsonversion.V2
)

// Encoding.
const (
	// LimitsOutputDepth says that output that nests beyond the decoding limit is an error.
	LimitsOutputDepth = jsonversion.V2
	// CyclesByDepth says that the search for cycles starts by the output's nesting, not by the
	// number of pointers, slices and maps followed.
	CyclesByDepth = jsonversion.V2
	// SortsRepairedKeys says that invalid UTF-8 in the text of a key is replaced before sorting, not after.
	SortsRepairedKeys = jsonversion.V2
	// InterfacesDeferToContent says that an interface with a marshaling method is still encoded by the
	// methods of what it holds, unless that is a nil pointer.
	InterfacesDeferToContent = jsonversion.V2
	// CallsAppendText says that AppendText is preferred to MarshalText.
	CallsAppendText = jsonversion.V2
	// AlwaysEscapesSeparators says that U+2028 and U+2029 from MarshalJSON are escaped even without HTML escaping.
	AlwaysEscapesSeparators = jsonversion.V2
)

// Both directions.
const (
	// HasHooks says that MarshalJSONTo and UnmarshalJSONFrom are called.
	HasHooks = jsonversion.V2
	// AnyKeys says that a map may have keys of any type, and only those that are no strings in JSON fail.
	AnyKeys = jsonversion.V2
)

// DraftError returns the error for something that Go 1.26's draft of encoding/json/v2 treats in a way of its own.
func DraftError(what string) error {
	return fmt.Errorf("json: briskjson does not support %s under Go 1.26 with GOEXPERIMENT=jsonv2; use Go 1.27", what)
}

// UnsupportedTag returns the struct that declares the field at [schema.Members.UnsupportedTag], and what is wrong with it.
func UnsupportedTag(t reflect.Type, index []int) (declarer reflect.Type, cause error) {
	declarer = t
	if len(index) > 1 {
		declarer = schema.Indirect(t.FieldByIndex(index[:len(index)-1]).Type)
	}
	f := t.FieldByIndex(index)
	if jsonversion.Draft {
		return declarer, DraftError(fmt.Sprintf("the tag %#q of field %s of %v", f.Tag, f.Name, declarer))
	}
	return declarer, fmt.Errorf("Go struct field %s has unsupported `format` tag option", f.Name) //nolint:staticcheck // the words of encoding/json
}
