; A branch on the sub-group's id keeps it whole. One on the lane parts it until the paths join.
declare i32 @plinth.sub_group.id()
declare i32 @plinth.sub_group.lane()
declare void @plinth.sub_group.barrier()

define void @plinth.kernel() {
entry:
  %id = call i32 @plinth.sub_group.id()
  %is_first = icmp eq i32 %id, 0
  br i1 %is_first, label %first, label %end
first:
  %lane = call i32 @plinth.sub_group.lane()
  %is_odd = trunc i32 %lane to i1
  br i1 %is_odd, label %odd, label %join
odd:
  call void @plinth.sub_group.barrier()
  br label %join
join:
  call void @plinth.sub_group.barrier()
  br label %end
end:
  ret void
}

; ---- expected ----
; entry:
; first:
;   %84 = call i32 @llvm.nvvm.vote.ballot.sync(i32 %83, i1 %is_odd)
; odd:
;   call void @llvm.nvvm.bar.warp.sync(i32 %125)
; join:
;   call void @llvm.nvvm.bar.warp.sync(i32 %175)
; end:
