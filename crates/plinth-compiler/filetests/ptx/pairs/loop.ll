declare i32 @step(i32)

define void @plinth.kernel() {
entry:
  br label %loop
loop:
  %low = phi i16 [ 1, %entry ], [ %next_low, %loop ]
  %high = phi i16 [ 2, %entry ], [ %next_high, %loop ]
  %wide_low = zext i16 %low to i32
  %wide_high = zext i16 %high to i32
  %shifted = shl i32 %wide_high, 16
  %pair = or i32 %shifted, %wide_low
  %next = call i32 @step(i32 %pair)
  %next_low = trunc i32 %next to i16
  %top = lshr i32 %next, 16
  %next_high = trunc i32 %top to i16
  br label %loop
}

; ---- expected ----
define void @plinth.kernel() {
entry:
  br label %loop

loop:
  %0 = phi i32 [ 131073, %entry ], [ %next, %loop ]
  %next = call i32 @step(i32 %0)
  br label %loop
}
