; The holder of a lock goes on with no one. After its release it waits in the dispatcher for the others.
declare i64 @plinth.sub_group.ballot(i1)

define void @plinth.kernel(ptr %arguments) {
entry:
  %lock = load ptr, ptr %arguments, !invariant.load !{}
  br label %spin
spin:
  %old = atomicrmw xchg ptr %lock, i32 1 acquire
  %is_free = icmp eq i32 %old, 0
  br i1 %is_free, label %held, label %spin
held:
  %some = call i64 @plinth.sub_group.ballot(i1 true)
  store atomic i32 0, ptr %lock release, align 4
  br label %after
after:
  %all = call i64 @plinth.sub_group.ballot(i1 true)
  ret void
}

; ---- expected ----
; entry:
; spin:
; spin1:
; held:
; held2:
;   %39 = call i32 @llvm.nvvm.vote.ballot.sync(i32 %38, i1 true)
; after:
; after3:
;   %95 = call i32 @llvm.nvvm.vote.ballot.sync(i32 %94, i1 true)
; dispatch:
;   call void @llvm.nvvm.bar.warp.sync(i32 -1)
;   %160 = call i32 @llvm.nvvm.redux.sync.or(i32 %122, i32 %159)
; 173:
;   %212 = call i32 @llvm.nvvm.match.any.sync.i32(i32 %211, i32 %174)
; 236:
;   %237 = call i64 @llvm.nvvm.read.ptx.sreg.globaltimer()
;   %261 = call i32 @llvm.nvvm.read.ptx.sreg.gridid()
; 268:
; 269:
; 273:
; 274:
;   %317 = call i32 @llvm.nvvm.redux.sync.umin(i32 %279, i32 %316)
;   %360 = call i32 @llvm.nvvm.redux.sync.umax(i32 %322, i32 %359)
;   %404 = call i32 @llvm.nvvm.vote.ballot.sync(i32 %402, i1 %403)
; send:
