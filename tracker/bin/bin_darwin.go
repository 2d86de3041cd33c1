package bin

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// trashItem calls NSFileManager, which sends no Apple event and so needs no permission.
const trashItem = `function run(paths) {
	ObjC.import("Foundation")
	$.NSFileManager.defaultManager.trashItemAtURLResultingItemURLError($.NSURL.fileURLWithPath(paths[0]), null, null)
}`

// Put has the system move the folder.
func Put(ctx context.Context, dir string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	err := exec.CommandContext(ctx, "/usr/bin/osascript", "-l", "JavaScript", "-e", trashItem, dir).Run()
	if _, there := os.Lstat(dir); there == nil {
		return "", errors.Join(errors.New("the folder was not moved"), err)
	}
	return filepath.Base(dir), nil
}
