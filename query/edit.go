package query

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/pointer"
	"github.com/briskjson/briskjson/internal/scan"
	"github.com/briskjson/briskjson/json"
)

// Set returns a copy of data that has at the pointer what [json.Marshal] makes of value. All other
// bytes are kept. The last step may be a key that the object lacks, or "-" for the end of an array;
// any other step that is missing is [ErrNotFound]. Where a key is repeated, each repetition gets the value.
func Set(data []byte, pointer string, value any) ([]byte, error) {
	_, err := Get(data, pointer)
	adds := errors.Is(err, ErrNotFound)
	if err != nil && !adds {
		return nil, err
	}
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	if !scan.ValidWithin(text, scan.MaxDepth-strings.Count(pointer, "/")) {
		return nil, fmt.Errorf("query: the result would nest deeper than %d", scan.MaxDepth)
	}
	e := editor{Walker: scan.Walker{Text: data}, value: text}
	if adds {
		if err := e.prepareToAdd(pointer); err != nil {
			return nil, err
		}
	}
	return e.apply(pointer), nil
}

// Delete returns a copy of data without the member or element at the pointer, or [ErrNotFound].
// Where a key is repeated, each repetition loses it.
func Delete(data []byte, pointer string) ([]byte, error) {
	if _, err := Get(data, pointer); err != nil {
		return nil, err
	}
	if pointer == "" {
		return nil, errors.New("query: the whole document cannot be deleted")
	}
	e := editor{Walker: scan.Walker{Text: data}}
	return e.apply(pointer), nil
}

// An editor copies valid text, and changes all values at a pointer. That includes those
// below a key that a later one hides: Peek finds them, and so does decoding into a struct.
type editor struct {
	scan.Walker
	value []byte // nil to delete

	// addition goes at the offset addAt, if that is not 0.
	addition []byte
	addAt    int

	out    []byte
	copied int // how much of the text out stands for
}

func (e *editor) prepareToAdd(p string) error {
	slash := strings.LastIndexByte(p, '/')
	parent, _ := follow(&e.Walker, scan.SkipSpace(e.Text, 0), p[:slash])
	switch token, kind := p[slash+1:], parent.in(e.Text).Kind(); {
	case kind == Object:
		e.addition = append(scan.AppendQuoted(nil, pointer.Key(token, nil), scan.HTMLMarks), ':')
	case kind != Array || token != "-":
		return ErrNotFound
	}
	for e.addAt = parent.end - 1; scan.IsSpace(e.Text[e.addAt-1]); {
		e.addAt--
	}
	if e.addAt > parent.start+1 {
		e.addition = slices.Insert(e.addition, 0, ',')
	}
	e.addition = append(e.addition, e.value...)
	return nil
}

func (e *editor) apply(p string) []byte {
	e.out = make([]byte, 0, len(e.Text)+max(len(e.value), len(e.addition)))
	if e.visit(scan.SkipSpace(e.Text, 0), p); e.addAt != 0 {
		// This is in the last repetition of every key, and so after all other changes.
		e.replace(e.addAt, e.addAt, e.addition)
	}
	return append(e.out, e.Text[e.copied:]...)
}

func (e *editor) replace(start, end int, text []byte) {
	e.out, e.copied = append(append(e.out, e.Text[e.copied:start]...), text...), end
}

// visit makes the changes at p within the value at i, and returns that value's end.
func (e *editor) visit(i int, p string) (end int) {
	if p == "" {
		end = e.End(i)
		e.replace(i, end, e.value)
		return end
	}
	token, rest := pointer.Cut(p)
	if rest == "" && e.value == nil && scan.Opens(e.Text[i]) {
		return e.remove(i, token)
	}
	at, more := child(&e.Walker, i, token)
	for ; more; at, more = member(&e.Walker, at, token) {
		if at = e.visit(at, rest); e.Text[i] == '[' {
			return e.Leave(at)
		}
	}
	return at
}

// remove takes what has the token out of the array or object at i, each with one comma.
func (e *editor) remove(i int, token string) (end int) {
	var room keyRoom
	key, index, isObject := pointer.Key(token, room[:]), pointer.Index(token), e.Text[i] == '{'
	at, more := e.Next(i + 1)
	for n, anyKept := 0, false; more; n++ {
		start, previousEnd := at, end
		end = e.Past(start)
		switch at, more = e.Next(end); {
		case isObject && e.ValueOf(start, key) == 0, !isObject && n != index:
			anyKept = true
		case anyKept:
			e.replace(previousEnd, end, nil)
		case more:
			e.replace(start, at, nil)
		default:
			e.replace(start, end, nil)
		}
	}
	return at
}
