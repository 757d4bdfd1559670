package load

import (
	"strings"
	"testing"
)

func TestHeaderWithAStrayReturn(t *testing.T) {
	header := strings.Replace(Header, "by ", "by \r", 1)
	if f := parsed(t, "a.go", header+"\n\npackage p\n"); !f.Generated || f.Syntax.Name.Name != "p" {
		t.Errorf("got %+v", f)
	}
}
