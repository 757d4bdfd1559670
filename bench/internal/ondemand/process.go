package ondemand

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"
)

// An interruption is the cause of a context that a signal ended.
type interruption struct{ signal syscall.Signal }

func (i interruption) Error() string { return "signal: " + i.signal.String() }

// interruptible returns a context that ends on a signal, which leaves time to pass it on and clean up.
func interruptible() context.Context {
	signals := make(chan os.Signal, 1)
	for _, sig := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		// Listening would undo nohup.
		if !signal.Ignored(sig) {
			signal.Notify(signals, sig)
		}
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	go func() {
		sig := <-signals
		signal.Stop(signals)
		cancel(interruption{sig.(syscall.Signal)})
	}()
	return ctx
}

// command returns a command that is sent the signal which ends ctx.
func command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Stderr = os.Stderr
	cmd.Cancel = func() error {
		var cause interruption
		errors.As(context.Cause(ctx), &cause)
		return cmd.Process.Signal(cause.signal)
	}
	return cmd
}

// goCommand runs the go command in dir and returns its output.
func goCommand(ctx context.Context, dir string, args ...string) (string, error) {
	return output(ctx, dir, "go", args...)
}

// output runs a tool in dir and returns its output. The first argument is the tool's subcommand.
func output(ctx context.Context, dir, tool string, args ...string) (string, error) {
	cmd := command(ctx, tool, args...)
	cmd.Dir = dir
	out, err := cmd.Output()
	if err != nil {
		//nolint:errorlint // wrapping would pass the status off as the program's
		return "", fmt.Errorf("%s %s: %v", tool, args[0], err)
	}
	return string(out), nil
}

// exit ends this process as it was interrupted, or else as the program ended.
func exit(ctx context.Context, err error) {
	var cause interruption
	var failed *exec.ExitError
	switch {
	case errors.As(context.Cause(ctx), &cause):
		raise(cause.signal)
	case errors.As(err, &failed):
		status := failed.Sys().(syscall.WaitStatus)
		if status.Signaled() {
			raise(status.Signal())
		}
		os.Exit(failed.ExitCode())
	case err != nil:
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
	os.Exit(0)
}

// raise dies of sig, which is how a shell learns that it should stop a loop too.
func raise(sig syscall.Signal) {
	signal.Reset(sig)
	self, _ := os.FindProcess(os.Getpid())
	_ = self.Signal(sig)
	// Delivery takes a moment. Go outlives some signals, such as SIGPIPE; they get the status that shells report.
	time.Sleep(time.Second)
	os.Exit(128 + int(sig))
}
