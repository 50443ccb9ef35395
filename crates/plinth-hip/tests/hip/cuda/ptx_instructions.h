// The instructions that ptx_values.cu runs, in groups that each make a kernel. Each has the kind of
// its sources, and that of its result.
#pragma once

// clang-format off
#define SUMS(X) \
    X(I, I, "add.u16 dh, ah, bh;") \
    X(I, I, "add.s32 d, a, b;") \
    X(I, I, "add.u64 dl, al, bl;") \
    X(I, I, "sub.u16 dh, ah, bh;") \
    X(I, I, "sub.s32 d, a, b;") \
    X(I, I, "sub.u64 dl, al, bl;") \
    X(I, I, "add.sat.s32 d, a, b;") \
    X(I, I, "sub.sat.s32 d, a, b;") \
    X(I, I, "add.cc.u32 t, a, b; addc.cc.u32 t, b, c; addc.u32 d, t, a;") \
    X(I, I, "sub.cc.u32 t, a, b; subc.cc.u32 t, b, c; subc.u32 d, t, a;") \
    X(I, I, "add.cc.u64 dl, al, bl; addc.u32 d, 0, 0;") \
    X(I, I, "sub.cc.s64 dl, al, bl; subc.u32 d, 0, 0;") \
    X(I, I, "sub.cc.u32 t, a, b; addc.u32 d, 0, 0;") \
    X(I, I, "add.cc.u32 t, a, b; subc.u32 d, 0, 0;") \
    X(I, I, "mad.lo.cc.u32 t, a, b, c; madc.hi.cc.u32 t, a, b, t; addc.u32 d, t, 0;") \
    X(I, I, "mad.hi.cc.s64 dl, al, bl, cl; madc.lo.s32 d, a, b, c;") \
    X(I, I, "sad.s32 d, a, b, c;") \
    X(I, I, "sad.u64 dl, al, bl, cl;") \
    X(I, I, "abs.s16 dh, ah;") \
    X(I, I, "abs.s32 d, a;") \
    X(I, I, "neg.s64 dl, al;") \
    X(I, I, "min.s16 dh, ah, bh;") \
    X(I, I, "min.u32 d, a, b;") \
    X(I, I, "max.s32 d, a, b;") \
    X(I, I, "max.u64 dl, al, bl;")

#define PRODUCTS(X) \
    X(I, I, "mul.lo.s16 dh, ah, bh;") \
    X(I, I, "mul.hi.u16 dh, ah, bh;") \
    X(I, I, "mul.lo.u32 d, a, b;") \
    X(I, I, "mul.hi.s32 d, a, b;") \
    X(I, I, "mul.hi.u32 d, a, b;") \
    X(I, I, "mul.hi.s64 dl, al, bl;") \
    X(I, I, "mul.hi.u64 dl, al, bl;") \
    X(I, I, "mul.wide.s16 d, ah, bh;") \
    X(I, I, "mul.wide.u32 dl, a, b;") \
    X(I, I, "mad.wide.s32 dl, a, b, cl;") \
    X(I, I, "mad.lo.s64 dl, al, bl, cl;") \
    X(I, I, "mad.hi.sat.s32 d, a, b, c;") \
    X(I, I, "mul24.lo.s32 d, a, b;") \
    X(I, I, "mul24.hi.u32 d, a, b;") \
    X(I, I, "mad24.hi.s32 d, a, b, c;") \
    X(I, I, "mad24.hi.sat.s32 d, a, b, c;") \
    X(I, I, "or.b32 t, b, 2; and.b32 t, t, -2; div.s32 d, a, t;") \
    X(I, I, "or.b32 t, b, 2; and.b32 t, t, -2; rem.s32 d, a, t;") \
    X(I, I, "or.b64 dl, bl, 1; div.u64 dl, al, dl;") \
    X(I, I, "or.b16 dh, bh, 1; rem.u16 dh, ah, dh;") \
    X(I, I, "dp4a.s32.u32 d, a, b, c;") \
    X(I, I, "dp4a.u32.s32 d, a, b, c;") \
    X(I, I, "dp2a.lo.s32.s32 d, a, b, c;") \
    X(I, I, "dp2a.hi.u32.u32 d, a, b, c;")

