package decode

import (
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// Parse decodes the first value in b, and returns what follows it and its space. That is nil after bad syntax. The arena may be nil.
//
// Decoding before the end of the value is known saves a pass, but copies all of b. That is done if b is short,
// or if a recent value of the type was about as long. So the time still depends only on the values.
func (engine *Engine) Parse(b []byte, v any, flags Flags, arena Arena) (rest []byte, err error) {
	if flags.Leniency() != 0 {
		return engine.parseLeniently(b, v, flags, arena)
	}
	to, start, end := engine.destinationFor(v), scan.SkipSpace(b, 0), 0
	if to != nil && !to.delegates && !mem.Target(v).IsNil() && start < len(b) && scan.IsOpener(b[start]) && to.mayFill(len(b)) {
		d := engine.acquire(b, flags, firstValue)
		d.useArena(arena)
		if !d.refusesEncoding() { // The bad byte may be in a later value.
			end, err = d.decodeFirst(to, mem.Target(v))
		}
		d.release()
	}
	if end == 0 && err == nil {
		if end = scan.Skip(b, start, scan.MaxDepth); end == 0 {
			return nil, dialect.SyntaxError(b)
		}
		err = engine.UnmarshalIn(b[:end:end], v, flags, Checked, arena)
	}
	if end == 0 {
		return nil, err
	}
	if to != nil {
		to.noteLen(end, len(b))
	}
	return b[scan.SkipSpace(b, end):], err
}

// mayFill reports whether a value may well fill an input of the given length, or that is too short to matter.
func (to *destination) mayFill(inputLen int) bool {
	return inputLen <= smallInput || int64(inputLen) <= 2*to.recentLen.Load()
}

// noteLen learns from a value and the input that it was in. It seldom writes, since all goroutines share the destination.
func (to *destination) noteLen(valueLen, inputLen int) {
	switch fills := valueLen >= inputLen/2; {
	case inputLen <= smallInput:
	case fills && !to.mayFill(inputLen):
		to.recentLen.Store(int64(valueLen))
	case !fills && to.mayFill(inputLen):
		to.recentLen.Store(0)
	}
}

// decodeFirst decodes the first value of the input. It returns the offset after that, or 0 with a syntax error.
func (d *Decoder) decodeFirst(to *destination, target mem.Ref) (end int, err error) {
	if end = d.decodeRoot(to, target); d.hasNoError() {
		return end, nil
	}
	// From here on the call is one of Unmarshal, on the value alone if that has an end.
	d.mendText()
	if d.state != running {
		end = d.text.Skip(d.text.SkipSpace(0), scan.MaxDepth)
	}
	if end != 0 && end != d.text.Len {
		d.input.bytes = d.input.bytes[:end]
		d.text.Load(d.text.Bytes.Slice(0, end))
	}
	isRefused, err := d.finish(end, &to.root)
	if isRefused {
		d.undo(to, target)
	}
	return end, err
}
