// Package broker enforces a command's limits on Linux.
//
// Landlock lets the command read what it may, and write only where it is free to. It cannot protect a part
// of a folder, so it does not let the command change the job's folder at all. Seccomp hands each such
// attempt to the broker, which checks it and makes the change itself, from its own copy of the arguments.
// So a program gains nothing by changing them after the check: a call that the broker lets the kernel
// carry on with is one that Landlock decides, or one whose arguments are plain numbers.
//
// It needs Linux 5.19, with Landlock switched on.
package broker
