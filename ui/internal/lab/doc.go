// Package lab tests and measures the built programs on hosts in network namespaces, with real windows
// under Xvfb. It holds only tests, behind the build tag lab; "make test-net" and "make bench" run them.
package lab
