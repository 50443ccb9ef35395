; A relaxed atomic stays as it is. An ordering becomes fences of the same scope.
define void @plinth.kernel(ptr addrspace(1) %p) {
  atomicrmw add ptr addrspace(1) %p, i32 1 syncscope("device") monotonic
  atomicrmw xchg ptr addrspace(1) %p, i32 2 syncscope("block") acquire
  atomicrmw umax ptr addrspace(1) %p, i32 3 syncscope("device") release
  atomicrmw sub ptr addrspace(1) %p, i64 4 seq_cst
  ret void
}

; ---- expected ----
define void @plinth.kernel(ptr addrspace(1) %p) {
  %1 = atomicrmw add ptr addrspace(1) %p, i32 1 syncscope("device") monotonic, align 4
  %2 = atomicrmw xchg ptr addrspace(1) %p, i32 2 syncscope("block") monotonic, align 4
  fence syncscope("block") acquire
  fence syncscope("device") release
  %3 = atomicrmw umax ptr addrspace(1) %p, i32 3 syncscope("device") monotonic, align 4
  fence seq_cst
  %4 = call i64 @llvm.nvvm.atomic.add.gen.i.sys.i64.p1(ptr addrspace(1) %p, i64 -4)
  fence acquire
  ret void
}
