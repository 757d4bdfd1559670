//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"bytes"
	"encoding/json/jsontext"

	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/hook"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// A stdDecoder is a real jsontext.Decoder that has been brought to our place in the input.
//
// Our errors must equal those of encoding/json/v2, so we let that package create them. As a stream goes by we record the open
// brackets and their keys. On an error we build a short prefix with the same nesting, such as {"users":[, and give it to a
// real decoder, followed by the bad input. That decoder fails with the standard error, and we correct its offset.
//
// An UnmarshalJSONFrom method gets a real decoder too. It can see the true offset and stack, so there a prefix does
// not do. That decoder, the follower, reads all of the input behind us.
type stdDecoder struct {
	*jsontext.Decoder
	// shift turns our offsets into its own.
	shift int64
	// path is what its synthetic prefix stands for, if it has one.
	path *scan.PathStack
}

// position is what a call keeps in order to bring a stdDecoder to its place.
type position struct {
	// path leads to the offset pathAt.
	path   scan.PathStack
	pathAt int64
	// follows says that a method may need the follower, even after the text before it has been dropped.
	follows  bool
	follower stdDecoder

	// The rest is reused from call to call.
	coder  *jsontext.Decoder
	whole  bytes.Buffer
	reader sourceReader
	relay  hook.Relay
}

// delimiters are what may stand between two tokens.
const delimiters = " \t\r\n,:"

func (p *position) reset() {
	if p.follower.Decoder != nil {
		p.whole = (bytes.Buffer{})
		if p.coder.InputOffset() > windowSize {
			p.coder = nil // it may hold as much
		} else {
			p.coder.Reset(&p.whole)
		}
	}
	if p.follower.Decoder != nil || p.pathAt != 0 {
		p.path.Reset()
		p.pathAt, p.follower = 0, stdDecoder{}
	}
	p.follows = false
}

// follow starts the follower, unless there is one.
func (c *v2Call) follow() {
	p, s := &c.position, &c.source
	p.follows = true
	if p.follower.Decoder != nil {
		return
	}
	if p.coder == nil {
		p.coder = new(jsontext.Decoder)
	}
	p.follower = stdDecoder{Decoder: p.coder}
	options := c.options.allowingDuplicates
	if c.followsStrictly() {
		options = c.options.Options
	}
	if s.reader == nil {
		p.whole = *bytes.NewBuffer(s.buf) // which it reads in place
		p.coder.Reset(&p.whole, options)
		return
	}
	p.reader = (sourceReader{source: s})
	if s.base > 0 { // only if an interface that came late in the stream has led to a method
		p.reader = sourceReader{p.path.SyntheticPrefix(), s, p.pathAt}
		p.follower.shift = int64(len(p.reader.prefix)) - p.pathAt
	}
	p.coder.Reset(&p.reader, options)
}

// followsStrictly reports whether the follower has the call's own options from the start, and so checks names too.
// None can be laid over it where a name is due, or for a method that is called directly under the legacy option.
func (c *v2Call) followsStrictly() bool { return c.isLegacy() || c.root.reachable().hookAsName }

// tokenBefore returns the offset after the last token before the given one.
func (c *v2Call) tokenBefore(offset int64) int64 {
	if c.hasCoder() { // It stops at the last token by itself, and a method may have changed the caller's bytes.
		return offset
	}
	s := &c.source
	return s.base + int64(len(bytes.TrimRight(s.buf[:offset-s.base], delimiters)))
}

// stdDecoderAt returns a stdDecoder that has read the tokens up to end, unless it has met an error before.
// All must be valid up to start, and the two may have only a value between them.
func (c *v2Call) stdDecoderAt(start, end int64) (stdDecoder, error) {
	var std stdDecoder
	p := &c.position
	if c.hasCoder() {
		c.catchUp(span{int(start), int(end)})
		return p.follower, nil
	}
	if p.follows {
		c.follow()
		std = p.follower
	} else {
		std = c.newStdDecoder(start, max(start, end)+1)
		end = max(end, p.pathAt)
	}
	return std, std.readTo(end)
}

// newStdDecoder returns one that starts shortly before start, and has the text up to limit.
func (c *v2Call) newStdDecoder(start, limit int64) stdDecoder {
	p, s := &c.position, &c.source
	if s.reader == nil { // a method may have changed the caller's bytes
		c.mendText()
		s = &source{buf: c.text.Bytes.Slice(0, c.text.Len)}
	}
	p.pathAt += int64(p.path.Advance(s.from(p.pathAt)[:max(start-p.pathAt, 0)]))
	prefix, rest := p.path.SyntheticPrefix(), s.from(p.pathAt)
	text := append(prefix, rest[:min(int64(len(rest)), limit-p.pathAt)]...)
	return stdDecoder{jsontext.NewDecoder(bytes.NewBuffer(text), c.options.Options), int64(len(prefix)) - p.pathAt, &p.path}
}

// readTo reads tokens up to our offset end.
func (std stdDecoder) readTo(end int64) (err error) {
	for end += std.shift; err == nil && std.InputOffset() < end; {
		_, err = std.ReadToken()
	}
	return err
}

// advancePath keeps the way to an offset up to which all has been decoded. It returns from where on the text is still needed.
func (c *v2Call) advancePath(offset int64) int64 {
	p := &c.position
	if !p.follows {
		p.pathAt += int64(p.path.Advance(c.source.from(p.pathAt)[:offset-p.pathAt]))
		return p.pathAt
	}
	end := c.tokenBefore(offset)
	_, _ = c.stdDecoderAt(end, end) // we have checked that far
	return min(end, p.reader.offset)
}

// locate turns the place that a stdDecoder has given err into the true one.
func (std stdDecoder) locate(err error) error {
	if std.path == nil {
		return err
	}
	return v2err.Move(err, func(offset *int64, pointer *jsontext.Pointer) {
		*offset, *pointer = *offset-std.shift, jsontext.Pointer(std.path.Restore(string(*pointer)))
	})
}

// rejoin returns our offset for the place that the follower has come to.
func (c *v2Call) rejoin() int {
	s, follower := &c.source, c.position.follower
	offset := follower.InputOffset() - follower.shift
	switch {
	case offset < s.base:
		s.buf, s.base = append(s.buf[:0], follower.UnreadBuffer()...), offset
	case offset <= c.windowAt+int64(c.text.Len):
		return int(offset - c.windowAt)
	}
	s.scanned = 0
	c.setWindow(int(offset-s.base), int(offset-s.base))
	return 0
}
