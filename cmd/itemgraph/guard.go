package main

import (
	"slices"

	"github.com/itemgraph/itemgraph/internal/cli/guard"
	"github.com/itemgraph/itemgraph/internal/options"
)

// protect refuses outputs that would replace a page, an archive, an input or a file that another option names.
// It leaves the guard in the environment, for inputs that become known later.
func (env *environment) protect(v *options.Values, inputs []string, outputs ...guard.Output) (err error) {
	env.guard, err = guard.New(env.stdout, outputs...)
	if err != nil {
		return usageError(err)
	}
	for _, file := range v.Files {
		// A batch's --output is a folder, which is neither read as pages nor replaced.
		isOutput := func(o guard.Output) bool { return o.Flag == file.Option }
		if file.Option != "output" && !slices.ContainsFunc(outputs, isOutput) {
			inputs = append(slices.Clip(inputs), file.Path)
		}
	}
	for _, name := range slices.Concat(inputs, v.Inputs.From) {
		if err := env.guard.Input(name); err != nil {
			return usageError(err)
		}
	}
	return usageError(env.guard.Stdin(env.stdin))
}
