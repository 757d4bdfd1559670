package emit

import "regexp"

// Version is that of the code that this package prints. It goes up, with briskcode.MaxVersion, whenever that code
// needs something new of the module.
const Version = 1

const versionComment = "// These stop compiling if the briskjson module is too old or too new for this file."

// printVersionCheck prints two constants, of which one overflows outside the module's window of versions.
// The compiler's message shows the name of its type.
func (p *printer) printVersionCheck() {
	const hint = "generatedCodeIsTooOld_RunBriskjsonAgain"
	p.line("\n%s\nfunc _() {", versionComment)
	p.line("type %s $UpgradeBriskjsonModule", hint)
	p.line("const _ $UpgradeBriskjsonModule = $MaxVersion - %d", Version)
	p.line("const _ %s = %d - $MinVersion\n}", hint, Version)
}

var versionCheck = regexp.MustCompile(`(?s)\n` + regexp.QuoteMeta(versionComment) + `\n.*?\n}\n`)

// WithoutVersionCheck returns a generated file less its version check, if it has one.
func WithoutVersionCheck(source []byte) []byte { return versionCheck.ReplaceAll(source, nil) }
