package cli

import (
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"tickmark/app/report"
	"tickmark/app/supervisor"
)

func (p Program) report(args []string) error {
	flags := flag.NewFlagSet("report", flag.ContinueOnError)
	asJSON := flags.Bool("json", false, "")
	name, err := jobOperand(flags, args)
	if err != nil {
		return err
	}
	job, err := p.read(name)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if *asJSON {
		return report.JSON(p.Stdout, job)
	}
	return report.Text(p.Stdout, job, time.Now())
}

// read takes a name for a file's unless it could be a job's id, which holds only letters and digits.
func (p Program) read(name string) (report.Job, error) {
	if strings.ContainsAny(name, `./\`) {
		job, err := supervisor.ReadRecording(name, true)
		return report.Job{Job: job, Title: filepath.Base(name)}, err
	}
	sup, err := p.supervisor()
	if err != nil {
		return report.Job{}, err
	}
	defer func() { _ = sup.Close() }()
	summary, job, err := sup.Stored(name)
	return report.Job{Job: job, ID: summary.ID, Title: summary.Title}, err
}
