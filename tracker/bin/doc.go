// Package bin moves a folder to the system's Bin. Its one function, Put, returns the name that the folder
// has there.
package bin
