package migrate

import (
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/version"
	"slices"

	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

// This file converts the imports of encoding/json/v2. Our package has the same names and types, so no use changes.

// firstWithV2 is the first release of Go on which our package works. Earlier ones have a draft of v2, behind GOEXPERIMENT.
const firstWithV2 = "go1.27"

// convertV2 imports our package in place of the standard one, under the same name.
func (m *migration) convertV2(mod *module, s *source, spec *ast.ImportSpec) {
	if s.isOnlyForDraft() {
		m.unconverted.add(s.at(spec.Pos()), "%s stays: only Go before 1.27 builds this file", standardV2)
		return
	}
	name, old := "", []*ast.ImportSpec{spec}
	if spec.Name != nil {
		name = spec.Name.Name
	}
	m.steps.add(s.at(s.addImport(name, ourV2, &old)), "import %s", ourV2)
	s.unused, mod.left[standardV2] = append(s.unused, old...), true
}

// isOnlyForDraft reports whether the file's build constraint rules out every release on which our package works.
func (s *source) isOnlyForDraft() bool {
	return slices.ContainsFunc(s.preamble(), func(c *ast.Comment) bool {
		expr, err := constraint.Parse(c.Text)
		return err == nil && !canBe(true, expr)
	})
}

// canBe reports whether a constraint can have the given value on firstWithV2 or a later release.
// It treats each mention of a tag on its own, so in doubt it answers true.
func canBe(value bool, expr constraint.Expr) bool {
	switch expr := expr.(type) {
	case *constraint.NotExpr:
		return canBe(!value, expr.X)
	case *constraint.AndExpr:
		x, y := canBe(value, expr.X), canBe(value, expr.Y)
		return x && y || !value && (x || y)
	case *constraint.OrExpr:
		x, y := canBe(value, expr.X), canBe(value, expr.Y)
		return x && y || value && (x || y)
	}
	tag := expr.String()
	return value || !version.IsValid(tag) || version.Compare(tag, firstWithV2) > 0
}

// checkV2 fails unless our package works with the module's toolchain. Compiling the result would not
// show that: with the wrong toolchain the converted files are left out of the build, or were broken before too.
func (m *migration) checkV2(mod *module) error {
	if !mod.left[standardV2] {
		return nil
	}
	listed, err := gocmd.List[listedPackage](m.config(), mod.dir, "-json=Imports,Error", ourV2)
	if err != nil {
		return err
	}
	for _, pkg := range listed {
		if pkg.Error != nil {
			return fmt.Errorf("%s\ncannot add %s to the build; require a version that has it, and try again", pkg.Error.Err, ourV2)
		}
		if !slices.Contains(pkg.Imports, standardV2) {
			return fmt.Errorf("%s needs Go 1.27 or later, with %s; run this with such a go command, and without GOEXPERIMENT=nojsonv2", ourV2, standardV2)
		}
	}
	file, err := readManifest("mod", mod.file("go.mod"))
	if err == nil && file.isBefore(firstWithV2) {
		m.notes.add(inFile(mod.file("go.mod")), "allows Go 1.26, which cannot build the files that now import %s, even with GOEXPERIMENT=jsonv2; "+
			"raise the go line to 1.27, or add go1.27 to their build constraints", ourV2)
	}
	return err
}
