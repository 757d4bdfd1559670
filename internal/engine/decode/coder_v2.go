//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"encoding/json/jsontext"
	"errors"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// In a whole build the original code of encoding/json/v2 starts every call, and does all reading from streams. It gives
// us each array or object that lies whole in its decoder's buffer. For one that does not, it reads the brackets and
// keys itself, and offers us the values within. So a stream never waits for input that the original would not wait for.
//
// The caller's decoder is the follower. It stays behind until someone can see it: on an error, at the end of the value,
// and when a value goes back to the original code, as do all that have an UnmarshalJSONFrom method or a user's function.

// Coder has the methods that a whole build adds to the state of a jsontext.Decoder. They are described in
// jsontext/unmarshal.go.txt of its shim. All offsets count from the start of the stream.
type Coder = interface {
	BriskUnread() (text []byte, offset int64, isAll bool)
	BriskMayScan() bool
	BriskScanFailed()
	BriskAdvance(text []byte, offset int64, valueFollows bool)
	BriskPass(depth int, start, end int64, asValue bool)
	BriskIsInvalid(depth int) bool
	BriskCall() CoderCall
	BriskSetCall(call CoderCall)
}

// CoderCall is a call of the engine, as the Coder that it reads from sees it.
type CoderCall = interface {
	ValueEnd(offset int64, allowsDuplicates, allowsInvalidUTF8 bool) int64
}

// coderState is what a call keeps about the caller's decoder, in a whole build.
type coderState struct {
	Coder
	// rootDepthLeft is depthLeft at the start of the innermost [V2Engine.DecodeNext].
	rootDepthLeft int
	// hasLent says that the original code has had the decoder.
	hasLent bool
}

// span is a part of the text.
type span struct{ start, end int }

// DecodeNext decodes the value that in has peeked at into what v points to, or does nothing. Coder is the state of in.
func (r *V2Engine) DecodeNext(in *jsontext.Decoder, coder Coder, v any) (done bool, err error) {
	root := r.roots.rootFor(v, 0)
	if root == nil || root.isOriginal || mem.Target(v).IsNil() {
		return false, nil
	}
	text, offset, isAll := coder.BriskUnread()
	outer := coder.BriskCall()
	if c, ok := outer.(*v2Call); ok && c.holds(offset) {
		return true, c.decodeNested(r, root, int(offset-c.position.follower.shift), mem.Target(v))
	}
	if !isAll {
		if text = bufferedValue(coder, text, scan.MaxDepth-in.StackDepth()); len(text) == 0 {
			return false, nil
		}
	}

	c := r.begin(text)
	if !isAll && (c.text.Encoding == scan.NotUTF8 || scan.HasLoneSurrogate(c.text.Bytes.Slice(0, c.text.Len))) {
		// In a stream, the place of an error about bad text can depend on how the original has read the token before it.
		coder.BriskScanFailed()
		c.end()
		return false, nil
	}
	c.coder = coderState{Coder: coder}
	c.position.follows, c.position.follower = true, stdDecoder{Decoder: in, shift: offset}
	c.root = root
	c.forecast.start(root.root)
	coder.BriskSetCall(c)
	defer func() {
		if !done { // A method has panicked, so the Decoder is dropped with its half-used scratch.
			c.catchUpAfterPanic()
			coder.BriskSetCall(outer)
		}
	}()
	err = c.decodeAndPass(root, 0, mem.Target(v))
	coder.BriskSetCall(outer)
	c.coder.Coder, c.position.follower = nil, stdDecoder{}
	c.end()
	return true, err
}

// bufferedValue returns the array or object with which text starts, or nil unless all of it is there and has valid syntax.
func bufferedValue(coder Coder, text []byte, depthLeft int) []byte {
	if !scan.IsOpener(text[0]) || !coder.BriskMayScan() {
		return nil
	}
	end := scan.Skip(text, 0, depthLeft)
	if end == 0 {
		coder.BriskScanFailed()
	}
	return text[:end]
}

// holds reports whether the text is loaded, and has the given offset of the stream.
func (c *v2Call) holds(offset int64) bool {
	return !c.input.suspended && offset-c.position.follower.shift < int64(c.text.Len)
}

// decodeAndPass decodes the value at exactly start, which is due in the caller's decoder, and moves that past it.
func (c *v2Call) decodeAndPass(root *v2Root, start int, target mem.Ref) error {
	follower := &c.position.follower
	depth := follower.StackDepth()
	c.depthLeft, c.coder.rootDepthLeft, c.lastWhole = scan.MaxDepth-depth, scan.MaxDepth-depth, span{}
	end := root.decode(c.Decoder, start, target)
	if c.err == nil {
		c.coder.BriskPass(depth, follower.shift+int64(start), follower.shift+int64(end), c.lastWhole == span{start, end})
	}
	return c.err
}

