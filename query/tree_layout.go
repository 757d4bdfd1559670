package query

import (
	"cmp"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// A layout is how an array or object is spaced, and so how a new child of it will be.
type layout struct {
	// lead is the space after the opening bracket, and trail is that before the closing one.
	lead, trail string
	// comma and colon include the space around them. Each is empty while no example of it has been seen.
	comma, colon string
	// line is the line break and indentation before a child. It is empty if the children follow the bracket on its line.
	line string
	// indent is what each level of nesting adds to a line.
	indent string
	// closingLine is set for an empty container whose first child should get a line. It is that of the closing bracket.
	closingLine string
	// isSpaced says that a colon, or a comma within a line, should be followed by a space.
	isSpaced bool
}

// defaultIndent is for a document that has line breaks, but no indented line to learn from.
const defaultIndent = "  "

// learnLayout takes the layout from the last child of a container that has just been opened, and the rest from parent.
func (c *container) learnLayout(parent *container) {
	var outerLine string
	if parent != nil {
		c.colon, c.indent, c.isSpaced, outerLine = parent.colon, parent.indent, parent.isSpaced, parent.line
	}
	closingLine := lastLine(c.trail)
	if c.last == nil {
		// Removing the only child leaves its line behind, and a new child goes there.
		if before := strings.TrimSuffix(c.trail, closingLine); lastLine(before) != "" {
			c.lead, c.trail = before, closingLine
		} else {
			c.closingLine = cmp.Or(closingLine, outerLine)
		}
	} else {
		c.comma = c.last.separator
		c.colon = cmp.Or(c.last.label[len(c.last.quotedKey()):], c.colon)
	}
	c.line = lastLine(c.lead)
	if indent, ok := strings.CutPrefix(c.line, cmp.Or(closingLine, outerLine)); ok && c.line != "" {
		c.indent = strings.TrimLeft(indent, "\r\n")
	}
	if c.colon != "" {
		c.isSpaced = scan.IsSpace(c.colon[len(c.colon)-1])
	} else {
		c.isSpaced = c.isSpaced || c.lead != "" || c.closingLine != "" || len(c.comma) > 1
	}
}

// completeLayout prepares for a new child, and returns at most how many bytes that needs besides its key and value.
// It builds strings, which would be wasted on the many containers that get no new child.
func (c *container) completeLayout() (size int) {
	if c.closingLine != "" {
		c.line = c.closingLine + cmp.Or(c.indent, defaultIndent)
		c.lead, c.trail, c.closingLine = c.line, c.closingLine, ""
		size = len(c.lead) + len(c.trail)
	}
	space := ""
	if c.isSpaced {
		space = " "
	}
	if c.comma == "" {
		c.comma = "," + cmp.Or(c.line, space)
	}
	if c.isObject {
		c.colon = cmp.Or(c.colon, ":"+space)
		size += len(c.colon)
	}
	return size + len(c.comma)
}

// lastLine returns the last line break of some space and what follows it, or "" if it has none.
func lastLine(space string) string {
	i := strings.LastIndexAny(space, "\r\n")
	switch {
	case i < 0:
		return ""
	case strings.HasSuffix(space[:i+1], "\r\n"):
		i--
	}
	return space[i:]
}
