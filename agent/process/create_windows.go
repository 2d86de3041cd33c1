package process

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"
)

// attributeJobList is PROC_THREAD_ATTRIBUTE_JOB_LIST.
const attributeJobList = 0x2000D

// These are called directly because the wrappers in x/sys take a pointer as a
// plain integer, which does not follow a stack that moves.
var (
	kernel32            = windows.NewLazySystemDLL("kernel32.dll")
	setJobInformation   = kernel32.NewProc("SetInformationJobObject")
	queryJobInformation = kernel32.NewProc("QueryInformationJobObject")
)

// createInJob creates a process that is in the job from its first instant. With
// os/exec it could only be put there afterwards, too late if this program dies between.
func createInJob(job windows.Handle, spec Spec, pipes stdio) (*windows.ProcessInformation, error) {
	if ext := strings.ToLower(filepath.Ext(strings.TrimRight(spec.Path, ". "))); ext == ".cmd" || ext == ".bat" {
		return nil, errors.New("a batch file would have its arguments read by cmd.exe")
	}
	path, pathErr := windows.UTF16PtrFromString(spec.Path)
	line, lineErr := windows.UTF16PtrFromString(windows.ComposeCommandLine(append([]string{spec.Path}, spec.Args...)))
	dir, dirErr := windows.UTF16PtrFromString(filepath.Clean(spec.Dir))
	env, envErr := environmentBlock(spec.Env)
	if err := errors.Join(pathErr, lineErr, dirErr, envErr); err != nil {
		return nil, err
	}
	if spec.Dir == "" {
		dir = nil
	}

	var handles []windows.Handle
	for _, pipe := range []*os.File{pipes.in, pipes.out, pipes.err} {
		handle := windows.Handle(pipe.Fd())
		if err := windows.SetHandleInformation(handle, windows.HANDLE_FLAG_INHERIT, windows.HANDLE_FLAG_INHERIT); err != nil {
			return nil, err
		}
		handles = append(handles, handle)
	}
	attributes, err := windows.NewProcThreadAttributeList(2)
	if err != nil {
		return nil, err
	}
	defer attributes.Delete()
	if err := errors.Join(
		attributes.Update(windows.PROC_THREAD_ATTRIBUTE_HANDLE_LIST, unsafe.Pointer(&handles[0]), uintptr(len(handles))*unsafe.Sizeof(job)),
		attributes.Update(attributeJobList, unsafe.Pointer(&job), unsafe.Sizeof(job)),
	); err != nil {
		return nil, err
	}

	startup := windows.StartupInfoEx{ProcThreadAttributeList: attributes.List()}
	startup.Cb, startup.Flags = uint32(unsafe.Sizeof(startup)), windows.STARTF_USESTDHANDLES
	startup.StdInput, startup.StdOutput, startup.StdErr = handles[0], handles[1], handles[2]
	// CREATE_NO_WINDOW gives the child an unseen console, which its own children share.
	const flags = windows.CREATE_NO_WINDOW | windows.CREATE_UNICODE_ENVIRONMENT | windows.EXTENDED_STARTUPINFO_PRESENT
	var info windows.ProcessInformation
	return &info, windows.CreateProcess(path, line, nil, nil, true, flags, &env[0], dir, &startup.StartupInfo, &info)
}

// environmentBlock lays env out as CreateProcess wants it, sorted by name.
func environmentBlock(env []string) ([]uint16, error) {
	// Environ keeps the last of each name and adds SYSTEMROOT, which Windows needs.
	env = (&exec.Cmd{Env: append([]string{}, env...)}).Environ()
	name := func(variable string) string {
		before, _, _ := strings.Cut(variable, "=")
		return strings.ToUpper(before)
	}
	slices.SortStableFunc(env, func(a, b string) int { return strings.Compare(name(a), name(b)) })
	var block []uint16
	for _, variable := range env {
		units, err := windows.UTF16FromString(variable)
		if err != nil {
			return nil, err
		}
		block = append(block, units...)
	}
	return append(block, 0), nil
}
