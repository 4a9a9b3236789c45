package usage

import (
	"errors"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/options"
)

var (
	extract = &Command{Name: "extract", Options: options.ExtractCommand, Operands: Operands{Name: "INPUT"}}
	batch   = &Command{Name: "batch", Options: options.BatchCommand, Operands: Operands{Name: "INPUT", Required: true}}
	serve   = &Command{Name: "serve", Options: options.ServeCommand}
	shell   = &Command{Name: "completion", Operands: Operands{Name: "SHELL", Required: true, Choices: Shells()}}
	program = &Program{Commands: []*Command{extract, batch, serve, shell, {Name: "unlisted", Hidden: true}}}
)

func TestEveryWayToWriteAFlag(t *testing.T) {
	for _, line := range []string{
		"-q -f csv -o - a - -- -b",
		"a -qfcsv - -o- -- -b",
		"--quiet=true a --format=json --format csv --output=- - -- -b",
	} {
		v, operands, err := extract.Parse(strings.Fields(line))
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		rightValues := v.Inputs.Quiet && v.Extraction.Format == "csv" && v.Output == "-"
		if !rightValues || !slices.Equal(operands, []string{"a", "-", "-b"}) {
			t.Errorf("%s gives %+v and %q", line, v, operands)
		}
	}
}

func TestWrongLines(t *testing.T) {
	for _, c := range []struct {
		command    *Command
		line, want string
	}{
		{extract, "--formt json", `unknown flag --formt; did you mean "--format"?`},
		{extract, "--out a", `did you mean "--output"?`},
		{extract, "-tidy", `unknown flag -tidy; did you mean "--tidy"?`},
		{extract, "-z", "unknown flag -z; --help"},
		{extract, "--listen :80", "unknown flag --listen"},
		{extract, "-f", "--format needs a value"},
		{extract, "-o --tidy a", "--output needs a value before --tidy"},
		{extract, "-o -f csv", "--output needs a value before -f"},
		{extract, "-j -1", `--jobs: "-1" is not a whole number`},
		{extract, "--timeout 5", "such as 30s"},
		{extract, "--tidy=perhaps", "--tidy: "},
		{batch, "a.warc", "batch needs --output DIR"},
		{batch, "--output= a.warc", "batch needs --output DIR"},
		{serve, "a.html", `takes only flags, not "a.html"`},
		{shell, "", "needs one of bash, fish, zsh"},
		{shell, "bash zsh", "needs one of"},
		{&Command{Name: "c", Operands: batch.Operands}, "", "at least one input"},
	} {
		if _, _, err := c.command.Parse(strings.Fields(c.line)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %s gives %v", c.command.Name, c.line, err)
		}
	}
}

func TestHelpNeedsNoRequiredFlag(t *testing.T) {
	for flag, want := range map[string]error{"-h": ErrHelp, "--help": ErrHelp, "--version": ErrVersion} {
		if _, _, err := batch.Parse([]string{flag}); !errors.Is(err, want) {
			t.Errorf("%s gives %v", flag, err)
		}
	}
}

func TestEveryFlagIsDescribedEverywhere(t *testing.T) {
	for _, c := range program.Commands {
		texts := map[string]string{"help": c.Help(), "manual": strings.ReplaceAll(program.Manual(), `\-`, "-")}
		for _, name := range Shells() {
			texts[name] = strings.ReplaceAll(program.Completion(name), " -l ", " --")
		}
		for where, text := range texts {
			for _, o := range c.flags() {
				words := append([]string{"--" + o.Name}, o.Choices...)
				if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
					t.Errorf("%s lacks one of %q", where, words)
				}
			}
			if where != "help" && strings.Contains(text, "unlisted") {
				t.Errorf("%s shows a hidden command", where)
			}
		}
	}
}

func TestBashCompletes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("bash may be the launcher of another system here")
	}
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip(err)
	}
	for line, want := range map[string]string{
		"--mapping o": "ordered", "batch --compress z": "zstd", "serve --li": "--listen", "completion f": "fish",
	} {
		const ask = `COMP_WORDS=(itemgraph $1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _itemgraph; echo ${COMPREPLY[@]}`
		got, err := exec.Command("bash", "-c", program.Completion("bash")+ask, "bash", line).CombinedOutput()
		if err != nil || string(got) != want+"\n" {
			t.Errorf("%s gives %s, %v", line, got, err)
		}
	}
}
