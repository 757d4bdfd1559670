package dialect

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
)

// SeparatorsGoWithTokens says that a Decoder consumes a comma or colon only together with the token after it. The
// implementation that does so also differs in which errors are permanent.
const SeparatorsGoWithTokens = jsonversion.V2

// StreamCapacity returns the capacity of a Decoder's buffer for its next read. It imitates encoding/json, because
// callers can see the sizes of reads through Buffered. The buffer holds consumed bytes and then unread ones, and
// offset bytes of the stream have been consumed.
func StreamCapacity(capacity, consumed, unread int, offset int64) int {
	const firstV1, firstV2, settledV2 = 512, 64, 4096
	if !jsonversion.V2 {
		if capacity-unread < firstV1 {
			return 2*capacity + firstV1
		}
		return capacity
	}
	capacity = max(capacity, firstV2)
	if capacity < settledV2 && int64(capacity) < offset/2 || consumed == 0 && unread >= 3*capacity/4 {
		return 2 * capacity
	}
	return capacity
}

// Call is a method of a Decoder.
type Call uint8

// The calls that can fail. After More, the error is that of the next call.
const (
	CallDecode Call = iota
	CallToken
	CallMore
)

// Replay has a standard Decoder create the error for a call that failed. That decoder first reads context, a synthetic
// prefix with the given number of tokens, which leaves it in the state of ours. It then gets the unread bytes, and
// after them readErr. The offset of a syntax error counts from the start of unread.
func Replay(call Call, context string, tokens int, unread []byte, readErr error) error {
	// A long value first makes the buffer large enough to see all of unread at once, as ours did.
	warmUp := ""
	if jsonversion.V2 {
		warmUp, tokens = `"`+strings.Repeat(" ", 2*(len(context)+len(unread)))+`"`, tokens+1
	}
	if readErr == nil {
		readErr = io.EOF
	}
	d := NewDecoder(io.MultiReader(
		strings.NewReader(warmUp), bytes.NewReader(append([]byte(context), unread...)), failingReader{readErr}))
	d.UseNumber()
	var err error
	for ; tokens > 0 && err == nil; tokens-- {
		_, err = d.Token()
	}
	if call == CallMore {
		d.More()
	}
	if call == CallDecode {
		err = d.Decode(new(discard))
	} else {
		_, err = d.Token()
	}
	if err == nil {
		return errors.New("json: input changed while it was being decoded")
	}
	if err == readErr { //nolint:errorlint // the reader's own error must not be amended
		return err
	}
	return Shifted(err, -int64(len(warmUp)+len(context)))
}

type failingReader struct{ err error }

func (r failingReader) Read([]byte) (int, error) { return 0, r.err }
