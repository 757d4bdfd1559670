package wholebuild

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
)

// signalRelay catches the signals that would end this process, and passes them on to its child.
type signalRelay chan os.Signal

func catchSignals() signalRelay {
	r := make(signalRelay, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT, syscall.SIGHUP} {
		if !signal.Ignored(s) { // as under nohup; the child must inherit that
			signal.Notify(r, s)
		}
	}
	return r
}

// run runs a command, and returns its exit code as a shell would give it. Signals are no longer caught after that.
func (r signalRelay) run(command []string, streams Streams) (int, error) {
	defer signal.Stop(r)
	if len(r) > 0 {
		return 0, errors.New("interrupted")
	}
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = streams.In, streams.Out, streams.Err
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	for {
		select {
		case s := <-r:
			_ = cmd.Process.Signal(s) // it may have ended already
		case err := <-ended:
			if cmd.ProcessState == nil {
				return 0, err
			}
			if status, ok := cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
				return 128 + int(status.Signal()), nil
			}
			return cmd.ProcessState.ExitCode(), nil
		}
	}
}
