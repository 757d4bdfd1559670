package wholebuild

import (
	"go/version"
	"os"
	"regexp"
	"strings"
)

// A response file holds the arguments of a tool, one on each line. Go 1.26 escapes backslashes and newlines in them.
// Go 1.27 puts an argument in double quotes if it needs them, and there escapes with a backslash.
var (
	escapeLine    = strings.NewReplacer(`\`, `\\`, "\n", `\n`)
	unescapeLine  = strings.NewReplacer(`\\`, `\`, `\n`, "\n")
	escapeQuoted  = regexp.MustCompile("[\\\\\"$`]")
	escapedQuoted = regexp.MustCompile(`(?s)\\(.)`)
	quotedOrPlain = regexp.MustCompile(`(?s)"((?:[^"\\]|\\.)*)"\n|([^\n]*)\n`)
)

func quotesResponseFiles(release string) bool { return version.Compare(release, "go1.27") >= 0 }

// readResponseFile returns the arguments in a file that the go command of a release has written.
func readResponseFile(path, release string) (args []string, err error) {
	text, err := os.ReadFile(path)
	if !quotesResponseFiles(release) {
		for line := range strings.Lines(string(text)) {
			args = append(args, unescapeLine.Replace(strings.TrimSuffix(line, "\n")))
		}
		return args, err
	}
	for _, match := range quotedOrPlain.FindAllStringSubmatch(string(text), -1) {
		args = append(args, escapedQuoted.ReplaceAllString(match[1], "$1")+match[2])
	}
	return args, err
}

// responseFile returns the text of a response file for the tools of a release.
func responseFile(args []string, release string) (text []byte) {
	for _, arg := range args {
		if quotesResponseFiles(release) {
			arg = `"` + escapeQuoted.ReplaceAllString(arg, `\$0`) + `"`
		} else {
			arg = escapeLine.Replace(arg)
		}
		text = append(append(text, arg...), '\n')
	}
	return text
}
