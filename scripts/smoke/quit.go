package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"tickmark/agent/agenttest"
)

// quitAtWork ends the app in the middle of a job, as signing out does, and then takes the job back.
func (t trial) quitAtWork() error {
	never := make(chan struct{})
	defer close(never)
	t.On("Write the menu", agenttest.Do(agenttest.Write("menu.txt", "Bread")), agenttest.Do(agenttest.Wait(never)))
	window, err := t.open("Write the menu")
	if err != nil {
		return err
	}
	defer window.kill()
	if err := window.until("the menu is written", func() bool { _, err := os.Stat(filepath.Join(t.Folder, "menu.txt")); return err == nil }); err != nil {
		return err
	}
	if runtime.GOOS == "windows" {
		window.kill() // It has no signal that asks.
	} else if err := window.Process.Signal(syscall.SIGTERM); err != nil {
		return err
	} else if <-window.closed; !window.ProcessState.Success() {
		return fmt.Errorf("quitting ended with %v", window.ProcessState)
	}
	if err := t.goBack("menu.txt"); err != nil {
		return err
	}
	if got := t.report(); got.Outcome == "running" || got.Outcome == "done" {
		return errors.New("after quitting, the job is " + got.Outcome)
	}
	return nil
}