#define BITS(X) \
    X(I, I, "and.b16 dh, ah, bh;") \
    X(I, I, "or.b32 d, a, b;") \
    X(I, I, "xor.b64 dl, al, bl;") \
    X(I, I, "not.b32 d, a;") \
    X(I, I, "cnot.b64 dl, al;") \
    X(I, I, "lop3.b32 d, a, b, c, (0xf0 & 0xcc) | 0xaa;") \
    X(I, I, "lop3.b32 d, a, b, c, 0x1b;") \
    X(I, I, "shl.b16 dh, ah, b;") \
    X(I, I, "shl.b32 d, a, b;") \
    X(I, I, "shl.b64 dl, al, b;") \
    X(I, I, "shr.s16 dh, ah, b;") \
    X(I, I, "shr.s32 d, a, b;") \
    X(I, I, "shr.u32 d, a, b;") \
    X(I, I, "shr.s64 dl, al, b;") \
    X(I, I, "shr.b64 dl, al, b;") \
    X(I, I, "shf.l.clamp.b32 d, a, b, c;") \
    X(I, I, "shf.l.wrap.b32 d, a, b, c;") \
    X(I, I, "shf.r.clamp.b32 d, a, b, c;") \
    X(I, I, "shf.r.wrap.b32 d, a, b, c;") \
    X(I, I, "popc.b32 d, a;") \
    X(I, I, "popc.b64 d, al;") \
    X(I, I, "clz.b32 d, a;") \
    X(I, I, "clz.b64 d, al;") \
    X(I, I, "brev.b32 d, a;") \
    X(I, I, "brev.b64 dl, al;") \
    X(I, I, "bfind.s32 d, a;") \
    X(I, I, "bfind.u64 d, al;") \
    X(I, I, "bfind.shiftamt.s64 d, al;") \
    X(I, I, "bfind.shiftamt.u32 d, a;")

#define FIELDS(X) \
    X(I, I, "bfe.u32 d, a, b, c;") \
    X(I, I, "bfe.s32 d, a, b, c;") \
    X(I, I, "and.b32 t, b, 127; and.b32 d, c, 127; bfe.u64 dl, al, t, d;") \
    X(I, I, "and.b32 t, b, 127; and.b32 d, c, 127; bfe.s64 dl, al, t, d;") \
    X(I, I, "bfi.b32 d, a, 0x12345678, b, c;") \
    X(I, I, "and.b32 t, b, 127; and.b32 d, c, 127; bfi.b64 dl, al, cl, t, d;") \
    X(I, I, "bmsk.clamp.b32 d, a, b;") \
    X(I, I, "bmsk.wrap.b32 d, a, b;") \
    X(I, I, "szext.clamp.s32 d, a, b;") \
    X(I, I, "szext.wrap.u32 d, a, b;") \
    X(I, I, "szext.wrap.s32 d, a, b;") \
    X(I, I, "and.b32 t, b, 31; shr.s32 d, c, 29; fns.b32 d, a, t, d;") \
    X(I, I, "prmt.b32 d, a, b, c;") \
    X(I, I, "prmt.b32.f4e d, a, b, c;") \
    X(I, I, "prmt.b32.b4e d, a, b, c;") \
    X(I, I, "prmt.b32.rc8 d, a, b, c;") \
    X(I, I, "prmt.b32.ecl d, a, b, c;") \
    X(I, I, "prmt.b32.ecr d, a, b, c;") \
    X(I, I, "prmt.b32.rc16 d, a, b, c;") \
    X(I, I, "mov.b64 {d, t}, al; mov.b64 dl, {t, b};") \
    X(I, I, "mov.b32 {_, dh}, a; mov.b32 d, {bh, dh};") \
    X(I, I, "mov.b64 dl, {ah, bh, ch, ah};")

