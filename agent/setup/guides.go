package setup

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tickmark/agent"
)

// Guide is a file that steers Claude, with the start of its text.
type Guide struct {
	Path, Text string
	// Remembered is set for a note that Claude wrote by itself, and Cut if there is more text.
	Remembered, Cut bool
}

// Guides returns the files that steer a job in a folder or, given none, every job. Those in its subfolders only do
// once Claude works there.
func (c *Claude) Guides(ctx context.Context, folder string) (all []Guide, err error) {
	const mostText = 16 << 10
	var found agent.Survey
	err = c.survey(ctx, folder, (*agent.Session).RequestMemory, func(answer agent.Survey) bool {
		found = answer
		return false
	})
	if err != nil {
		return nil, err
	}
	if folder != "" {
		err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules") {
				return fs.SkipDir
			}
			if path := filepath.Join(folder, name); agent.Steers(name) && strings.EqualFold(filepath.Ext(name), ".md") && !slices.Contains(found.Instructions, path) {
				found.Instructions = append(found.Instructions, path)
			}
			return ctx.Err()
		})
	}
	for i, path := range slices.Concat(found.Instructions, found.Memories) {
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			continue
		}
		guide := Guide{Path: path, Remembered: i >= len(found.Instructions)}
		if file, err := os.Open(path); err == nil {
			text, _ := io.ReadAll(io.LimitReader(file, mostText)) // It is named in any case.
			guide.Text, guide.Cut = strings.ToValidUTF8(string(text), ""), len(text) == mostText
			_ = file.Close()
		}
		all = append(all, guide)
	}
	return all, err
}
