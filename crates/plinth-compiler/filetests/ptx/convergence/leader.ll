; One thread polls for its warp. The others wait for it in the dispatcher, with a time limit, since one
; of them writes the flag later.
declare i32 @plinth.sub_group.lane()

define void @plinth.kernel(ptr %arguments) {
entry:
  %flag = load ptr, ptr %arguments, !invariant.load !{}
  %lane = call i32 @plinth.sub_group.lane()
  %leads = icmp eq i32 %lane, 0
  br i1 %leads, label %spin, label %join
spin:
  %seen = load volatile i32, ptr %flag
  %is_clear = icmp eq i32 %seen, 0
  br i1 %is_clear, label %spin, label %join
join:
  store volatile i32 2, ptr %flag
  ret void
}

; ---- expected ----
; entry:
; spin.preheader:
; spin:
; spin1:
; join.loopexit:
; join.loopexit2:
; join:
; join3:
; dispatch:
;   call void @llvm.nvvm.bar.warp.sync(i32 -1)
;   %97 = call i32 @llvm.nvvm.redux.sync.or(i32 %59, i32 %96)
; 110:
;   %149 = call i32 @llvm.nvvm.match.any.sync.i32(i32 %148, i32 %111)
; 173:
;   %174 = call i64 @llvm.nvvm.read.ptx.sreg.globaltimer()
;   %198 = call i32 @llvm.nvvm.read.ptx.sreg.gridid()
; 205:
; 206:
; 210:
; 211:
;   %254 = call i32 @llvm.nvvm.redux.sync.umin(i32 %216, i32 %253)
;   %298 = call i32 @llvm.nvvm.vote.ballot.sync(i32 %296, i1 %297)
; send:
