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
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if alone {
		limits.BasicLimitInformation.LimitFlags |= windows.JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK
	}
	ok, _, err := setJobInformation.Call(uintptr(job), windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), unsafe.Sizeof(limits))
	if ok == 0 {
		_ = windows.CloseHandle(job)
		return 0, err
	}
	return job, nil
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
	// This is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION.
	var counts struct {
		_               [4]int64
		_, _, active, _ uint32
	}
	ok, _, _ := queryJobInformation.Call(uintptr(c.job), windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(&counts)), unsafe.Sizeof(counts), 0)
	return ok != 0 && counts.active == 0
}

// end closes the input first, the only polite request open to a child with no window.
func (c *child) end(stdin io.Closer) {
	// Close waits for a write that it was too early to cancel, which only the child's end frees.
	go func() { _ = stdin.Close() }()
	if !eventually(grace/2, c.gone) {
		_ = windows.TerminateJobObject(c.job, 1)
		eventually(grace, c.gone)
	}
}

func (c *child) release() { _ = windows.CloseHandle(c.job) }
