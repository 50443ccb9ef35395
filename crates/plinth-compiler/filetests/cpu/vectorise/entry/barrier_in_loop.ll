; The counter is stored once, the loaded value for each vector, and the address is recomputed.
; group: 16 1 1
define void @plinth.kernel(ptr %p) {
entry:
  %id = call i64 @plinth.local_id.x()
  %at = getelementptr float, ptr %p, i64 %id
  %value = load float, ptr %at
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @plinth.barrier()
  store float %value, ptr %at
  %next = add i32 %round, 1
  %again = icmp ult i32 %next, 100
  br i1 %again, label %loop, label %end
end:
  ret void
}

declare i64 @plinth.local_id.x() speculatable memory(none)
declare void @plinth.barrier() convergent

; ---- expected ----
define void @plinth_entry(ptr align 8 dereferenceable(80) %launch, ptr %local, i32 %x_begin, i32 %x_end, i32 %y, i32 %z) #1 {
start:
  %previous.0.kept = alloca [4 x i64], align 8
  %value.kept = alloca [4 x <4 x float>], align 16
  %0 = zext i32 %x_begin to i64
  %1 = zext i32 %x_end to i64
  %2 = getelementptr i8, ptr %launch, i64 8
  %arguments = load ptr, ptr %2, align 8, !invariant.load !0, !dereferenceable !1, !align !2, !noundef !0
  br label %for.group

for.group:
  %group = phi i64 [ %0, %start ], [ %23, %region2 ]
  br label %for.x

for.x:
  %vector.0 = phi i64 [ 0, %for.group ], [ %7, %for.x ]
  %x = phi i64 [ 0, %for.group ], [ %8, %for.x ]
  %3 = getelementptr [4 x i8], ptr %arguments, i64 %x
  %value = load <4 x float>, ptr %3, align 4
  %4 = getelementptr inbounds <4 x float>, ptr %value.kept, i64 %vector.0
  store <4 x float> %value, ptr %4, align 16
  %5 = getelementptr i8, ptr %3, i64 256
  call void @llvm.prefetch.p0(ptr %5, i32 0, i32 3, i32 1)
  %6 = getelementptr inbounds i64, ptr %previous.0.kept, i64 %vector.0
  store i64 undef, ptr %6, align 8
  %7 = add nuw nsw i64 %vector.0, 1
  %8 = add nuw nsw i64 %x, 4
  %9 = icmp ult i64 %8, 16
  br i1 %9, label %for.x, label %region1

region1:
  %round.0.kept.0 = phi i32 [ %round.0.kept.2, %done14 ], [ 0, %for.x ]
  br label %for.x5

for.x5:
  %round.0.kept.1 = phi i32 [ %round.0.kept.0, %region1 ], [ %round.0.kept.2, %next7 ]
  %vector.1 = phi i64 [ 0, %region1 ], [ %20, %next7 ]
  %x6 = phi i64 [ 0, %region1 ], [ %21, %next7 ]
  %10 = getelementptr [4 x i8], ptr %arguments, i64 %x6
  %11 = getelementptr inbounds i64, ptr %previous.0.kept, i64 %vector.1
  %12 = load i64, ptr %11, align 8
  %13 = getelementptr inbounds <4 x float>, ptr %value.kept, i64 %vector.1
  %14 = load <4 x float>, ptr %13, align 16
  store <4 x float> %14, ptr %10, align 4
  %15 = ptrtoint ptr %10 to i64
  %16 = freeze i64 %12
  %17 = sub i64 %15, %16
  %18 = getelementptr i8, ptr %10, i64 %17
  call void @llvm.prefetch.p0(ptr %18, i32 0, i32 3, i32 1)
  %19 = getelementptr i8, ptr %18, i64 64
  call void @llvm.prefetch.p0(ptr %19, i32 0, i32 3, i32 1)
  %next11 = add i32 %round.0.kept.0, 1
  %again = icmp ult i32 %next11, 100
  br i1 %again, label %loop8, label %next7

loop8:
  store i64 %15, ptr %11, align 8
  br label %next7

next7:
  %next.0 = phi i32 [ 1, %loop8 ], [ 2, %for.x5 ]
  %round.0.kept.2 = phi i32 [ %next11, %loop8 ], [ %round.0.kept.1, %for.x5 ]
  %20 = add nuw nsw i64 %vector.1, 1
  %21 = add nuw nsw i64 %x6, 4
  %22 = icmp ult i64 %21, 16
  br i1 %22, label %for.x5, label %done14

done14:
  %cond = icmp eq i32 %next.0, 1
  br i1 %cond, label %region1, label %region2

region2:
  %23 = add nuw nsw i64 %group, 1
  %24 = icmp ult i64 %23, %1
  br i1 %24, label %for.group, label %done15

done15:
  ret void
}
