package command

import (
	"os"
	"runtime/pprof"
)

// A profile is a CPU profile that is written if it has a path.
type profile struct {
	path string
	file *os.File
}

// start begins profiling, unless it has begun.
func (p *profile) start() error {
	if p.path == "" || p.file != nil {
		return nil
	}
	file, err := os.Create(p.path)
	if err != nil {
		return err
	}
	p.file = file
	return pprof.StartCPUProfile(file)
}

func (p *profile) stop() error {
	if p.file == nil {
		return nil
	}
	pprof.StopCPUProfile()
	return p.file.Close()
}
