package query

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/briskjson/briskjson/internal/jsonpath"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// A tree is a document that is being patched. It starts as one piece of text. An array or object is opened, which lists
// its children, only when the patch goes into it. Edits change those lists, and the result is written once, at the end.
type tree struct {
	root   child
	around [2]string // the space before and after the root

	// err is the first limit that was exceeded. From then on, no value can be opened.
	err                   error
	visitsLeft, bytesLeft int64

	unused      []child          // allocated ahead
	longNumbers map[*byte]string // see [tree.canonicalNumber]
}

// A short patch can double a value at each step, so what it adds is limited. These limits let any patch make a result
// of 64 MB, and any document be copied 16 times. The visits that are granted beyond the size of the input take about as
// much memory, since opening a value visits its children and allocates for each.
const (
	baseBytes    = 1 << 26
	bytesPerByte = 16
	baseVisits   = 1 << 20
)

// newTree checks both texts, and returns the tree of the document and the value of the patch.
func newTree(data, patch []byte) (*tree, value, error) {
	if err := check(data); err != nil {
		return nil, value{}, err
	}
	if err := checkPatch(patch); err != nil {
		return nil, value{}, fmt.Errorf("query: %w", err)
	}
	size := int64(len(data)) + int64(len(patch))
	t := &tree{visitsLeft: baseVisits + size, bytesLeft: min(baseBytes+bytesPerByte*size, math.MaxInt-size)}
	t.root.value = wholeValue(data)
	t.around = [2]string{t.root.source.text[:t.root.start], t.root.source.text[t.root.end:]}
	return t, wholeValue(patch), nil
}

// checkPatch refuses a patch that is no JSON, or not UTF-8. Keys that differ only in bad bytes would be taken for one.
func checkPatch(patch []byte) error {
	if !scan.Valid(patch) {
		err := dialect.SyntaxError(patch)
		if cause := hiddenCause(patch); cause != "" {
			return badPatch("it %s: %w", cause, err)
		}
		return badPatch("%w", err)
	}
	if at := scan.InvalidUTF8(patch); at >= 0 {
		return badPatch("it is not UTF-8: it has the byte %#x at offset %d; convert it to UTF-8", patch[at], at)
	}
	return nil
}

// spend counts work against the limits, and reports whether all is within them so far.
func (t *tree) spend(visits, bytes int) bool {
	t.visitsLeft -= int64(visits)
	t.bytesLeft -= int64(bytes)
	if t.visitsLeft|t.bytesLeft < 0 {
		t.failOverspent()
	}
	return t.err == nil
}

func (t *tree) failOverspent() {
	if t.bytesLeft < 0 {
		t.fail("it needs more than %d bytes, plus %d for each byte of the input, for copies and indentation", baseBytes, bytesPerByte)
	} else {
		t.fail("it visits more than %d values, plus one for each byte of the input, in copies or under repeated keys", baseVisits)
	}
}

func (t *tree) failTooDeep() { t.fail("the result would nest deeper than %d", scan.MaxDepth) }

func (t *tree) fail(format string, args ...any) {
	if t.err == nil {
		t.err = fmt.Errorf("%w: %s", ErrPatchLimit, fmt.Sprintf(format, args...))
	}
}

// checkDepth fails unless text can be put at the given depth.
func (t *tree) checkDepth(text []byte, depth int) {
	// Each level takes two brackets, so short text need not be read.
	if left := scan.MaxDepth - depth; len(text)/2 > left && !scan.ValidWithin(text, left) {
		t.failTooDeep()
	}
}

// A source is the document, the patch, or the text of a copy. Its one Walker keeps a descent through many levels linear.
type source struct {
	scan.Walker
	text string // the same as Text
}

// unquote returns the content of the string from start to end.
func (s *source) unquote(start, end int) string {
	return mem.String(jsonpath.Unquote(s.Text[start:end]))
}

// A value is a span of a source. Once it has been opened, only its container says what it holds.
type value struct {
	source     *source
	start, end int
	opened     *container
}

// wholeValue returns the value of a text, without the space around it.
func wholeValue(text []byte) value {
	s := &source{scan.Walker{Text: text}, mem.String(text)}
	return value{source: s, start: scan.SkipSpace(text, 0), end: len(strings.TrimRight(s.text, " \t\r\n"))}
}

func (v *value) kind() Kind    { return Kind(scan.KindOf(v.source.text[v.start])) }
func (v *value) text() string  { return v.source.text[v.start:v.end] }
func (v *value) bytes() []byte { return v.source.Text[v.start:v.end] }

// open returns the container of v, or nil if v is no array or object. It takes from parent, which may be nil, the
// layout that v does not show itself.
func (t *tree) open(v *value, parent *container) *container {
	s := v.source
	if t.err != nil || !scan.IsOpener(s.text[v.start]) {
		return nil
	}
	if v.opened != nil {
		return v.opened
	}
	c, end := &container{isObject: s.text[v.start] == '{'}, v.start+1
	for at, more := s.Next(end); more; at, more = s.Next(end) {
		if !t.spend(1, 0) {
			return nil
		}
		next := t.newChild()
		if c.first == nil {
			c.lead = s.text[end:at]
		} else {
			next.separator = s.text[end:at]
			c.first.separator = cmp.Or(c.first.separator, next.separator) // for when a child is put before it
		}
		if c.isObject {
			keyEnd := s.End(at)
			start := s.ValueAfter(keyEnd)
			next.key, next.label, at = s.unquote(at, keyEnd), s.text[at:start], start
		}
		end = s.End(at)
		next.source, next.start, next.end = s, at, end
		c.link(next, nil)
	}
	c.trail = s.text[end : v.end-1]
	c.learnLayout(parent)
	v.opened = c
	return c
}

// childrenAtOnce is how many children share an allocation. That is a few KB, and as many as a small patch needs.
const childrenAtOnce = 32

func (t *tree) newChild() *child {
	if len(t.unused) == 0 {
		t.unused = make([]child, childrenAtOnce)
	}
	c := &t.unused[0]
	t.unused = t.unused[1:]
	return c
}

// addMember adds a member, as yet without a value, at the end of an object that lacks the key.
func (t *tree) addMember(c *container, key, quotedKey string) *child {
	t.spend(0, c.completeLayout())
	m := t.newChild()
	m.key, m.label = key, quotedKey+c.colon
	c.appendMember(m)
	return m
}

// addElement adds an element, as yet without a value, at the index of next. That is nil for the end.
func (t *tree) addElement(c *container, index int, next *child) *child {
	e := t.newChild()
	if next != nil {
		e.separator = next.separator
	}
	t.spend(0, c.completeLayout()+len(e.separator))
	c.insertElement(index, e, next)
	return e
}
