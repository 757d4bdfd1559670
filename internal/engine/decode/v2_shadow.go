//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"bytes"
	"encoding/json/jsontext"

	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/hook"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// A shadow is a real jsontext.Decoder that is brought to our place when one is needed: to word an
// error, or for an UnmarshalJSONFrom method. For an error it starts from the skeleton of a trail.
// For a method it must have the true offset and stack, so it follows all of the input.
type shadow struct {
	*jsontext.Decoder
	// shift turns our offsets into its own.
	shift int64
	// trail is that of its skeleton, if it has one.
	trail *scan.PathStack
}

// position is what a call keeps in order to bring a shadow to its place.
type position struct {
	// trail leads to the offset trailAt.
	trail   scan.PathStack
	trailAt int64
	// follows says that a method may need the follower, even after the text before it has been dropped.
	follows  bool
	follower shadow

	// The rest is reused from call to call.
	coder *jsontext.Decoder
	whole bytes.Buffer
	feed  feed
	relay hook.Relay
}

// delimiters are what may stand between two tokens.
const delimiters = " \t\r\n,:"

func (p *position) reset() {
	if p.follower.Decoder != nil {
		if p.whole = (bytes.Buffer{}); p.coder.InputOffset() > windowSize {
			p.coder = nil // it may hold as much
		} else {
			p.coder.Reset(&p.whole)
		}
	}
	if p.follower.Decoder != nil || p.trailAt != 0 {
		p.trail.Reset()
		p.trailAt, p.follower = 0, shadow{}
	}
	p.follows = false
}

// follow starts the follower, unless there is one.
func (c *v2Call) follow() {
	p, s := &c.place, &c.source
	if p.follows = true; p.follower.Decoder != nil {
		return
	}
	if p.coder == nil {
		p.coder = new(jsontext.Decoder)
	}
	p.follower = shadow{Decoder: p.coder}
	options := c.rules.loose
	if c.followsStrictly() {
		options = c.rules.Options
	}
	if s.reader == nil {
		p.whole = *bytes.NewBuffer(s.buf) // which it reads in place
		p.coder.Reset(&p.whole, options)
		return
	}
	if p.feed = (feed{source: s}); s.base > 0 { // only if an interface that came late in the stream has led to a method
		p.feed = feed{p.trail.SyntheticPrefix(), s, p.trailAt}
		p.follower.shift = int64(len(p.feed.skeleton)) - p.trailAt
	}
	p.coder.Reset(&p.feed, options)
}

// followsStrictly reports whether the follower has the call's own options from the start, and so checks names too.
// None can be laid over it where a name is due, or for a method that is called directly under the legacy option.
func (c *v2Call) followsStrictly() bool { return c.isLegacy() || c.root.reach().hookAsName }

// tokenBefore returns the offset after the last token before the given one.
func (c *v2Call) tokenBefore(offset int64) int64 {
	s := &c.source
	return s.base + int64(len(bytes.TrimRight(s.buf[:offset-s.base], delimiters)))
}

// shadowAt returns a shadow that has read the tokens up to end, unless it has met an error before.
// All must be valid up to start, and the two may have only a value between them.
func (c *v2Call) shadowAt(start, end int64) (shadow, error) {
	var sh shadow
	p := &c.place
	if p.follows {
		c.follow()
		sh = p.follower
	} else {
		sh = c.newShadow(start, max(start, end)+1)
		end = max(end, p.trailAt)
	}
	return sh, sh.readTo(end)
}

// newShadow returns one that starts shortly before start, and has the text up to limit.
func (c *v2Call) newShadow(start, limit int64) shadow {
	p, s := &c.place, &c.source
	if s.reader == nil { // a method may have changed the caller's bytes
		s = &source{buf: c.text.Bytes.Slice(0, c.text.Len)}
	}
	p.trailAt += int64(p.trail.Advance(s.from(p.trailAt)[:max(start-p.trailAt, 0)]))
	skeleton, rest := p.trail.SyntheticPrefix(), s.from(p.trailAt)
	text := append(skeleton, rest[:min(int64(len(rest)), limit-p.trailAt)]...)
	return shadow{jsontext.NewDecoder(bytes.NewBuffer(text), c.rules.Options), int64(len(skeleton)) - p.trailAt, &p.trail}
}

// readTo reads tokens up to our offset end.
func (sh shadow) readTo(end int64) (err error) {
	for end += sh.shift; err == nil && sh.InputOffset() < end; {
		_, err = sh.ReadToken()
	}
	return err
}

// remember keeps the way to an offset up to which all has been decoded. It returns from where on the text is still needed.
func (c *v2Call) remember(offset int64) int64 {
	p := &c.place
	if !p.follows {
		p.trailAt += int64(p.trail.Advance(c.source.from(p.trailAt)[:offset-p.trailAt]))
		return p.trailAt
	}
	end := c.tokenBefore(offset)
	_, _ = c.shadowAt(end, end) // we have checked that far
	return min(end, p.feed.offset)
}

// locate turns the place that a shadow has given err into the true one.
func (sh shadow) locate(err error) error {
	if sh.trail == nil {
		return err
	}
	return v2err.Move(err, func(offset *int64, pointer *jsontext.Pointer) {
		*offset, *pointer = *offset-sh.shift, jsontext.Pointer(sh.trail.Restore(string(*pointer)))
	})
}

// rejoin returns our offset for the place that the follower has come to.
func (c *v2Call) rejoin() int {
	s, follower := &c.source, c.place.follower
	offset := follower.InputOffset() - follower.shift
	switch {
	case offset < s.base:
		s.buf, s.base = append(s.buf[:0], follower.UnreadBuffer()...), offset
	case offset <= c.windowAt+int64(c.text.Len):
		return int(offset - c.windowAt)
	}
	s.scanned = 0
	c.show(int(offset-s.base), int(offset-s.base))
	return 0
}
