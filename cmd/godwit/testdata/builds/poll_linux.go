package builds

import "syscall"

type Poll struct{ Event syscall.EpollEvent }
