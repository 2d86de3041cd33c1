//go:build linux

package bench

import (
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func goTool(t testing.TB, args ...string) string {
	t.Helper()
	out, err := exec.Command("go", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

// measure runs a benchmark that a package has of its own, and returns a way to look up its figures.
func measure(b *testing.B, pkg, name, times string, flags ...string) func(part, unit string) float64 {
	out := goTool(b, append([]string{"test", "-tags", "ci", "tickmark/" + pkg, "-run", "^$", "-bench", name, "-benchtime", times}, flags...)...)
	return func(part, unit string) float64 {
		b.Helper()
		match := regexp.MustCompile(`(?m)^Benchmark\S*` + part + `(?:-\d+)?\s.*?(\S+) ` + unit + `(?:\s|$)`).FindStringSubmatch(out)
		if match == nil {
			b.Fatalf("no %s for %s in:\n%s", unit, part, out)
		}
		value, err := strconv.ParseFloat(match[1], 64)
		if err != nil {
			b.Fatal(err)
		}
		return value
	}
}

func BenchmarkStart(b *testing.B) {
	figure := measure(b, "app/supervisor", "StartToFirstRequest", "9x")
	row{"Start to the first model request", "ms", figure("", "warmed-ms"), "a cold CLI", figure("", "cold-ms"), 0.5}.add()
}

func BenchmarkCheckpoints(b *testing.B) {
	figure := measure(b, "tracker/checkpoint", "AgainstGit/first", "3x")
	row{"First checkpoint of the Go distribution", "ms", figure("/first", "ms"), "git", figure("/first", "git-ms"), 1.0 / 3}.add()
	figure = measure(b, "app/supervisor", "ClaudesWait", "7x")
	row{"Claude's wait at a task boundary", "ms", figure("", "boundary-ms"), "git", figure("", "git-ms"), 0.5}.add()
	row{"Claude's wait before a shell command", "ms", figure("", "command-ms"), "git", figure("", "git-ms"), 0.5}.add()
}

func BenchmarkLargeFolders(b *testing.B) {
	figure := measure(b, "tracker/checkpoint", "ManyFiles|LargeFile", "1x")
	for _, r := range []struct{ what, metric, unit string }{
		{"First checkpoint of 150,000 files, per file", "first-µs/file", "µs"},
		{"Later checkpoint of 150,000 files, per file", "again-µs/file", "µs"},
		{"Memory for 150,000 files, per file", "heap-B/file", "B"},
	} {
		row{r.what, r.unit, figure("/150000", r.metric), "15,000 files", figure("/15000", r.metric), linear / 10}.add()
	}
	row{"Allocated to save and restore a file of 2 GB", "MiB", figure("LargeFile", "allocated-MiB"), "the file", 2048, 0}.add()
}
