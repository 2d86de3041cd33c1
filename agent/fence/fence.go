// Package fence confines the commands that Claude Code runs to the job's folder and a scratch folder.
//
// Claude Code puts a wrapper in front of every script, its hooks and connectors included. The wrapper is
// this program under another name, and asks the [Fence] what to run. The fence lets a script out only if
// it knows it for the person's own, or holds a [Permit] for it to leave. It assumes that all else is hostile.
//
// It does not hide which files and processes exist, and it does not limit time, memory or disk space.
package fence

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"tickmark/agent/fence/limits"
	"tickmark/agent/fence/proxy"
)

// Config says what a fence is put around.
type Config struct {
	// Folder is the job's, and Home the person's.
	Folder, Home string
	// More lists the other folders that the job may change, by their real paths.
	More []string
	// Env is Claude Code's environment.
	Env []string
	// Packages is where installs for this folder go, and Python where Tickmark's own is, if it is there.
	Packages, Python string
	// Vital lists what must not change even if it is in the folder, as it runs or steers things outside the fence.
	Vital []string
	// Sites gives the address of a site by its name, in place of the internet's. It is for tests.
	Sites map[string]string
}

// Fence serves one Claude Code process. It is safe for any number of goroutines. Its methods return at
// once, unless they say otherwise.
type Fence struct {
	config Config
	// root holds the scratch folder, the notes, the wrapper and its socket.
	root     string
	tools    func() []string
	proxy    *proxy.Proxy
	enforcer enforcer
	own      ownCommands
	stop     func()
	serving  sync.WaitGroup

	mu             sync.Mutex
	hidden, locked limits.Patterns
	// expected holds the runs whose wrapper has yet to come, and open those that may still change the folder.
	expected, open []*Run
}

// Open puts up a fence. The caller must close it once Claude Code and all that it started are gone.
func Open(config Config) (f *Fence, err error) {
	f = &Fence{config: config, own: ownCommands{folder: config.Folder}, stop: func() {}}
	f.config.Folder, f.config.Home = resolved(config.Folder), resolved(config.Home)
	f.tools = sync.OnceValue(func() []string { return toolsOn(lookUp(config.Env, "PATH"), f.config.Home) })
	if f.root, err = os.MkdirTemp(tempDir(config.Env), "tickmark-"); err != nil {
		return nil, err
	}
	f.root = resolved(f.root)
	if err = errors.Join(os.Mkdir(f.Notes(), 0o700), furnish(f.Scratch(), f.config.Home)); err == nil {
		f.proxy, err = proxy.Start(config.Sites)
	}
	if err == nil {
		err = f.listen()
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// Scratch returns the folder in which commands may do as they like. It lasts as long as the fence.
func (f *Fence) Scratch() string { return filepath.Join(f.root, "scratch") }

// Notes returns the folder for Claude Code's own temporary files.
func (f *Fence) Notes() string { return filepath.Join(f.root, "claude") }

// Reads reports whether every command may read a real path outside the folder. It waits on the disk.
func (f *Fence) Reads(path string) bool {
	return slices.ContainsFunc(append(f.programs(), f.root, "/dev"), func(dir string) bool { return limits.Within(dir, path) })
}

// programs lists where the programs are that a command may run.
func (f *Fence) programs() []string {
	return slices.Concat(systemFolders(f.config.Home), f.tools(), []string{resolved(f.config.Packages), resolved(f.config.Python)})
}

// Deny binds later commands to the person's rules.
func (f *Fence) Deny(hidden, locked limits.Patterns) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.hidden, f.locked = hidden, locked
}

// Permit is what one of Claude's commands has been allowed.
type Permit struct {
	Command string
	// Exit lets exactly this command run with no fence.
	Exit bool
	// Writes lets it change the folder, as far as Cover says that undo could put that back.
	Writes bool
	Cover  limits.Cover
	// Installs lets it change the folder's packages, and reach any site.
	Installs bool
	// Readable lists what it may read beside the folder.
	Readable []string
	// Site decides whether it may reach one, and may take as long as the person does. It is called at every try.
	Site func(ctx context.Context, name string) bool
}

// Expect announces a command that Claude Code is about to run.
func (f *Fence) Expect(permit Permit) *Run {
	run := &Run{permit: permit, starting: true, wrote: map[string]bool{}}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.expected, f.open = append(f.expected, run), append(slices.DeleteFunc(f.open, (*Run).over), run)
	return run
}

// Withdraw takes back a permit that has not been used.
func (f *Fence) Withdraw(run *Run) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if at := slices.Index(f.expected, run); at >= 0 {
		f.expected = slices.Delete(f.expected, at, at+1)
		run.started(nil)
	}
}

// Seal ends every permit. What still runs can read and serve, but not change the folder or reach a site.
func (f *Fence) Seal() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, run := range f.expected {
		run.started(nil)
	}
	for _, run := range f.open {
		run.sealed.Store(true)
	}
	f.expected, f.open = nil, nil
}

// claim returns the run that a command was announced as. A hook of the person's may have rewritten the
// command, so any permit will do that gives nothing beyond the fence. With none, it can only read.
func (f *Fence) claim(command string) *Run {
	f.mu.Lock()
	defer f.mu.Unlock()
	at := slices.IndexFunc(f.expected, func(run *Run) bool { return run.permit.Command == command })
	if at < 0 && command != "" {
		at = slices.IndexFunc(f.expected, func(run *Run) bool { return !run.permit.Exit && !run.permit.Installs })
	}
	if at < 0 {
		return &Run{}
	}
	run := f.expected[at]
	f.expected = slices.Delete(f.expected, at, at+1)
	return run
}

// limitsOf returns what a run may do.
func (f *Fence) limitsOf(run *Run) limits.Limits {
	c, permit := f.config, run.permit
	l := limits.Limits{
		Folders: append([]string{c.Folder}, c.More...), Writes: permit.Writes, Rebuilds: permit.Installs, Free: []string{f.Scratch()}, Notes: f.Notes(),
		System: slices.DeleteFunc(f.programs(), func(path string) bool { return path == "" }), Proxy: f.proxy.Port(),
	}
	for _, path := range permit.Readable {
		l.Readable = append(l.Readable, resolved(path))
	}
	if permit.Installs {
		preparePackages(c.Packages, c.Home)
		l.Free = append(l.Free, resolved(c.Packages))
	}
	f.mu.Lock()
	l.Hidden, l.Locked = f.hidden, slices.Clone(f.locked)
	f.mu.Unlock()
	hooks := limits.GitReaches(c.Home, slices.Concat(l.Folders, permit.Cover.Repositories)...)
	for _, path := range slices.Concat(c.Vital, hooks, []string{f.root, ownProgram()}) {
		path = resolved(path)
		if folder, _ := l.Split(path); folder != "" {
			l.Locked = append(l.Locked, limits.Literal(path))
		}
	}
	return l
}

// Close removes the fence with its scratch folder, and waits for that.
func (f *Fence) Close() {
	f.stop()
	f.serving.Wait()
	if f.enforcer != nil {
		f.enforcer.close()
	}
	if f.proxy != nil {
		f.proxy.Close()
	}
	// Some tools make their caches read-only.
	_ = filepath.WalkDir(f.root, func(path string, entry os.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(f.root) // The system clears out what is left.
}

// resolved follows the links in a path, if it exists.
func resolved(path string) string {
	if found, err := filepath.EvalSymlinks(path); err == nil && path != "" {
		return found
	}
	return path
}

func ownProgram() string {
	path, _ := os.Executable() // Without it, the wrapper fails and runs nothing.
	return path
}
