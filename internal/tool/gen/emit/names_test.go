package emit

import (
	"go/types"
	"strconv"
	"testing"
)

func TestLiteralsStayText(t *testing.T) {
	for _, text := range []string{"", "a", "\"a\":", "\"\x60\"", "\"\n\"", "\"\r\"", "\"\ufeff\"", "\"\xff\"", "%d\\"} {
		if got, err := strconv.Unquote(literal(text)); got != text || err != nil {
			t.Errorf("%q is written as %s", text, literal(text))
		}
	}
}

func TestImportsHideNothing(t *testing.T) {
	n := names{taken: map[string]bool{"time": true}, imports: map[string]string{}, actual: map[string]string{}}
	for _, pkg := range [][2]string{{"time", "time"}, {"a.example/time", "time"}, {"time", "time"}, {"b.example/v2", "lib"}, {"os", "os"}} {
		n.qualify(types.NewPackage(pkg[0], pkg[1]))
	}
	got := n.importDeclaration()
	if want := "import (\n\t\"os\"\n\ttime2 \"time\"\n\n\ttime3 \"a.example/time\"\n\tlib \"b.example/v2\"\n)\n"; got != want {
		t.Errorf("got %s", got)
	}
}
