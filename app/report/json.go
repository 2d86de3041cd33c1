// Package report writes a job out for someone to read: as text, JSON, Markdown or a web page.
package report

import (
	"encoding/json"
	"io"
	"math"
	"time"

	"tickmark/agent"
	"tickmark/app/present"
	"tickmark/tracker"
)

// Job is what a report is about. A job from a file has no id.
type Job struct {
	*tracker.Job
	ID, Title string
}

type jsonReport struct {
	ID       string          `json:"id,omitempty"`
	Outcome  tracker.Outcome `json:"outcome"`
	Folder   string          `json:"folder"`
	Request  string          `json:"request"`
	Closing  string          `json:"closing"`
	CostUSD  float64         `json:"costUSD"`
	Tasks    []jsonTask      `json:"tasks"`
	Files    []jsonFile      `json:"files"`
	Log      []jsonChange    `json:"log"`
	Undos    []jsonUndo      `json:"undos,omitempty"`
	Findings []jsonFinding   `json:"findings,omitempty"`
}

type jsonTask struct {
	ID          string        `json:"id"`
	Subject     string        `json:"subject"`
	Description string        `json:"description,omitempty"`
	ActiveForm  string        `json:"activeForm"`
	Owner       string        `json:"owner,omitempty"`
	Status      agent.Status  `json:"status"`
	Undone      bool          `json:"undone,omitempty"`
	Partly      bool          `json:"partlyUndone,omitempty"`
	Outdated    bool          `json:"outOfDate,omitempty"`
	Check       tracker.Check `json:"check,omitempty"`
	BlockedBy   []string      `json:"blockedBy"`
	Files       []jsonFile    `json:"files"`
}

type jsonFile struct {
	Path   string             `json:"path"`
	Change tracker.ChangeKind `json:"change"`
	From   string             `json:"from,omitempty"`
	Undone bool               `json:"undone,omitempty"`
}

type jsonFinding struct {
	Path string              `json:"path"`
	Kind tracker.FindingKind `json:"kind"`
	Text string              `json:"text"`
}

type jsonUndo struct {
	At    time.Time  `json:"at"`
	Text  string     `json:"text"`
	Files []jsonFile `json:"files"`
}

type jsonChange struct {
	At      time.Time    `json:"at,omitzero"`
	Subject string       `json:"subject"`
	From    agent.Status `json:"from,omitempty"`
	To      agent.Status `json:"to"`
}

// JSON writes a job for a program to read.
func JSON(w io.Writer, job Job) error {
	report := jsonReport{
		ID: job.ID, Outcome: job.Outcome, Folder: job.Folder, Request: job.Request, Closing: job.Closing,
		CostUSD: math.Round(job.USD*1e6) / 1e6, Tasks: []jsonTask{}, Files: jsonFiles(job.All.Net().Files), Log: []jsonChange{},
	}
	for _, task := range job.Tasks() {
		blockers := []string{}
		for _, key := range task.BlockedBy {
			blockers = append(blockers, job.Task(key).ID)
		}
		report.Tasks = append(report.Tasks, jsonTask{
			ID: task.ID, Subject: task.Subject, Description: task.Description, ActiveForm: task.ActiveForm, Owner: task.Owner,
			Status: task.Status, Undone: task.Undone, Partly: task.PartlyUndone, Outdated: task.Outdated && !task.Undone,
			Check: task.Check, BlockedBy: blockers, Files: jsonFiles(task.Net().Files),
		})
	}
	for _, examined := range job.Faulty() {
		for _, found := range examined.Findings {
			finding := jsonFinding{Path: examined.Path, Kind: found.Kind, Text: present.Finding(tracker.FileFinding{Path: examined.Path, Finding: found})}
			report.Findings = append(report.Findings, finding)
		}
	}
	for _, change := range job.Log {
		report.Log = append(report.Log, jsonChange{change.At.UTC(), job.Task(change.Task).Subject, change.From, change.To})
	}
	for _, restore := range job.Restores {
		report.Undos = append(report.Undos, jsonUndo{restore.At.UTC(), present.Restored(job.Job, restore), jsonFiles(restore.Files)})
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(report)
}

func jsonFiles(changes []tracker.FileChange) []jsonFile {
	files := []jsonFile{}
	for _, file := range changes {
		files = append(files, jsonFile{file.Path, file.Kind, file.From, file.Fate != tracker.Stands})
	}
	return files
}
