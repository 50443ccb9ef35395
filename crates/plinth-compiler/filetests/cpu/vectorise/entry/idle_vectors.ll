; group: 32 1 1
; Only the first two vectors have work after the barrier, so that loop ends at 8.
define void @plinth.kernel(ptr %p) {
entry:
  %id = call i64 @plinth.local_id.x()
  call void @plinth.barrier()
  %takes_part = icmp ult i64 %id, 6
  br i1 %takes_part, label %work, label %done
work:
  %own = getelementptr i32, ptr %p, i64 %id
  store i32 1, ptr %own
  br label %done
done:
  ret void
}

declare void @plinth.barrier()
declare i64 @plinth.local_id.x() speculatable memory(none)

; ---- expected ----
define void @plinth_entry(ptr align 8 dereferenceable(80) %launch, ptr %local, i32 %x_begin, i32 %x_end, i32 %y, i32 %z) #1 {
start:
  %0 = zext i32 %x_begin to i64
  %1 = zext i32 %x_end to i64
  %2 = getelementptr i8, ptr %launch, i64 8
  %arguments = load ptr, ptr %2, align 8, !invariant.load !0, !dereferenceable !1, !align !2, !noundef !0
  br label %for.group

for.group:
  %group = phi i64 [ %0, %start ], [ %11, %region2 ]
  br label %for.x

for.x:
  %x = phi i64 [ 0, %for.group ], [ %9, %next5 ]
  %3 = insertelement <4 x i64> poison, i64 %x, i32 0
  %4 = shufflevector <4 x i64> %3, <4 x i64> poison, <4 x i32> zeroinitializer
  %5 = add <4 x i64> %4, <i64 0, i64 1, i64 2, i64 3>
  %takes_part = icmp ult <4 x i64> %5, splat (i64 6)
  %6 = bitcast <4 x i1> %takes_part to i4
  %7 = icmp ne i4 %6, 0
  br i1 %7, label %work, label %next5

work:
  %8 = getelementptr [4 x i8], ptr %arguments, i64 %x
  call void @llvm.masked.store.v4i32.p0(<4 x i32> splat (i32 1), ptr align 4 %8, <4 x i1> %takes_part)
  br label %next5

next5:
  %9 = add nuw nsw i64 %x, 4
  %10 = icmp ult i64 %9, 8
  br i1 %10, label %for.x, label %region2

region2:
  %11 = add nuw nsw i64 %group, 1
  %12 = icmp ult i64 %11, %1
  br i1 %12, label %for.group, label %done6

done6:
  ret void
}
