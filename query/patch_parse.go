package query

import (
	"fmt"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/pointer"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// An operation is one element of a JSON Patch.
type operation struct {
	op, path, from string
	value          value
}

// failure returns the error for the operation at the index. It has copies, since the caller may reuse the patch's bytes.
func (o *operation) failure(index int, cause error) error {
	return &PatchError{index, strings.Clone(o.op), strings.Clone(o.path), cause}
}

// parseOperations reads all of a patch before any is applied, so that a bad one is called bad whatever the document.
func parseOperations(patch value) ([]operation, error) {
	if patch.kind() != Array {
		return nil, fmt.Errorf("query: %w", badPatch("it must be an array of operations, not a JSON %s", scan.KindName(patch.text()[0])))
	}
	s, operations := patch.source, make([]operation, 0, 8) // Most patches have no more.
	for at, more := s.Next(patch.start + 1); more; at, more = s.Next(at) {
		var o operation
		var err error
		if at, err = o.parse(s, at); err != nil {
			return nil, o.failure(len(operations), err)
		}
		operations = append(operations, o)
	}
	return operations, nil
}

// parse reads the operation at i, and returns its end.
func (o *operation) parse(s *source, i int) (end int, err error) {
	if s.text[i] != '{' {
		return 0, badPatch("an operation must be an object, not a JSON %s", scan.KindName(s.text[i]))
	}
	var op, path, from value
	names, members := [...]string{"op", "path", "from", "value"}, [...]*value{&op, &path, &from, &o.value}
	repeated := ""
	at, more := s.Next(i + 1)
	for more {
		m := s.Member(at)
		switch n := slices.Index(names[:], s.unquote(m.Key, m.KeyEnd)); {
		case n < 0: // RFC 6902 says to ignore other members.
		case members[n].source != nil:
			repeated = names[n]
		default:
			*members[n] = value{source: s, start: m.Start, end: m.End}
		}
		at, more = s.Next(m.End)
	}
	var opErr, pathErr error
	o.op, opErr = stringMember("op", op)
	o.path, pathErr = pointerMember("path", path)
	switch {
	case repeated != "":
		return 0, badPatch("the operation has two %q members", repeated)
	case opErr != nil:
		return 0, opErr
	case pathErr != nil:
		return 0, pathErr
	}
	return at, o.checkOperands(from)
}

// checkOperands checks what depends on the kind of operation, and reads from if that needs it.
func (o *operation) checkOperands(from value) (err error) {
	switch o.op {
	case "add", "replace", "test":
		if o.value.source == nil {
			return badPatch(`the operation has no "value"`)
		}
	case "remove":
		if o.path == "" {
			return badPatch("%w", errDeletesAll)
		}
	case "copy", "move":
		o.from, err = pointerMember("from", from)
		if err == nil && o.op == "move" && o.from != o.path && pointer.Holds(o.from, o.path) {
			return badPatch("the value at %.80q cannot be moved into itself", o.from)
		}
	default:
		return badPatch(`"op" must be add, remove, replace, move, copy or test`)
	}
	return err
}

func stringMember(name string, v value) (string, error) {
	switch {
	case v.source == nil:
		return "", badPatch("the operation has no %q", name)
	case v.kind() != String:
		return "", badPatch("%q must be a string, not a JSON %s", name, scan.KindName(v.text()[0]))
	}
	return v.source.unquote(v.start, v.end), nil
}

func pointerMember(name string, v value) (string, error) {
	p, err := stringMember(name, v)
	if err != nil {
		return "", err
	}
	if err := pointer.Check(p, name); err != nil {
		return p, badPatch("%w", err)
	}
	return p, nil
}
