//go:build linux

package bench

import (
	"fmt"
	"math"
	"os"
	"slices"
	"testing"
	"text/tabwriter"
	"time"

	"tickmark/agent/agenttest"
)

var table = tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)

var rows []string

func TestMain(m *testing.M) {
	agenttest.ActIfStandIn()
	code := m.Run()
	if rows != nil {
		_, _ = fmt.Fprintln(table, "\nWhat\tTickmark\tBaseline\t\tRatio\tAt most\t")
		for _, row := range rows {
			_, _ = fmt.Fprintln(table, row)
		}
		_ = table.Flush()
		load, _ := os.ReadFile("/proc/loadavg")
		fmt.Printf("Load average: %.14s\n", load)
	}
	os.Exit(code)
}

// row is a figure of Tickmark's beside another. Less is better in every row.
type row struct {
	what, unit string
	ours       float64
	against    string
	theirs     float64
	// most is the target for ours over theirs, if there is one.
	most float64
}

func (r row) add() {
	ratio, verdict := r.ours/r.theirs, "\t"
	if r.most > 0 {
		if verdict = fmt.Sprintf("%.2f\tmet", r.most); ratio > r.most {
			verdict = fmt.Sprintf("%.2f\tMISSED", r.most)
		}
	}
	amount := func(value float64) string {
		return fmt.Sprintf("%.*f %s", max(0, min(2, 2-int(math.Log10(max(value, 1))))), value, r.unit)
	}
	rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%s\t%.2f\t%s", r.what, amount(r.ours), amount(r.theirs), r.against, ratio, verdict))
}

// timings are the times of one thing, done again and again.
type timings []time.Duration

func (t *timings) add(took time.Duration) { *t = append(*t, took) }

func (t *timings) time(work func()) {
	start := time.Now()
	work()
	t.add(time.Since(start))
}

// percentile returns milliseconds.
func (t timings) percentile(p int) float64 {
	return slices.Sorted(slices.Values(t))[(len(t)*p+99)/100-1].Seconds() * 1000
}

func (t timings) median() float64 { return t.percentile(50) }
