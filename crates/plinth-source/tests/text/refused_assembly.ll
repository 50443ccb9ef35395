; Only what a kernel can reach is refused.
define void @unused(fp128 %x) {
  ret void
}

define ptx_kernel void @k() !dbg !3 {
  %lane = call i32 asm "mov.u32 $0, %envreg3;", "=r"(), !dbg !4
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "saxpy.cu", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, line: 3, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 7, column: 5, scope: !3)

; ---- expected ----
saxpy.cu:7:5: device code cannot use the PTX `mov.u32 %0, %envreg3`: it names `%envreg3`, which is no register that Plinth knows
