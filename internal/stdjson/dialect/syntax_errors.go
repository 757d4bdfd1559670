package dialect

import (
	"encoding/json"
	"errors"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// SyntaxError returns encoding/json's error for data, which is not valid JSON.
func SyntaxError(data []byte) error {
	// That package reads many times slower than we do, so it gets only the place of the error, and each class only once.
	fault := scan.FindFault(data)
	if e, ok := syntaxErrors.Get(fault.Class).(*json.SyntaxError); ok {
		return Shifted(e, int64(fault.Offset))
	}
	const enough = 32 // for any token's error, and for the bytes that its message quotes
	short := append([]byte(fault.Prefix), data[fault.Offset:min(fault.Offset+enough, len(data))]...)
	if e, ok := Unmarshal(short, new(discard)).(*json.SyntaxError); ok && e.Offset >= int64(len(fault.Prefix)) { //nolint:errorlint // made just now
		if e.Offset -= int64(len(fault.Prefix)); fault.Class != 0 {
			syntaxErrors.Put(fault.Class, e)
		}
		return Shifted(e, int64(fault.Offset))
	}
	if err := Unmarshal(data, new(discard)); err != nil {
		return err
	}
	return errors.New("json: input changed while it was being decoded")
}

// syntaxErrors has a *json.SyntaxError for each class of fault that has been met. Its offset counts from the fault's.
var syntaxErrors mem.Cache

type discard struct{}

func (*discard) UnmarshalJSON([]byte) error { return nil }
