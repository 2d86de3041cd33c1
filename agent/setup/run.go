package setup

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"tickmark/agent/process"
)

// probe asks a program a short question, in a private folder, and returns what it
// printed whatever its exit code.
func probe(ctx context.Context, timeout time.Duration, spec process.Spec) ([]byte, error) {
	folder, remove, err := privateFolder()
	if err != nil {
		return nil, err
	}
	defer remove()
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	spec.Dir = folder
	out, _, err := process.Output(ctx, spec)
	return out, err
}

// run is a program at work in a private folder, whose lines are being followed.
type run struct {
	*process.Process
	said         transcript
	stderr       *lineWriter
	removeFolder func()
}

func startRun(ctx context.Context, spec process.Spec, onLine func(string)) (*run, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	folder, remove, err := privateFolder()
	if err != nil {
		return nil, &Error{LastWords: err.Error()}
	}
	r := &run{said: transcript{onLine: onLine}, removeFolder: remove}
	r.stderr = r.said.stream()
	spec.Dir, spec.Stderr = folder, r.stderr
	if r.Process, err = process.Start(spec); err != nil {
		remove()
		return nil, &Error{LastWords: err.Error()}
	}
	return r, nil
}

// finish follows the program to its end, or ends it with ctx, and cleans up.
func (r *run) finish(ctx context.Context) error {
	defer r.removeFolder()
	defer r.Kill()
	defer context.AfterFunc(ctx, r.Kill)()
	stdout := r.said.stream()
	_, _ = io.Copy(stdout, r.Stdout)
	code := r.Wait()
	stdout.flush()
	r.stderr.flush()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case code != 0:
		return diagnose(cmp.Or(r.said.lastWords(), fmt.Sprint("exit code ", code)))
	}
	return nil
}

// follow runs a program that needs no input, from start to end.
func follow(ctx context.Context, spec process.Spec, onLine func(string)) error {
	r, err := startRun(ctx, spec, onLine)
	if err != nil {
		return err
	}
	_ = r.Stdin.Close()
	return r.finish(ctx)
}
