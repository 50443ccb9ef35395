; A butterfly and a clamped shift have modes. A rotation has none, nor has a pattern that differs by warp.
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare i32 @llvm.nvvm.shfl.sync.idx.i32(i32, i32, i32, i32)

define void @plinth.kernel(i32 %value) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %lane = and i32 %thread, 31
  %partner = xor i32 %lane, 4
  %butterfly = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %value, i32 %partner, i32 31)
  %next = add i32 %lane, 2
  %exists = icmp ult i32 %next, 32
  %clamped = select i1 %exists, i32 %next, i32 %lane
  %down = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %value, i32 %clamped, i32 31)
  %rotation = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %value, i32 %next, i32 31)
  %warp = lshr i32 %thread, 5
  %by_warp = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %value, i32 %warp, i32 31)
  ret void
}

; ---- expected ----
define void @plinth.kernel(i32 %value) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %lane = and i32 %thread, 31
  %partner = xor i32 %lane, 4
  %1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %value, i32 4, i32 31)
  %next = add i32 %lane, 2
  %exists = icmp ult i32 %next, 32
  %clamped = select i1 %exists, i32 %next, i32 %lane
  %2 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %value, i32 2, i32 31)
  %rotation = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %value, i32 %next, i32 31)
  %warp = lshr i32 %thread, 5
  %by_warp = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %value, i32 %warp, i32 31)
  ret void
}
