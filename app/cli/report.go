package cli

import (
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"tickmark/app/replay"
	"tickmark/app/report"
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

// read takes a name with a dot or a slash for a file, since a job's id holds only letters and digits.
func (p Program) read(name string) (report.Job, error) {
	if strings.ContainsAny(name, `./\`) {
		job, err := replay.ReadRecording(name, true)
		return report.Job{Job: job, Title: filepath.Base(name)}, err
	}
	app, err := p.backend()
	if err != nil {
		return report.Job{}, err
	}
	defer func() { _ = app.Close() }()
	summary, job, err := app.Jobs.Stored(name)
	return report.Job{Job: job, ID: summary.ID, Title: summary.Title}, err
}