#define COMPARISONS(X) \
    X(I, I, "setp.eq.b16 p|q, ah, bh;") \
    X(I, I, "setp.ne.b64 p|q, al, bl;") \
    X(I, I, "setp.lt.s32 p|q, a, b;") \
    X(I, I, "setp.le.s16 p|q, ah, bh;") \
    X(I, I, "setp.gt.s64 p|q, al, bl;") \
    X(I, I, "setp.ge.u32 p|q, a, b;") \
    X(I, I, "setp.lo.u16 p|q, ah, bh;") \
    X(I, I, "setp.ls.u32 p|q, a, b;") \
    X(I, I, "setp.hi.u64 p|q, al, bl;") \
    X(I, I, "setp.hs.u32 p|q, a, b;") \
    X(I, I, "setp.lt.s32 q, a, c; setp.gt.xor.s32 p|q, a, b, !q;") \
    X(I, I, "setp.lt.s32 q, a, c; set.eq.or.u32.s32 d, a, b, q;") \
    X(I, I, "set.lt.f32.u64 d, al, bl;") \
    X(I, I, "setp.ne.b32 p, c, 0; selp.b64 dl, al, bl, p;") \
    X(I, I, "slct.u16.s32 dh, ah, bh, c;") \
    X(I, I, "setp.lt.s32 p, a, b; setp.lt.s32 q, b, c; xor.pred p, p, q; not.pred q, q; @!p mov.b32 d, a;") \
    X(F, I, "setp.eq.f32 p|q, a, b;") \
    X(F, I, "setp.ne.f32 p|q, a, b;") \
    X(F, I, "setp.lt.f32 p|q, a, b;") \
    X(F, I, "setp.ge.f32 p|q, a, b;") \
    X(F, I, "setp.equ.f32 p|q, a, b;") \
    X(F, I, "setp.neu.f32 p|q, a, b;") \
    X(F, I, "setp.leu.f32 p|q, a, b;") \
    X(F, I, "setp.gtu.f32 p|q, a, b;") \
    X(F, I, "setp.num.f32 p|q, a, b;") \
    X(F, I, "setp.nan.f32 p|q, a, b;") \
    X(F, I, "setp.eq.ftz.f32 p, a, b;") \
    X(F, I, "slct.b32.f32 d, a, b, c;") \
    X(F, I, "slct.ftz.b32.f32 d, a, b, c;") \
    X(F, I, "testp.finite.f32 p, a;") \
    X(F, I, "testp.infinite.f32 p, a;") \
    X(F, I, "testp.number.f32 p, a;") \
    X(F, I, "testp.notanumber.f32 p, a;") \
    X(F, I, "testp.normal.f32 p, a;") \
    X(F, I, "testp.subnormal.f32 p, a;") \
    X(D, I, "set.ltu.s32.f64 d, al, bl;") \
    X(D, I, "testp.subnormal.f64 p, al;") \
    X(H, I, "setp.lt.f16x2 p|q, a, b;") \
    X(H, I, "setp.neu.ftz.f16 p, ah, bh;") \
    X(H, I, "set.ge.f16x2.f16x2 d, a, b;") \
    X(H, I, "set.eq.u32.f16x2 d, a, b;")

