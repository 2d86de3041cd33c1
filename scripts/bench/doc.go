// Package bench measures the built Tickmark side by side with its baselines, and prints a table of
// ratios. Each benchmark is a row or a few, and runs once. See docs/performance.md.
package bench
