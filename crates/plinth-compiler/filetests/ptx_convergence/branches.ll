; A branch on the sub-group's id keeps it whole. One on the lane parts it until the paths join.
declare i32 @plinth.sub_group.id()
declare i32 @plinth.sub_group.lane()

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
  br label %join
join:
  br label %end
end:
  ret void
}

; ---- expected ----
; entry: whole
; first: whole
; odd: partial
; join: whole
; end: whole
