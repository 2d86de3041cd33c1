package process

import (
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"
)

// survey returns the job's processes but for the person's apps, and whether it holds any of those.
func (c *child) survey() (ours []int, theirs, known bool) {
	// This is JOBOBJECT_BASIC_PROCESS_ID_LIST.
	list := new(struct {
		assigned, listed uint32
		pids             [4096]uintptr
	})
	if ok, _, _ := queryJobInformation.Call(uintptr(c.job), windows.JobObjectBasicProcessIdList, uintptr(unsafe.Pointer(list)), unsafe.Sizeof(*list), 0); ok == 0 {
		return nil, false, false
	}
	var members []member
	owners := windowOwners()
	for _, pid := range list.pids[:list.listed] {
		members = append(members, describe(uint32(pid), owners[uint32(pid)]))
	}
	found := apps(members)
	for _, m := range members {
		if !found[m.pid] {
			ours = append(ours, m.pid)
		}
	}
	return ours, len(ours) < len(members), true
}

func describe(pid uint32, shows bool) member {
	m := member{pid: int(pid), shows: shows}
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, pid)
	if err != nil {
		return m
	}
	defer func() { _ = windows.CloseHandle(process) }()
	var info windows.PROCESS_BASIC_INFORMATION
	if windows.NtQueryInformationProcess(process, windows.ProcessBasicInformation, unsafe.Pointer(&info), uint32(unsafe.Sizeof(info)), nil) == nil {
		m.parent = int(info.InheritedFromUniqueProcessId)
	}
	name, size := make([]uint16, 1024), uint32(1024)
	if windows.QueryFullProcessImageName(process, 0, &name[0], &size) == nil {
		m.program = windows.UTF16ToString(name)
	}
	return m
}

// A program can only make so many callbacks, so there is one.
var noteOwner = windows.NewCallback(func(window windows.HWND, owners *map[uint32]bool) uintptr {
	var pid uint32
	var class [64]uint16
	_, _ = windows.GetClassName(window, &class[0], int32(len(class)))
	// A console's window counts as that of the program in it.
	if _, err := windows.GetWindowThreadProcessId(window, &pid); err == nil && windows.IsWindowVisible(window) && !strings.Contains(windows.UTF16ToString(class[:]), "Console") {
		(*owners)[pid] = true
	}
	return 1
})

func windowOwners() map[uint32]bool {
	owners := map[uint32]bool{}
	_ = windows.EnumWindows(noteOwner, unsafe.Pointer(&owners)) // With no desktop, there are none.
	return owners
}