#define SINGLES(X) \
    X(F, F, "add.rn.f32 d, a, b;") \
    X(F, F, "add.rz.f32 d, a, b;") \
    X(F, F, "add.rm.f32 d, a, b;") \
    X(F, F, "add.rp.f32 d, a, b;") \
    X(F, F, "mul.rn.f32 d, a, b;") \
    X(F, F, "mul.rz.f32 d, a, b;") \
    X(F, F, "mul.rm.f32 d, a, b;") \
    X(F, F, "mul.rp.f32 d, a, b;") \
    X(F, F, "fma.rn.f32 d, a, b, c;") \
    X(F, F, "fma.rz.f32 d, a, b, c;") \
    X(F, F, "fma.rm.f32 d, a, b, c;") \
    X(F, F, "fma.rp.f32 d, a, b, c;") \
    X(F, F, "div.rn.f32 d, a, b;") \
    X(F, F, "div.rz.f32 d, a, b;") \
    X(F, F, "div.rm.f32 d, a, b;") \
    X(F, F, "div.rp.f32 d, a, b;") \
    X(F, F, "sqrt.rn.f32 d, a;") \
    X(F, F, "sqrt.rz.f32 d, a;") \
    X(F, F, "sqrt.rm.f32 d, a;") \
    X(F, F, "sqrt.rp.f32 d, a;") \
    X(F, F, "sub.rm.f32 d, a, b;") \
    X(F, F, "rcp.rp.f32 d, a;") \
    X(F, F, "rcp.rn.f32 d, a;") \
    X(F, F, "mad.rz.f32 d, a, b, c;") \
    X(F, F, "min.f32 d, a, b;") \
    X(F, F, "max.f32 d, a, b;") \
    X(F, F, "abs.f32 d, a;") \
    X(F, F, "neg.f32 d, a;") \
    X(F, F, "copysign.f32 d, a, b;") \
    X(F, F, "add.ftz.f32 d, a, b;") \
    X(F, F, "fma.rn.sat.f32 d, a, b, c;") \
    X(F, F, "div.rz.ftz.f32 d, a, b;") \
    X(F, F, "min.NaN.f32 d, a, b;") \
    X(F, F, "max.ftz.f32 d, a, b;") \
    X(F, F, "neg.ftz.f32 d, a;") \
    X(F, F, "mul.f32 d, a, 0f40490FDB;") \
    X(F, F, "add.f32 d, a, -1.5;")

#define DOUBLES(X) \
    X(D, D, "add.rn.f64 dl, al, bl;") \
    X(D, D, "add.rz.f64 dl, al, bl;") \
    X(D, D, "add.rm.f64 dl, al, bl;") \
    X(D, D, "add.rp.f64 dl, al, bl;") \
    X(D, D, "mul.rn.f64 dl, al, bl;") \
    X(D, D, "mul.rz.f64 dl, al, bl;") \
    X(D, D, "mul.rm.f64 dl, al, bl;") \
    X(D, D, "mul.rp.f64 dl, al, bl;") \
    X(D, D, "fma.rn.f64 dl, al, bl, cl;") \
    X(D, D, "fma.rz.f64 dl, al, bl, cl;") \
    X(D, D, "fma.rm.f64 dl, al, bl, cl;") \
    X(D, D, "fma.rp.f64 dl, al, bl, cl;") \
    X(D, D, "div.rn.f64 dl, al, bl;") \
    X(D, D, "div.rz.f64 dl, al, bl;") \
    X(D, D, "div.rm.f64 dl, al, bl;") \
    X(D, D, "div.rp.f64 dl, al, bl;") \
    X(D, D, "sqrt.rn.f64 dl, al;") \
    X(D, D, "sqrt.rz.f64 dl, al;") \
    X(D, D, "sqrt.rm.f64 dl, al;") \
    X(D, D, "sqrt.rp.f64 dl, al;") \
    X(D, D, "sub.rm.f64 dl, al, bl;") \
    X(D, D, "rcp.rp.f64 dl, al;") \
    X(D, D, "rcp.rn.f64 dl, al;") \
    X(D, D, "mad.rz.f64 dl, al, bl, cl;") \
    X(D, D, "min.f64 dl, al, bl;") \
    X(D, D, "max.f64 dl, al, bl;") \
    X(D, D, "abs.f64 dl, al;") \
    X(D, D, "neg.f64 dl, al;") \
    X(D, D, "copysign.f64 dl, al, bl;")

