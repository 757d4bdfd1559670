// Package dialect holds everything in which the two forms of encoding/json differ:
// the original, and the one built on encoding/json/v2 that is the default from Go
// 1.27. The build tag goexperiment.jsonv2 chooses, as it does in the standard library.
// Experiments end and lose their tags, so from Go 1.28 on the newer form is taken anyway.
//
// Differences in behaviour are constants, so they cost nothing where they are
// tested. Differences in wording are functions, called only after a failure.
package dialect

import "fmt"

// Decoding.
const (
	// MethodErrorsStop: an error from a user's method, or from a time, ends decoding
	// and displaces earlier errors. Otherwise decoding goes on and the first error wins.
	MethodErrorsStop = !V2
	// CutsSlicesOnStop: a slice gets its new length even if decoding ends inside it.
	CutsSlicesOnStop = V2
	// MethodsNeedNames: methods are found only on a named type, or through an unnamed pointer.
	MethodsNeedNames = !V2
	// NullClearsText: null empties a slice or map that has UnmarshalText.
	NullClearsText = !V2
	// ClipsRaw: the bytes given to UnmarshalJSON have no spare capacity.
	ClipsRaw = V2
	// KeysFirst: a map key is decoded before its value, which is skipped if that fails.
	KeysFirst = V2
	// ReusesKeys: all the keys of a map are decoded with the same receiver.
	ReusesKeys = V2
	// KeysUseUnmarshalJSON: a key with UnmarshalText is given to its UnmarshalJSON, if any.
	KeysUseUnmarshalJSON = !V2
	// QuotedIsLenient: a quoted number is whatever strconv takes, and a quoted null does nothing.
	QuotedIsLenient = V2
	// ReusesBytes: base64 is decoded into the destination's old array.
	ReusesBytes = V2
	// UnescapesTimes: a time is unescaped before it is parsed.
	UnescapesTimes = V2
	// ClearsInterfaces: an interface that holds no pointer is reset even if decoding
	// into it then fails, and a number out of range leaves 0.0 in it.
	ClearsInterfaces = V2
	// TargetBeforeSyntax: a bad destination is reported ahead of bad syntax.
	TargetBeforeSyntax = V2
	// FoldsToShallowest: of fields that match only by folding, the shallowest wins, not the first.
	FoldsToShallowest = V2
)

// Encoding.
const (
	// LimitsOutputDepth: output that nests beyond the decoding limit is an error.
	LimitsOutputDepth = V2
	// CyclesByDepth: the search for cycles starts by the output's nesting, not by the
	// number of pointers, slices and maps followed.
	CyclesByDepth = V2
	// SortsRepairedKeys: invalid UTF-8 in the text of a key is replaced before sorting, not after.
	SortsRepairedKeys = V2
	// InterfacesDeferToContent: an interface with a marshaling method is still encoded by the
	// methods of what it holds, unless that is a nil pointer.
	InterfacesDeferToContent = V2
	// CallsAppendText: AppendText is preferred to MarshalText.
	CallsAppendText = V2
	// AlwaysEscapesSeparators: U+2028 and U+2029 from MarshalJSON are escaped even without HTML escaping.
	AlwaysEscapesSeparators = V2
)

// Both directions.
const (
	// HasHooks: MarshalJSONTo and UnmarshalJSONFrom are called.
	HasHooks = V2
	// AnyKeys: a map may have keys of any type, and only those that are no strings in JSON fail.
	AnyKeys = V2
)

// DraftError returns the error for something that the [Draft] treats in a way of its own.
func DraftError(what string) error {
	return fmt.Errorf("json: briskjson does not support %s under Go 1.26 with GOEXPERIMENT=jsonv2; use Go 1.27", what)
}
