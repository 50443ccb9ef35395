; A null is cast as a constant, and as one of the choices of a select.
define void @plinth.kernel(ptr %out, i1 %which, ptr addrspace(3) %tile) {
entry:
  store ptr addrspacecast (ptr addrspace(1) null to ptr), ptr %out
  store ptr addrspacecast (ptr addrspace(3) null to ptr), ptr %out
  %chosen = select i1 %which, ptr addrspace(3) %tile, ptr addrspace(3) null
  %generic = addrspacecast ptr addrspace(3) %chosen to ptr
  store ptr %generic, ptr %out
  ret void
}

; ---- expected ----
define void @plinth.kernel(ptr %out, i1 %which, ptr addrspace(3) %tile) {
entry:
  store ptr null, ptr %out, align 8
  store ptr null, ptr %out, align 8
  %0 = addrspacecast ptr addrspace(3) %tile to ptr
  %1 = select i1 %which, ptr %0, ptr null
  %chosen = select i1 %which, ptr addrspace(3) %tile, ptr addrspace(3) null
  store ptr %1, ptr %out, align 8
  ret void
}
