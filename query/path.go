package query

import (
	"fmt"

	"github.com/briskjson/briskjson/internal/jsonpath"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// A Path is a compiled JSONPath. It is safe for concurrent use.
type Path struct {
	text  string
	query *jsonpath.Query
}

// A PathError says where and why a text is no JSONPath.
type PathError struct {
	// Path is the text, and Offset counts its bytes from 0.
	Path   string
	Offset int
	Reason string
}

// Error gives the offset, a little of the path from there, and the reason.
func (e *PathError) Error() string {
	place := "at its end"
	if 0 <= e.Offset && e.Offset < len(e.Path) {
		place = fmt.Sprintf("at %.20q", e.Path[e.Offset:])
	}
	return fmt.Sprintf("query: bad path, offset %d, %s: %s", e.Offset, place, e.Reason)
}

// Compile parses a JSONPath (RFC 9535), such as "$.items[?@.price > 10].sku". Filters, parentheses
// and function calls may nest 64 deep. Its error is a [*PathError].
func Compile(path string) (*Path, error) {
	q, err := jsonpath.Parse(path)
	if err != nil {
		return nil, &PathError{path, err.Offset, err.Reason}
	}
	return &Path{path, q}, nil
}

// MustCompile is like [Compile], but panics on an error. It is for constant paths.
func MustCompile(path string) *Path {
	p, err := Compile(path)
	if err != nil {
		panic(err)
	}
	return p
}

// String returns the text that p was compiled from.
func (p *Path) String() string { return p.text }

// Select checks all of data as [Get] does, and returns the values that p selects. Selecting none is no error.
// Selecting more than 2²² values plus one for each byte of data is.
//
// For a given path, the time is linear in the size of data and of the result. To keep it so, Select fails if a pattern
// that match or search takes from data has over 10,000 bytes, or if compiling and running all such patterns takes more
// than 2²² steps plus 64 for each byte of data.
func (p *Path) Select(data []byte) (values []Value, err error) {
	if err := p.check(data); err != nil {
		return nil, err
	}
	err = p.query.Select(data, func(nodes []jsonpath.Node, ends scan.Ends) {
		values = make([]Value, len(nodes))
		for n, node := range nodes {
			values[n].raw = data[node.Start:node.End]
		}
		if !ends.IsZero() {
			shareEnds(values, ends)
		}
	})
	if err != nil {
		return nil, fmt.Errorf("query: %w", err)
	}
	return values, nil
}

// Locate returns the JSON Pointer of each value that [Path.Select] returns, in the same order. To change those values,
// make one [Patch] of the pointers, as the example does.
//
// It has the limits of Select. A pointer repeats all the keys above its value, so Locate also fails if the distinct
// pointers have more than 2²⁴ bytes plus 64 for each byte of data.
func (p *Path) Locate(data []byte) ([]string, error) {
	if err := p.check(data); err != nil {
		return nil, err
	}
	pointers, err := p.query.Locate(data)
	if err != nil {
		return nil, fmt.Errorf("query: %w", err)
	}
	return pointers, nil
}

func (p *Path) check(data []byte) error {
	if p.query == nil {
		return &PathError{Reason: "this Path was not made by Compile"}
	}
	return check(data)
}
