// Command smoke has an installed Tickmark do its main job, away from the checkout:
// build a small website in its window, report on it, and put the folder back. Before
// that, it quits in the middle of another job.
// TICKMARK_TEST_CLAUDE names the real Claude Code, which talks to a scripted model.
//
//	go run ./scripts/smoke [-data FOLDER] PATH-OF-TICKMARK
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"

	"tickmark/agent/agenttest"
)

func main() {
	log.SetFlags(0)
	data := flag.String("data", "", "keep the job's history below this folder, not in a temporary one")
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("usage: smoke [-data FOLDER] PATH-OF-TICKMARK")
	}
	if err := run(flag.Arg(0), *data); err != nil {
		log.Fatal("smoke: ", err)
	}
	log.Printf("ok: %s finished a job with %s, quit during another, and put the folder back", flag.Arg(0), os.Getenv("TICKMARK_TEST_CLAUDE"))
}

func run(program, data string) error {
	program, err := filepath.Abs(program)
	if err != nil {
		return err
	}
	rig, err := agenttest.Start(nil)
	if err != nil {
		return err
	}
	defer rig.Close()
	rig.Setenv("DISPLAY", os.Getenv("DISPLAY"))
	// Windows finds these folders without looking at the home.
	for _, kind := range []string{"DATA", "STATE", "CONFIG", "CACHE"} {
		rig.Setenv("XDG_"+kind+"_HOME", rig.NewFolder(kind))
	}
	if data != "" {
		rig.Setenv("XDG_DATA_HOME", data)
	}
	t := trial{rig, program}

	if err := t.quitAtWork(); err != nil {
		return err
	}
	return t.buildWebsite()
}