#define HALVES(X) \
    X(H, H, "add.f16x2 d, a, b;") \
    X(H, H, "sub.f16x2 d, a, b;") \
    X(H, H, "mul.f16x2 d, a, b;") \
    X(H, H, "add.ftz.f16x2 d, a, b;") \
    X(H, H, "mul.sat.f16x2 d, a, b;") \
    X(H, H, "min.f16x2 d, a, b;") \
    X(H, H, "max.NaN.f16x2 d, a, b;") \
    X(H, H, "fma.rn.f16x2 d, a, b, c;") \
    X(H, H, "fma.rn.relu.f16x2 d, a, b, c;") \
    X(H, H, "fma.rn.f16 dh, ah, bh, ch;") \
    X(H, H, "neg.f16x2 d, a;") \
    X(H, H, "abs.f16 dh, ah;") \
    X(B, B, "fma.rn.bf16x2 d, a, b, c;") \
    X(B, B, "fma.rn.relu.bf16 dh, ah, bh, ch;") \
    X(B, B, "min.bf16x2 d, a, b;") \
    X(B, B, "neg.bf16 dh, ah;")

#define INTEGER_CONVERSIONS(X) \
    X(I, I, "cvt.s64.s16 dl, ah;") \
    X(I, I, "cvt.u64.s32 dl, a;") \
    X(I, I, "cvt.u16.u64 dh, al;") \
    X(I, I, "cvt.s32.s8 d, a;") \
    X(I, I, "cvt.s8.u32 d, a;") \
    X(I, I, "cvt.sat.s8.s32 d, a;") \
    X(I, I, "cvt.sat.u8.s64 dh, al;") \
    X(I, I, "cvt.sat.u32.s32 d, a;") \
    X(I, I, "cvt.sat.s32.u32 d, a;") \
    X(I, I, "cvt.sat.s16.u64 dh, al;") \
    X(I, I, "cvt.sat.u64.s16 dl, ah;") \
    X(I, I, "cvt.pack.sat.s16.s32 d, a, b;") \
    X(I, I, "cvt.pack.sat.u8.s32.b32 d, a, b, c;") \
    X(I, I, "cvt.pack.sat.s4.s32.b32 d, a, b, c;") \
    X(F, I, "cvt.rni.s32.f32 d, a;") \
    X(F, I, "cvt.rzi.s32.f32 d, a;") \
    X(F, I, "cvt.rmi.s32.f32 d, a;") \
    X(F, I, "cvt.rpi.s32.f32 d, a;") \
    X(F, I, "cvt.rzi.u32.f32 d, a;") \
    X(F, I, "cvt.rni.s64.f32 dl, a;") \
    X(F, I, "cvt.rpi.u64.f32 dl, a;") \
    X(F, I, "cvt.rzi.s16.f32 dh, a;") \
    X(F, I, "cvt.rni.u8.f32 dh, a;") \
    X(F, I, "cvt.rpi.ftz.s32.f32 d, a;") \
    X(D, I, "cvt.rmi.s32.f64 d, al;") \
    X(D, I, "cvt.rzi.u32.f64 d, al;") \
    X(D, I, "cvt.rni.s64.f64 dl, al;") \
    X(D, I, "cvt.rzi.u16.f64 dh, al;") \
    X(H, I, "cvt.rni.s32.f16 d, ah;") \
    X(H, I, "cvt.rzi.u64.f16 dl, ah;")

