package main

import "errors"

// Exit statuses.
const (
	statusFailed      = 1
	statusUsage       = 2
	statusInterrupted = 130
)

// An exit ends the program with a status, after a message if it has an error.
type exit struct {
	status int
	err    error
}

func (e *exit) Error() string { return "exit" }

func usageError(err error) error {
	if err == nil {
		return nil
	}
	return &exit{statusUsage, err}
}

// status reports what ended a command, and returns the exit status.
func (env *environment) status(err error) int {
	e, ok := errors.AsType[*exit](err)
	switch {
	case err == nil:
		return 0
	case env.ctx.Err() != nil:
		env.console.Printf("itemgraph: interrupted")
		return statusInterrupted
	case !ok:
		e = &exit{statusFailed, err}
	}
	if e.err != nil {
		env.console.Printf("itemgraph: %v", e.err)
	}
	return e.status
}
