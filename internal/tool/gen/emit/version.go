package emit

import (
	"regexp"
	"strconv"
)

// Version is that of the code that this package prints. It goes up, with briskcode.MaxVersion, whenever that code
// needs something new of the module.
const Version = 2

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

var (
	versionCheck   = regexp.MustCompile(`(?s)\n` + regexp.QuoteMeta(versionComment) + `\n.*?MaxVersion - (\d+)\n.*?\n}\n`)
	decodeFunction = regexp.MustCompile(`(?ms)^\t\tDecode: +func\(.*?^\t\t},\n`)
)

// IsEarlierVersion reports whether a generated file is from an earlier release. The first of those wrote no version check.
func IsEarlierVersion(source []byte) bool {
	check := versionCheck.FindSubmatch(source)
	if check == nil {
		return true
	}
	version, err := strconv.Atoi(string(check[1]))
	return err == nil && version < Version
}

// CommonToVersions returns a generated file less the parts in which versions differ: the version check, and the decoding
// functions. All that those assume of a type is also in its fingerprint, which stays.
func CommonToVersions(source []byte) []byte {
	return decodeFunction.ReplaceAll(versionCheck.ReplaceAll(source, nil), nil)
}