// decodeNested is for a call that a method makes. It goes on in the loaded text, so that nesting takes linear time.
// The method may handle an error or a panic, which must then leave no trace here.
func (c *v2Call) decodeNested(r *V2Engine, root *v2Root, start int, target mem.Ref) error {
	options, keys, hasReturned := c.options, c.strict.validator.Keys.Len(), false
	depthLeft, rootDepthLeft, interfaceDepth, misplacedAt := c.depthLeft, c.coder.rootDepthLeft, c.interfaceDepth, c.misplacedAt
	defer func() {
		if !hasReturned {
			c.catchUpAfterPanic()
			c.scratch.byType = pool.Scratch{} // Scratch that was in use is not zero.
		}
		if c.err != nil {
			c.err, c.errs.count, c.state = nil, 0, running
		}
		c.depthLeft, c.coder.rootDepthLeft, c.interfaceDepth, c.misplacedAt = depthLeft, rootDepthLeft, interfaceDepth, misplacedAt
		c.strict.validator.Keys.Truncate(keys)
		c.useOptions(options)
	}()
	c.useOptions(r)
	err := c.decodeAndPass(root, start, target)
	hasReturned = true
	return err
}

// catchUpAfterPanic moves the caller's decoder past the value of an UnmarshalJSON or UnmarshalText method that has panicked.
func (c *v2Call) catchUpAfterPanic() {
	if !c.input.suspended {
		c.catchUp(c.lastWhole)
	}
}

// catchUp moves the caller's decoder past a token or a value, unless it has come that far. All before it must be valid.
func (c *v2Call) catchUp(past span) {
	follower := &c.position.follower
	if follower.InputOffset() >= follower.shift+int64(past.end) {
		return
	}
	switch first := c.at(past.start); {
	case past.end == past.start:
		c.catchUpTo(past.end)
	case scan.IsOpener(first) && past.end == past.start+1:
		// An object that is refused at its bracket still remembers its keys, if the caller reads on.
		c.catchUpTo(past.start)
		_, _ = follower.ReadToken() // we have checked that far
	case past == c.lastWhole && first != '"': // A string may be a key, and is left as a token is in any case.
		c.catchUpTo(past.start)
		c.coder.BriskPass(follower.StackDepth(), follower.shift+int64(past.start), follower.shift+int64(past.end), true)
	default:
		c.catchUpTo(past.end)
	}
}

// catchUpTo moves the caller's decoder past the tokens before i.
func (c *v2Call) catchUpTo(i int) {
	c.coder.BriskAdvance(c.text.Bytes.Slice(0, i), c.position.follower.shift, false)
}

var errLeftValue = errors.New("must read or write exactly one value")

// lend has the original code decode the value at i into what p points to.
func (c *v2Call) lend(i int, original OriginalFunc, p any, mayDecline bool) (next int, declined bool) {
	follower := &c.position.follower
	switch i = c.skipOneSpace(i); {
	case c.state != running:
		return c.text.Len, false
	case c.misplacedAt >= 0:
		c.catchUpTo(int(c.misplacedAt))
	default:
		c.coder.BriskAdvance(c.text.Bytes.Slice(0, i), follower.shift, zeroFor(c.at(i)) != nil)
	}
	c.coder.hasLent = true
	err := original(follower.Decoder, p)
	c.resume()
	switch end := follower.InputOffset() - follower.shift; {
	case mayDecline && err == errors.ErrUnsupported: //nolint:errorlint // only the sentinel itself
		return i, true
	case err != nil:
	case end > int64(c.text.Len): // It has closed brackets that it did not open, and opened others beyond our text.
		err = v2err.Unmarshaling(nil, errLeftValue)
	default:
		return c.afterLending(int(end)), false
	}
	return c.report(err, c.text.Len), false
}

// afterLending returns where to go on after a value that ends at i. A nested call that fails makes the enclosing
// objects refuse all further tokens, even if the method that made it succeeds.
func (c *v2Call) afterLending(i int) int {
	if c.state != running || c.depthLeft == c.coder.rootDepthLeft || !c.coder.BriskIsInvalid(scan.MaxDepth-c.depthLeft) {
		return i
	}
	if c.at(c.skipSpace(i)) == '}' {
		return c.syntaxError(i, byToken)
	}
	return c.misplaced(i)
}

// ValueEnd implements [CoderCall], for a method that reads a raw array or object. It returns 0 unless that is valid.
func (c *v2Call) ValueEnd(offset int64, allowsDuplicates, allowsInvalidUTF8 bool) int64 {
	if !c.holds(offset) {
		return 0
	}
	validator, follower := &c.strict.validator, &c.position.follower
	start, keys := int(offset-follower.shift), validator.Keys.Len()
	validator.RejectDuplicates, validator.RejectInvalidUTF8 = !allowsDuplicates, !allowsInvalidUTF8
	end := validator.Skip(&c.text, start, scan.MaxDepth-follower.StackDepth())
	validator.Keys.Truncate(keys)
	c.applyOptions()
	if end == 0 {
		return 0
	}
	c.suspend(start, end) // The method may decode the value with a call of its own.
	return follower.shift + int64(end)
}
