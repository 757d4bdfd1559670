package decode

import (
	"bytes"
	"slices"
	"sync"

	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// This file manages the private copy of the input, and lends the caller's bytes to methods.

// inputState is what a Decoder knows of the input beside its private copy.
type inputState struct {
	// bytes are the caller's, for methods and zero-copy values.
	bytes []byte
	// parkedText holds the Decoder's own text while it uses a borrowed one.
	parkedText *scan.Text
	// suspended says that the copy has been given up. See [Decoder.rawForMethod].
	suspended bool
	loan      loan
	// walker looks ahead for the tags of unions.
	walker scan.Walker
}

// loan is the value for which [Decoder.suspend] has given up the copy of the input, if its end is not 0.
type loan struct {
	start, end int
	// before is the start of the input as it was, if earlier methods have changed their bytes there.
	before []byte
}

// smallInput is the longest input that is copied to the Decoder's own text. A longer one
// borrows a text, which costs little beside decoding that much.
const smallInput = 4 << 10

var (
	largeTexts    = sync.Pool{New: func() any { return new(scan.Text) }}
	oversizedText pool.Oversized[scan.Text]
)

// load makes the copy of the input.
func (d *Decoder) load() {
	if len(d.input.bytes) > smallInput {
		d.borrowText()
	}
	d.text.Load(d.input.bytes)
}

func (d *Decoder) borrowText() {
	if !pool.Keeps(2 * len(d.input.bytes)) { // a text is larger than its input
		d.input.parkedText = oversizedText.Take()
	}
	if d.input.parkedText == nil {
		d.input.parkedText = largeTexts.Get().(*scan.Text)
	}
	d.text, *d.input.parkedText = *d.input.parkedText, d.text
}

func (d *Decoder) returnText() {
	borrowed := d.input.parkedText
	d.text, *borrowed, d.input.parkedText = *borrowed, d.text, nil
	if pool.Keeps(borrowed.Size()) {
		largeTexts.Put(borrowed)
	} else {
		oversizedText.Put(borrowed, borrowed.Cap(), len(d.input.bytes))
	}
}

// raw validates the value at i and returns it as the caller's bytes, or nil.
func (d *Decoder) raw(i int) (value []byte, start, end int) {
	start = d.text.SkipSpace(i)
	if c := d.at(start); d.mode&Checked != 0 && scan.IsOpener(c) && !scan.IsCloser(d.at(start+1)) {
		// Unless the value is empty, counting its brackets is less work than validating it again.
		walker := scan.Walker{Text: d.text.Bytes.Slice(0, d.text.Len+scan.Padding)}
		end = walker.End(start)
	} else {
		end = d.text.Skip(start, d.depthLeft)
	}
	if end == 0 {
		return nil, start, d.fail()
	}
	if d.mode&firstValue != 0 { // Appending must not change the values that follow.
		return d.input.bytes[start:end:end], start, end
	}
	return rawSlice(d.input.bytes, start, end, d.rules()), start, end
}

func rawSlice(input []byte, start, end int, rules dialect.Decoding) []byte {
	if rules.ClipsRaw() {
		return input[start:end:end]
	}
	return input[start:end]
}

// rawForMethod is [Decoder.raw] for a user's method, which may keep the bytes. Nothing may be read until
// [Decoder.resume].
//
// The method may decode its value with another call, and so on to any depth, and each call copies its input.
// So a call gives up its copy while a method has most of the input. Each copy that is still held
// is then at least twice as long as the next, and together they are under twice the first.
func (d *Decoder) rawForMethod(i int) (value []byte, start, end int) {
	if !d.mayCallMethod() {
		return nil, i, d.text.Len
	}
	value, start, end = d.raw(i)
	if value != nil && d.mode&Pooled != 0 {
		value = d.allocBytes(end, value)
	}
	if value != nil && d.suspend(start, end) {
		value = slices.Clip(value) // appending must not change what will be copied again
	}
	return value, start, end
}

// suspend gives up the copy of the input if a method is to have the value from start to end, and that is most of it.
func (d *Decoder) suspend(start, end int) bool {
	if d.input.parkedText != nil && end-start > len(d.input.bytes)/2 {
		d.recordLoan(start, end)
		d.returnText()
		d.input.suspended = true
		if d.strings != nil {
			d.dropStringCache()
		}
	}
	return d.input.suspended
}

// resume makes the copy of the input again, if [Decoder.rawForMethod] gave it up.
func (d *Decoder) resume() {
	if d.input.suspended {
		d.input.suspended = false
		d.load()
	}
}

// recordLoan keeps what [Decoder.mendText] needs.
func (d *Decoder) recordLoan(start, end int) {
	l, text := &d.input.loan, d.text.Bytes.Slice(0, start)
	l.start, l.end = start, end
	if len(l.before) < start && !bytes.Equal(text, d.input.bytes[:start]) {
		l.before = append(l.before, text[len(l.before):]...)
	}
}

// mendText must come before the text is read a second time, as it is for an error, because the copy that [Decoder.resume]
// has made shows what methods have done to their bytes. If the lent bytes are no longer one value, a number takes their place.
func (d *Decoder) mendText() {
	l := d.input.loan
	d.input.loan = loan{}
	isValue := l.end == 0 || d.text.Skip(l.start, scan.MaxDepth) == l.end
	if isValue && l.before == nil {
		return
	}
	text := slices.Concat(l.before, d.text.Bytes.Slice(0, d.text.Len)[len(l.before):])
	if !isValue {
		copy(text[l.start:], bytes.Repeat([]byte(" "), l.end-l.start))
		text[l.start] = '0'
	}
	d.text.Load(text)
}
