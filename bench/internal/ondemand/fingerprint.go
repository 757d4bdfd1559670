package ondemand

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
)

// inputSum returns lines that change whenever the generators could write something else.
func (m module) inputSum(ctx context.Context) (string, error) {
	// easyjson and ffjson work by reflection, so they see how a release declares types such as json.RawMessage.
	toolchain, err := goCommand(ctx, string(m), "env", "GOVERSION", "GOEXPERIMENT")
	if err != nil {
		return "", err
	}
	inputs, err := m.inputs(ctx)
	if err != nil {
		return "", err
	}
	line, err := sum(inputs)
	return toolchain + line, err
}

// outputSum returns a line that stands for the generated files as they are now.
func (m module) outputSum() (string, error) {
	_, outputs, err := m.files()
	if err != nil {
		return "", err
	}
	return sum(outputs)
}

// sum goes by names and contents, since git sets the times of files as it pleases.
func sum(paths []string) (string, error) {
	hash := sha256.New()
	for _, path := range slices.Sorted(slices.Values(paths)) {
		text, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(hash, "%q %x\n", path, sha256.Sum256(text))
	}
	return fmt.Sprintf("%x\n", hash.Sum(nil)), nil
}
