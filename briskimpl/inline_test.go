package briskimpl_test

import (
	"os/exec"
	"runtime"
	"strings"
	"testing"
)

// TestInlining guards the calls that generated code makes for every member.
func TestInlining(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil || testing.Short() {
		t.Skip("runs the go command")
	}
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		t.Skip("the budgets are tuned for amd64 and arm64")
	}
	out, err := exec.CommandContext(t.Context(), "go", "build", "-tags=", "-race=false", "-gcflags=-m",
		"../internal/decode", "../internal/encode", "../internal/generated").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for receiver, methods := range map[string]string{
		"Decoder":  "Next Key8 Key16 Key32 Present",
		"Encoder":  "Room Byte Put16 Put32 Int Int64 Uint Uint64",
		"Borrowed": "Yields",
	} {
		for method := range strings.FieldsSeq(methods) {
			if name := "(*" + receiver + ")." + method; !strings.Contains(string(out), "can inline "+name+"\n") {
				t.Errorf("%s does not inline", name)
			}
		}
	}
}
