package process

import (
	"io"
	"unsafe"

	"golang.org/x/sys/windows"
)

// child is a started program and the job object that holds its family. This
// program has the only handle to the job, and Windows ends the members when that closes.
type child struct {
	pid          int
	process, job windows.Handle
}

func startChild(spec Spec, pipes stdio) (*child, error) {
	job, err := newJob(spec.Alone)
	if err != nil {
		return nil, err
	}
	info, err := createInJob(job, spec, pipes)
	if err != nil {
		_ = windows.CloseHandle(job)
		return nil, err
	}
	_ = windows.CloseHandle(info.Thread)
	return &child{pid: int(info.ProcessId), process: info.Process, job: job}, nil
}

func newJob(alone bool) (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	flags := uint32(windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE)
	if alone {
		flags |= windows.JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK
	}
	if err := setLimits(job, flags); err != nil {
		_ = windows.CloseHandle(job)
		return 0, err
	}
	return job, nil
}

func setLimits(job windows.Handle, flags uint32) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = flags
	if ok, _, err := setJobInformation.Call(uintptr(job), windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), unsafe.Sizeof(limits)); ok == 0 {
		return err
	}
	return nil
}

func (c *child) wait() int {
	defer func() { _ = windows.CloseHandle(c.process) }()
	var code uint32
	_, err := windows.WaitForSingleObject(c.process, windows.INFINITE)
	if err != nil || windows.GetExitCodeProcess(c.process, &code) != nil {
		return -1
	}
	return int(code)
}

func (c *child) gone() bool {
	ours, _, known := c.survey()
	return known && len(ours) == 0
}

// end closes the input first, the only polite request open to a child with no window.
func (c *child) end(stdin io.Closer) {
	// Close waits for a write that it was too early to cancel, which only the child's end frees.
	go func() { _ = stdin.Close() }()
	if !eventually(grace/2, c.gone) {
		eventually(grace, func() bool {
			c.terminate()
			return c.gone()
		})
	}
}

// terminate ends the whole job at once, unless it holds an app of the person's.
func (c *child) terminate() {
	ours, theirs, _ := c.survey()
	if !theirs {
		_ = windows.TerminateJobObject(c.job, 1)
		return
	}
	for _, pid := range ours {
		if process, err := windows.OpenProcess(windows.PROCESS_TERMINATE, false, uint32(pid)); err == nil {
			_ = windows.TerminateProcess(process, 1)
			_ = windows.CloseHandle(process)
		}
	}
}

func (c *child) release() {
	if _, theirs, _ := c.survey(); theirs {
		_ = setLimits(c.job, 0) // Nothing else can save them.
	}
	_ = windows.CloseHandle(c.job)
}