#define FLOAT_CONVERSIONS(X) \
    X(I, F, "cvt.rn.f32.s32 d, a;") \
    X(I, F, "cvt.rz.f32.u32 d, a;") \
    X(I, F, "cvt.rm.f32.s64 d, al;") \
    X(I, F, "cvt.rp.f32.u64 d, al;") \
    X(I, F, "cvt.rn.f32.u64 d, al;") \
    X(I, D, "cvt.rn.f64.s64 dl, al;") \
    X(I, D, "cvt.rz.f64.u64 dl, al;") \
    X(I, D, "cvt.rp.f64.s64 dl, al;") \
    X(I, H, "cvt.rn.f16.s32 dh, a;") \
    X(I, H, "cvt.rz.f16.u64 dh, al;") \
    X(D, F, "cvt.rn.f32.f64 d, al;") \
    X(D, F, "cvt.rz.f32.f64 d, al;") \
    X(D, F, "cvt.rm.f32.f64 d, al;") \
    X(D, F, "cvt.rp.f32.f64 d, al;") \
    X(D, H, "cvt.rn.f16.f64 dh, al;") \
    X(D, H, "cvt.rp.f16.f64 dh, al;") \
    X(D, D, "cvt.rmi.f64.f64 dl, al;") \
    X(D, D, "cvt.sat.f64.f64 dl, al;") \
    X(F, H, "cvt.rn.f16.f32 dh, a;") \
    X(F, H, "cvt.rz.f16.f32 dh, a;") \
    X(F, H, "cvt.rm.f16.f32 dh, a;") \
    X(F, H, "cvt.rp.f16.f32 dh, a;") \
    X(F, H, "cvt.rn.f16x2.f32 d, a, b;") \
    X(F, H, "cvt.rz.relu.f16x2.f32 d, a, b;") \
    X(F, H, "cvt.rn.satfinite.f16.f32 dh, a;") \
    X(F, B, "cvt.rn.bf16.f32 dh, a;") \
    X(F, B, "cvt.rz.bf16x2.f32 d, a, b;") \
    X(F, D, "cvt.f64.f32 dl, a;") \
    X(F, D, "cvt.ftz.f64.f32 dl, a;") \
    X(F, F, "cvt.rni.f32.f32 d, a;") \
    X(F, F, "cvt.rzi.sat.f32.f32 d, a;") \
    X(F, F, "cvt.sat.f32.f32 d, a;") \
    X(F, F, "cvt.rna.tf32.f32 d, a; and.b32 d, d, -8192;") \
    X(H, F, "cvt.f32.f16 d, ah;") \
    X(B, F, "cvt.f32.bf16 d, ah;")

#define VIDEO(X) \
    X(I, I, "vadd.u32.u32.u32.add d, a, b, c;") \
    X(I, I, "vadd.s32.s32.u32.sat d, a, b;") \
    X(I, I, "vsub.u32.s32.s32.sat d, a.b1, b.h1;") \
    X(I, I, "vabsdiff.s32.s32.s32.sat d.h0, a, b.b0, c;") \
    X(I, I, "vmin.s32.s32.s32.max d, a, b, c;") \
    X(I, I, "vmax.u32.u32.u32.min d, a.h0, b, c;") \
    X(I, I, "vshl.u32.u32.u32.clamp.add d, a, b, c;") \
    X(I, I, "vshr.s32.s32.u32.wrap d, a, b;") \
    X(I, I, "vshr.u32.u32.u32.clamp.add d, a, b, c;") \
    X(I, I, "vset.s32.u32.lt.add d, a, b, c;") \
    X(I, I, "vadd4.s32.s32.s32.sat d, a, b, c;") \
    X(I, I, "vsub4.u32.u32.u32 d.b20, a, b, c;") \
    X(I, I, "vabsdiff4.u32.u32.u32.add d, a, b, c;") \
    X(I, I, "vavrg4.s32.s32.s32 d, a.b0123, b.b5511, c;") \
    X(I, I, "vmin2.s32.s32.s32 d, a, b, c;") \
    X(I, I, "vmax2.u32.u32.u32 d.h1, a.h01, b, c;") \
    X(I, I, "vset4.u32.u32.ge d, a, b, c;") \
    X(I, I, "vset2.s32.s32.ne.add d, a, b, c;")

#define GROUPS(X) \
    X(SUMS) \
    X(PRODUCTS) \
    X(BITS) \
    X(FIELDS) \
    X(COMPARISONS) \
    X(SINGLES) \
    X(DOUBLES) \
    X(HALVES) \
    X(INTEGER_CONVERSIONS) \
    X(FLOAT_CONVERSIONS) \
    X(VIDEO)
// clang-format on
