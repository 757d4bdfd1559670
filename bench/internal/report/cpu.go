package report

import (
	"cmp"
	"strings"

	"github.com/klauspost/cpuid/v2"
)

func cpuModel() string {
	return cmp.Or(strings.TrimSpace(cpuid.CPU.BrandName), "unknown CPU")
}
