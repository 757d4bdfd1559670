// Package dialect holds everything in which the two implementations of encoding/json differ: the
// original, and the one built on encoding/json/v2. Package jsonversion says which this build has.
//
// Differences in behaviour are constants, so they cost nothing where they are tested. Those of decoding are methods
// of [Decoding], because a call may ask for the original rules on any toolchain. Differences in errors are
// functions, called only after a failure. Where an error has unexported parts, they give
// encoding/json a tiny input that fails in the same way.
package dialect

import (
	"fmt"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
	"github.com/briskjson/briskjson/internal/schema"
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
	// PathsFollowInput says that the path of an error has the keys and indexes of the text, and not the names of fields.
	PathsFollowInput = jsonversion.V2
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
