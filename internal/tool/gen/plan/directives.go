package plan

import (
	"go/ast"
	"go/token"
	"iter"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// directives are what a type's comments ask for.
type directives struct {
	json, skip, noEncoder, noDecoder bool
	// marksOnlyThis reports that the json directive is the type's own. One above a whole group
	// skips the types that it cannot apply to, where this one is an error.
	marksOnlyThis bool
}

// typeSpecs yields the top-level type declarations of a file with their directives, apart from those marked skip.
func (f *File) typeSpecs(file *load.File) iter.Seq2[*ast.TypeSpec, directives] {
	return func(yield func(*ast.TypeSpec, directives) bool) {
		for _, decl := range file.Syntax.Decls {
			group, ok := decl.(*ast.GenDecl)
			if !ok || group.Tok != token.TYPE {
				continue
			}
			for _, spec := range group.Specs {
				spec := spec.(*ast.TypeSpec)
				d := f.readDirectives(group.Doc, spec.Doc)
				d.marksOnlyThis = d.json && (len(group.Specs) == 1 || f.readDirectives(spec.Doc).json)
				if !d.skip && !yield(spec, d) {
					return
				}
			}
		}
	}
}

func (f *File) readDirectives(groups ...*ast.CommentGroup) (d directives) {
	for _, group := range groups {
		if group == nil {
			continue
		}
		for _, comment := range group.List {
			for line := range strings.Lines(strings.TrimSuffix(comment.Text[2:], "*/")) {
				f.readDirective(&d, comment.Pos(), strings.TrimLeft(line, " \t*"))
			}
		}
	}
	return d
}

func (f *File) readDirective(d *directives, pos token.Pos, line string) {
	if at := strings.Index(line, "ffjson:"); at >= 0 {
		line = line[at:] // ffjson finds its directives anywhere
	}
	tool, rest, _ := strings.Cut(line, ":")
	words := strings.Fields(rest)
	if len(words) == 0 || tool != "briskjson" && tool != "easyjson" && tool != "ffjson" {
		return
	}
	switch words[0] {
	case "json":
		d.json = true
	case "skip", "ignore", "skipencoder", "skipdecoder": // ffjson takes the last two for skip as well
		d.skip = true
	case "noencoder":
		d.noEncoder = true
	case "nodecoder":
		d.noDecoder = true
	default:
		if tool == "briskjson" && strings.HasPrefix(rest, words[0]) {
			f.fail(pos, "unknown directive briskjson:%s; use json, skip, noencoder or nodecoder", words[0])
		}
	}
}
